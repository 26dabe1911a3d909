package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Snapshot is a captured State. Its fields are not to be changed once it is made; readings may be added at any time.
type Snapshot struct {
	Kind   string // of desktop
	Extent Extent
	Files  []Entry // sorted by path

	store    *Store
	mu       sync.RWMutex
	readings map[ReadingKey]Reading
}

// NewSnapshot makes a state of files, whose content is in store. A path that is listed twice is kept once.
func NewSnapshot(store *Store, desktop string, extent Extent, files []Entry) *Snapshot {
	files = slices.Clone(files)
	slices.SortStableFunc(files, byPath)
	files = slices.CompactFunc(files, func(a, b Entry) bool { return a.Path == b.Path })
	return &Snapshot{Kind: desktop, Extent: extent, Files: files, store: store, readings: map[ReadingKey]Reading{}}
}

// Desktop implements State.
func (s *Snapshot) Desktop() string { return s.Kind }

// Reading implements State.
func (s *Snapshot) Reading(key ReadingKey) (Reading, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	reading, ok := s.readings[key]
	return reading, ok
}

// SetReading keeps an answer that was taken from the desktop.
func (s *Snapshot) SetReading(key ReadingKey, reading Reading) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readings[key] = reading
}

// ReadingKeys lists the readings that the state holds, sorted.
func (s *Snapshot) ReadingKeys() []ReadingKey {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.SortedFunc(maps.Keys(s.readings), func(a, b ReadingKey) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Arg, b.Arg))
	})
}

// Stat implements State. The entry's path is the one that links led to.
func (s *Snapshot) Stat(path string) (Entry, error) { return s.find(path, true) }

// Open implements State.
func (s *Snapshot) Open(path string) (Content, error) {
	entry, err := s.Stat(path)
	if err != nil {
		return nil, err
	}
	if err := entry.whyNoContent(); err != nil {
		return nil, pathError(path, err)
	}
	content, err := s.store.Open(entry.Hash)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ShortPath(entry.Path), err)
	}
	return content, nil
}

// Entries implements State. For "/" it lists all that the state holds, whatever its extent.
func (s *Snapshot) Entries(dir string) ([]Entry, error) {
	if GuestPath(dir) == "/" {
		return slices.Clone(s.below("/")), nil
	}
	entry, err := s.find(dir, false)
	if err != nil {
		return nil, err
	}
	return append([]Entry{entry}, s.below(entry.Path)...), nil
}

func (s *Snapshot) find(path string, follow bool) (Entry, error) {
	path = GuestPath(path)
	if !s.Extent.Covers(path) {
		return Entry{}, pathError(path, ErrOutsideExtent)
	}
	entry, err := resolve(s.lstat, path, follow)
	if err == nil && !s.Extent.Covers(entry.Path) {
		err = ErrOutsideExtent
	}
	if err != nil {
		return Entry{}, pathError(path, err)
	}
	return entry, nil
}

func (s *Snapshot) lstat(path string) (Entry, error) {
	if i, ok := s.search(path); ok {
		return s.Files[i], nil
	}
	switch {
	case len(s.below(path)) > 0:
	case s.Extent.Covers(path):
		return Entry{}, ErrAbsent
	case s.Extent.Skips(path):
		return Entry{}, ErrOutsideExtent
	}
	// A folder that is not listed, but lies on the way to something that is covered.
	return Entry{Path: path, Kind: KindDir, Mode: 0o755}, nil
}

func (s *Snapshot) search(path string) (int, bool) {
	return slices.BinarySearchFunc(s.Files, Entry{Path: path}, byPath)
}

// below is the entries under dir, which lie together: '0' is the byte after '/'.
func (s *Snapshot) below(dir string) []Entry {
	dir = strings.TrimSuffix(dir, "/")
	from, _ := s.search(dir + "/\x00")
	to, _ := s.search(dir + "0")
	return s.Files[from:to]
}
