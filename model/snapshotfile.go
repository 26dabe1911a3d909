package model

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"
)

// StateFormat is the version of a stored state that this build writes.
const StateFormat = 1

// snapshotFile is a Snapshot as it lies in a store.
type snapshotFile struct {
	Format   int             `json:"format"`
	Desktop  string          `json:"desktop"`
	Extent   Extent          `json:"extent"`
	Files    []Entry         `json:"files,omitempty"`
	Readings []storedReading `json:"readings,omitempty"`
}

type storedReading struct {
	ReadingKey
	Reading
}

// Save puts the state into its store. The same state always gives the same hash.
func (s *Snapshot) Save() (Hash, error) {
	file := snapshotFile{Format: StateFormat, Desktop: s.Kind, Files: slices.Clone(s.Files), Extent: Extent{
		Roots: sortedSet(s.Extent.Roots), Skip: sortedSet(s.Extent.Skip),
		Keep: sortedSet(s.Extent.Keep), Never: sortedSet(s.Extent.Never),
	}}
	for i, entry := range file.Files {
		if err := entry.check(); err != nil {
			return "", fmt.Errorf("saving a state: %w", err)
		}
		file.Files[i].Path, file.Files[i].Link = quoteName(entry.Path), quoteName(entry.Link)
	}
	for _, key := range s.ReadingKeys() {
		reading, _ := s.Reading(key)
		file.Readings = append(file.Readings, storedReading{key, reading})
	}
	data, err := json.Marshal(file)
	if err != nil {
		return "", err
	}
	return s.store.PutBytes(append(data, '\n'))
}

// LoadSnapshot reads a state that was saved in store.
func LoadSnapshot(store *Store, h Hash) (*Snapshot, error) {
	data, err := store.Read(h)
	if err != nil {
		return nil, fmt.Errorf("loading a state: %w", err)
	}
	known, ok := decoded().Get(h)
	if !ok {
		if known, err = decodeSnapshot(nil, data); err != nil {
			return nil, fmt.Errorf("state %s: %w", h, err)
		}
		if len(data) <= maxRememberedState {
			decoded().Add(h, known)
		}
	}
	return &Snapshot{Kind: known.Kind, Extent: known.Extent, Files: slices.Clone(known.Files), store: store, readings: maps.Clone(known.readings)}, nil
}

const rememberedStates, maxRememberedState = 64, 2 << 20

// decoded holds recent states by hash: every run of a task is loaded again at each key that is typed in a check.
var decoded = sync.OnceValue(func() *lru.Cache[Hash, *Snapshot] {
	cache, _ := lru.New[Hash, *Snapshot](rememberedStates) // fails only for a size below one
	return cache
})

func decodeSnapshot(store *Store, data []byte) (*Snapshot, error) {
	var file snapshotFile
	if err := decodeVersioned(data, &file, &file.Format, StateFormat); err != nil {
		return nil, err
	}
	for i := range file.Files {
		entry := &file.Files[i]
		entry.Path, entry.Link = unquoteName(entry.Path), unquoteName(entry.Link)
		entry.Mode &= fs.ModePerm
		if err := entry.check(); err != nil {
			return nil, err
		}
	}
	s := NewSnapshot(store, file.Desktop, file.Extent, file.Files)
	for _, r := range file.Readings {
		s.SetReading(r.ReadingKey, r.Reading)
	}
	return s, nil
}

func (e Entry) check() error {
	switch {
	case !path.IsAbs(e.Path) || path.Clean(e.Path) != e.Path:
		return fmt.Errorf("%q is not a clean absolute path", e.Path)
	case e.Kind != KindFile && e.Kind != KindDir && e.Kind != KindLink && e.Kind != KindSpecial:
		return fmt.Errorf("%s: unknown kind %q", e.Path, e.Kind)
	case e.Hash != "" && !e.Hash.Valid():
		return fmt.Errorf("%s: %q is not a hash", e.Path, e.Hash)
	default:
		return nil
	}
}

// quoteName protects a file name that is not UTF-8, which JSON would change.
func quoteName(name string) string {
	if utf8.ValidString(name) && !strings.HasPrefix(name, `"`) {
		return name
	}
	return strconv.Quote(name)
}

func unquoteName(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}

func sortedSet(items []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
