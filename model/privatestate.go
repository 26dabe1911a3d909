package model

import (
	"errors"
	"fmt"
	"path"
	"slices"
)

// PrivateState is a state with a task's private files in place of whatever it had at their paths.
// A private folder holds nothing else, and the way to it is real folders, whatever links or files stood there.
type PrivateState struct {
	State   // as it was captured
	private *Private
}

// Over lays the private files over a state.
func (p *Private) Over(state State) *PrivateState { return &PrivateState{state, p} }

// inWay reports whether something other than a real folder stands on the way to a private file, at or above name.
func (s *PrivateState) inWay(name string) bool {
	for ; name != "/"; name = path.Dir(name) {
		if !s.private.isAbove(name) {
			continue
		}
		entry, err := s.State.Stat(name)
		if errors.Is(err, ErrAbsent) || err == nil && (entry.Kind != KindDir || entry.Path != name) {
			return true
		}
	}
	return false
}

// Stat implements State.
func (s *PrivateState) Stat(name string) (Entry, error) {
	name = GuestPath(name)
	if !s.private.covers(name) {
		entry, err := s.State.Stat(name)
		switch blocked := s.inWay(name); {
		case s.private.isAbove(name) && (blocked || err != nil):
			return Entry{Path: name, Kind: KindDir, Mode: 0o755}, nil //nolint:nilerr // the private files bring their folders
		case blocked:
			return Entry{}, pathError(name, ErrAbsent)
		case err != nil || !s.private.covers(entry.Path):
			return entry, err
		}
		name = entry.Path // a link led there
	}
	entry, err := s.private.find(name)
	return entry.Entry, err
}

// Open implements State.
func (s *PrivateState) Open(name string) (Content, error) {
	entry, err := s.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case s.private.covers(entry.Path):
		return s.private.open(entry.Path)
	case entry.Kind != KindFile:
		return nil, pathError(name, ErrNotRegular)
	}
	return s.State.Open(name)
}

// Entries implements State.
func (s *PrivateState) Entries(dir string) ([]Entry, error) {
	dir = GuestPath(dir)
	if !s.private.covers(dir) && !s.private.isAbove(dir) {
		return s.State.Entries(dir)
	}
	own, err := s.private.entries()
	if err != nil {
		return nil, err
	}
	var entries []Entry
	if !s.private.covers(dir) && !s.inWay(dir) {
		if entries, err = s.State.Entries(dir); err != nil {
			return nil, err
		}
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		return s.private.covers(e.Path) || e.Kind != KindDir && s.private.isAbove(e.Path)
	})
	for _, entry := range own {
		if inside(entry.Path, dir) {
			entries = append(entries, entry.Entry)
		}
	}
	for _, file := range s.private.list {
		for above := path.Dir(file.Target()); above != "/" && inside(above, dir) && s.inWay(above); above = path.Dir(above) {
			entries = append(entries, Entry{Path: above, Kind: KindDir, Mode: 0o755})
		}
	}
	if len(entries) == 0 && s.private.covers(dir) {
		return nil, pathError(dir, ErrAbsent)
	}
	slices.SortStableFunc(entries, byPath)
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Path == b.Path }), nil
}

// Reading implements State. A command's answer counts only if it was taken with these same private files.
func (s *PrivateState) Reading(key ReadingKey) (Reading, bool) {
	key, err := s.storedKey(key)
	if err != nil {
		return Reading{}, false
	}
	return s.State.Reading(key)
}

// SetReading keeps an answer in the captured state, if that keeps any.
func (s *PrivateState) SetReading(key ReadingKey, reading Reading) {
	snapshot, keeps := s.State.(*Snapshot)
	if key, err := s.storedKey(key); keeps && err == nil {
		snapshot.SetReading(key, reading)
	}
}

func (s *PrivateState) storedKey(key ReadingKey) (ReadingKey, error) {
	if key.Kind != ReadingRun {
		return key, nil
	}
	entries, err := s.private.entries()
	key.Arg += "\n# private " + string(HashOf(fmt.Append(nil, entries)))
	return key, err
}
