package workspace

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// Inspection is a file of the host, read as checks would read it.
type Inspection struct {
	evaldsl.Identity
	document any
	root     string
}

// Inspect reads a file of the host with the named reader, or else the one for its content, and hands the result to show.
// The provider is used only by formats that need an outside program.
func Inspect(ctx context.Context, file, readerName string, provider vmctl.Provider, show func(Inspection) error) error {
	scratch, err := os.MkdirTemp("", "studio-inspect-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	state, err := stateHolding(file, model.OpenStore(scratch))
	if err != nil {
		return err
	}
	name := "~/" + filepath.Base(file)
	var found Inspection
	if readerName == "" {
		found.Identity, err = evaldsl.Identify(ctx, state, name)
	} else if r := evaldsl.ReaderNamed(readerName); r != nil {
		found.Source = evaldsl.SourceOf(r, name)
	} else {
		err = fmt.Errorf("there is no reader %q", readerName)
	}
	if err != nil {
		return err
	}
	evidence := evaldsl.Evidence{State: state, Prober: stage.NewProber(provider)}
	if found.document, err = evidence.Read(ctx, found.Source); err != nil {
		return err
	}
	found.root = evaldsl.Source{Reader: found.Source.Reader, Arg: guestName(file)}.String()
	return show(found)
}

// guestName is what a check would call the file: its own path if it lies in a folder that stands for a guest's /.
func guestName(file string) string {
	if whole, err := filepath.Abs(file); err == nil {
		for dir := filepath.Dir(whole); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if "/"+filepath.Base(filepath.Dir(dir))+"/"+filepath.Base(dir) == model.Home {
				return "~" + filepath.ToSlash(whole[len(dir):])
			}
		}
	}
	return "~/" + filepath.Base(file)
}

// stateHolding is a state whose home has the file and those that belong with it, and nothing else of the host's.
func stateHolding(file string, store *model.Store) (model.State, error) {
	entries := []model.Entry{{Path: model.Home, Kind: model.KindDir, Mode: 0o755}}
	suffixes := []string{""}
	for _, r := range evaldsl.Readers() {
		suffixes = append(suffixes, r.Siblings...)
	}
	for _, suffix := range suffixes {
		info, err := os.Stat(file + suffix)
		switch {
		case suffix != "" && (err != nil || !info.Mode().IsRegular()):
			continue
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular():
			return nil, fmt.Errorf("%s %w", file+suffix, model.ErrNotRegular)
		case info.Size() > model.MaxFileSize:
			return nil, fmt.Errorf("%s %w", file+suffix, model.ErrTooLarge)
		}
		content, err := os.Open(file + suffix)
		if err != nil {
			return nil, err
		}
		hash, err := store.Put(content)
		if err := errors.Join(err, content.Close()); err != nil {
			return nil, err
		}
		entries = append(entries, model.Entry{
			Path: model.Home + "/" + filepath.Base(file) + suffix, Kind: model.KindFile, Mode: info.Mode().Perm(), Size: info.Size(), Hash: hash,
		})
	}
	return model.NewSnapshot(store, model.FolderDesktop, model.Extent{Roots: []string{"/"}}, entries), nil
}

// Facts lists each fact under the expression that reads it. With all, that includes those that are zero or empty.
func (i Inspection) Facts(all bool) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for fact := range facts.Walk(i.document, facts.Options{Incidental: true, Zeros: all}) {
			if !yield(fact.Path.Address(i.root), fact.Value) {
				return
			}
		}
	}
}
