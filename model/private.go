package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// PrivateDir is where a task's folder keeps its files for judging alone.
const PrivateDir = "private"

// Target is the guest path that the file or folder takes. A Path that ends in / is the folder that it goes into.
func (f PrivateFile) Target() string {
	target := GuestPath(f.Path)
	if strings.HasSuffix(f.Path, "/") || target == Home || target == "/" {
		return path.Join(target, path.Base(f.From))
	}
	return target
}

// Private is a task's files for judging alone. They are read when they are first needed. It is safe for concurrent use.
type Private struct {
	files   fs.FS
	list    []PrivateFile
	entries func() ([]privateEntry, error)
}

type privateEntry struct {
	Entry
	from string
}

// NewPrivate gives the listed files of TaskPack.Files.
func NewPrivate(files fs.FS, list []PrivateFile) *Private {
	p := &Private{files: files, list: list}
	p.entries = sync.OnceValues(p.read)
	return p
}

func (p *Private) read() (entries []privateEntry, err error) {
	if p.files == nil {
		return nil, errors.New("the task's private files are not at hand")
	}
	for _, file := range p.list {
		set, from, target := assetSet{}, path.Clean(file.From), file.Target()
		if err := errors.Join(checkAssetPath(from), set.add(p.files, from)); err != nil {
			return nil, fmt.Errorf("among the private files: %s", err.Error()) // so that it is taken for no fault of the guest's
		}
		entries = slices.DeleteFunc(entries, func(e privateEntry) bool { return inside(e.Path, target) })
		for name, info := range set {
			entry := privateEntry{Entry{Path: target + name[len(from):], Kind: KindDir, Mode: 0o755}, name}
			if !info.IsDir() {
				entry.Kind, entry.Mode, entry.Size = KindFile, entryMode(info.Mode()&0o100 != 0), info.Size()
				open := func() (io.ReadCloser, error) { return p.files.Open(name) }
				if entry.Hash, err = (bundleEntry{open: open}).copyTo(io.Discard); err != nil {
					return nil, fmt.Errorf("the private file %s: %s", name, err.Error())
				}
			}
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b privateEntry) int { return byPath(a.Entry, b.Entry) })
	return entries, nil
}

func inside(name, dir string) bool {
	return name == dir || dir == "/" || strings.HasPrefix(name, dir+"/")
}

func (p *Private) covers(name string) bool {
	return slices.ContainsFunc(p.list, func(f PrivateFile) bool { return inside(name, f.Target()) })
}

func (p *Private) isAbove(name string) bool {
	return slices.ContainsFunc(p.list, func(f PrivateFile) bool { return inside(path.Dir(f.Target()), name) })
}

func (p *Private) find(name string) (privateEntry, error) {
	entries, err := p.entries()
	if err != nil {
		return privateEntry{}, err
	}
	i, ok := slices.BinarySearchFunc(entries, name, func(e privateEntry, name string) int { return strings.Compare(e.Path, name) })
	if !ok {
		return privateEntry{}, pathError(name, ErrAbsent)
	}
	return entries[i], nil
}

func (p *Private) open(name string) (Content, error) {
	entry, err := p.find(name)
	if err != nil {
		return nil, err
	}
	if entry.Kind != KindFile {
		return nil, pathError(name, ErrNotRegular)
	}
	data, err := fs.ReadFile(p.files, entry.from)
	return memoryContent{bytes.NewReader(data)}, err
}

type memoryContent struct{ *bytes.Reader }

func (memoryContent) Close() error { return nil }

// privateProblems adds the private files to set, with a problem for each that cannot be used.
func (p *TaskPack) privateProblems(set assetSet) (problems Problems) {
	for i, file := range p.Task.Private {
		if !blank(file.From) && checkAssetPath(file.From) == nil {
			err := set.add(p.Files, path.Clean(file.From))
			problems.addIf(err != nil, fmt.Sprintf("private[%d].from", i), "%v", err)
		}
	}
	return problems
}
