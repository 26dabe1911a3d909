// Package listing is the document for a set of files: a folder's, or an archive's. It imports model, facts, fault, reader, css and html.
package listing

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// Listing is files by their paths, which are relative and have / between their parts.
type Listing struct {
	Files *Files       `expr:"files" help:"Every file and link at any depth, by its path from here, such as \"docs/a.txt\"."`
	_     facts.Method `expr:"glob" help:"The files whose paths match a pattern with *, **, ? or {a,b}, sorted by path."`
}

// Glob lists the files that match.
func (l *Listing) Glob(pattern string) ([]*Member, error) {
	if !doublestar.ValidatePattern(pattern) {
		return nil, fault.Undecided(fmt.Errorf("%q is not a pattern", pattern))
	}
	found := []*Member{}
	for path := range l.Files.Keys() {
		if doublestar.MatchUnvalidated(pattern, path) {
			found = append(found, l.Files.byPath[path])
		}
	}
	return found, nil
}

// Files is a map of members in which some do not count as a change.
type Files struct {
	byPath   map[string]*Member
	leftover func(path string) bool
}

// NewFiles takes the members. Those for which leftover holds are read like any others, and left out of comparisons.
func NewFiles(byPath map[string]*Member, leftover func(path string) bool) *Files {
	return &Files{byPath, leftover}
}

func (f *Files) all() map[string]*Member {
	if f == nil {
		return nil
	}
	return f.byPath
}

// Keys implements facts.Table.
func (f *Files) Keys() iter.Seq[string] { return slices.Values(slices.Sorted(maps.Keys(f.all()))) }

// Get implements facts.Table.
func (f *Files) Get(path string) (any, bool) { m, ok := f.all()[path]; return m, ok }

// Has implements facts.Table.
func (f *Files) Has(path string) bool { return f.all()[path] != nil }

// Elem implements facts.Table.
func (*Files) Elem() reflect.Type { return reflect.TypeFor[*Member]() }

// With implements facts.Table.
func (f *Files) With(path string, value any) (facts.Table, error) {
	edited := &Files{maps.Clone(f.byPath), f.leftover}
	switch m := value.(type) {
	case nil:
		delete(edited.byPath, path)
	case *Member:
		moved := *m
		moved.Path = path
		edited.byPath[path] = &moved
	default:
		return nil, fmt.Errorf("%s is not a file", facts.Brief(value))
	}
	return edited, nil
}

// Differing implements facts.Differ.
func (f *Files) Differing(other facts.Table) iter.Seq[string] {
	paths := slices.AppendSeq(slices.Collect(f.Keys()), other.Keys())
	slices.Sort(paths)
	return slices.Values(slices.DeleteFunc(slices.Compact(paths), f.leftover))
}
