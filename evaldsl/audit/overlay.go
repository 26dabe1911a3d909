package audit

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

func isFile(source evaldsl.Source) bool {
	subject := evaldsl.ReaderNamed(source.Reader).Subject
	return subject == reader.Content || subject == reader.Path
}

// isLive reports whether a source is something that only the running desktop knew.
func isLive(source evaldsl.Source) bool {
	return !isFile(source) && source.Reader != string(model.ReadingRun)
}

// file is what a mutant has at a path. Without a kind, it has nothing there.
type file struct {
	model.Entry
	open func() (model.Content, error)
}

func missing(p string) file { return file{Entry: model.Entry{Path: p}} }

type memory struct{ *bytes.Reader }

func (memory) Close() error { return nil }

// holding is a file with other content.
func holding(e model.Entry, data []byte) file {
	e.Kind, e.Size, e.Hash, e.Link = model.KindFile, int64(len(data)), model.HashOf(data), ""
	return file{e, func() (model.Content, error) { return memory{bytes.NewReader(data)}, nil }}
}

// entryAt describes a path without following a link there.
func entryAt(state model.State, p string) (model.Entry, bool) {
	entries, err := state.Entries(p)
	if err != nil || len(entries) == 0 {
		return model.Entry{}, false
	}
	return entries[0], true
}

// taken is what a state has at one path, put at another.
func taken(state model.State, from, to string) file {
	e, ok := entryAt(state, from)
	if !ok {
		return missing(to)
	}
	e.Path = to
	return file{e, func() (model.Content, error) { return state.Open(from) }}
}

// overlay is a state with a few paths replaced.
type overlay struct {
	model.State
	files map[string]file
}

func newOverlay(base model.State, files []file) *overlay {
	o := &overlay{base, map[string]file{}}
	for _, f := range files {
		o.files[f.Path] = f
		for dir := path.Dir(f.Path); f.Kind != "" && dir != "/"; dir = path.Dir(dir) {
			if _, err := base.Stat(dir); err == nil {
				break
			}
			o.files[dir] = file{Entry: model.Entry{Path: dir, Kind: model.KindDir, Mode: 0o755}}
		}
	}
	return o
}

// lookup gives what the overlay says of a path, which is nothing below a folder that it removes.
func (o *overlay) lookup(p string) (f file, replaced bool) {
	p = model.GuestPath(p)
	if f, ok := o.files[p]; ok {
		return f, true
	}
	for dir := path.Dir(p); dir != "/"; dir = path.Dir(dir) {
		if f, ok := o.files[dir]; ok && f.Kind == "" {
			return missing(p), true
		}
	}
	return file{}, false
}

func absent(p string) error { return fmt.Errorf("%s %w", model.ShortPath(p), model.ErrAbsent) }

func (o *overlay) Stat(p string) (model.Entry, error) {
	f, replaced := o.lookup(p)
	switch {
	case !replaced:
		return o.State.Stat(p)
	case f.Kind == "":
		return model.Entry{}, absent(f.Path)
	}
	return f.Entry, nil
}

func (o *overlay) Open(p string) (model.Content, error) {
	f, replaced := o.lookup(p)
	switch {
	case !replaced:
		return o.State.Open(p)
	case f.Kind == "":
		return nil, absent(f.Path)
	case f.Kind != model.KindFile:
		return nil, model.ErrNotRegular
	}
	return f.open()
}

func (o *overlay) Entries(dir string) ([]model.Entry, error) {
	dir = model.GuestPath(dir)
	top, replaced := o.lookup(dir)
	if replaced && top.Kind == "" {
		return nil, absent(dir)
	}
	entries, err := o.State.Entries(dir)
	if err != nil && !replaced {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e model.Entry) bool { _, replaced := o.lookup(e.Path); return replaced })
	for p, f := range o.files {
		if f.Kind != "" && (p == dir || strings.HasPrefix(p, strings.TrimSuffix(dir, "/")+"/")) {
			entries = append(entries, f.Entry)
		}
	}
	slices.SortFunc(entries, func(a, b model.Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries, nil
}

// Reading forgets the answers that depend on files, so that they are taken again.
func (o *overlay) Reading(key model.ReadingKey) (model.Reading, bool) {
	if key.Kind == model.ReadingRun {
		return model.Reading{}, false
	}
	return o.State.Reading(key)
}

// watched is a state that tells which files are opened.
type watched struct {
	model.State
	opened func(path string)
}

func (w watched) Open(p string) (model.Content, error) {
	w.opened(model.GuestPath(p))
	return w.State.Open(p)
}
