package suite

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"deskstudio/evaldsl/translate"
	"deskstudio/model"
)

// makeReference gives the task in dir a reference with no steps: it starts with the task's assets, and ends with
// the gold files over them. It makes none unless every gold file is there.
func makeReference(dir string, task *model.Task, golds []translate.Gold, open func(translate.Gold) (io.ReadCloser, error)) error {
	if len(golds) == 0 {
		return nil
	}
	contents := make([]io.Reader, len(golds))
	for i, gold := range golds {
		content, err := open(gold)
		if err != nil {
			return err
		}
		defer content.Close()
		contents[i] = content
	}
	runs := model.OpenRuns(filepath.Join(dir, model.RunsDir))
	state := stateBuilder{store: runs.Store(), entries: map[string]model.Entry{}}
	for _, step := range task.Setup {
		if step.Kind != model.SetupCopy {
			continue
		}
		asset, err := model.TaskFiles(dir).Open(step.From)
		if err == nil {
			err = errors.Join(state.put(step.Path, asset), asset.Close())
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	run := &model.Run{
		Format: model.RunFormat, Name: model.ReferenceRun, Expect: model.VerdictPass, Screen: task.ScreenSize(),
		Note: "Made from the original's gold files. It has no steps to replay.",
	}
	var err error
	if run.Start, err = state.save(); err != nil {
		return err
	}
	for i, gold := range golds {
		if err := state.put(gold.Path, contents[i]); err != nil {
			return err
		}
	}
	if run.End, err = state.save(); err != nil {
		return err
	}
	return runs.Save(run)
}

// stateBuilder makes states of the whole guest from a few files.
type stateBuilder struct {
	store   *model.Store
	entries map[string]model.Entry
}

type byteCount int64

func (n *byteCount) Write(p []byte) (int, error) { *n += byteCount(len(p)); return len(p), nil }

func (b stateBuilder) put(guestPath string, content io.Reader) error {
	var size byteCount
	hash, err := b.store.Put(io.TeeReader(content, &size))
	guestPath = model.GuestPath(guestPath)
	b.entries[guestPath] = model.Entry{Path: guestPath, Kind: model.KindFile, Mode: 0o644, Size: int64(size), Hash: hash}
	for dir := path.Dir(guestPath); dir != path.Dir(dir); dir = path.Dir(dir) {
		b.entries[dir] = model.Entry{Path: dir, Kind: model.KindDir, Mode: 0o755}
	}
	return err
}

func (b stateBuilder) save() (model.Hash, error) {
	var entries []model.Entry
	for _, name := range slices.Sorted(maps.Keys(b.entries)) {
		entries = append(entries, b.entries[name])
	}
	return model.NewSnapshot(b.store, model.FolderDesktop, model.Extent{Roots: []string{"/"}}, entries).Save()
}
