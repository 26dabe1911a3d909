package listing

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"

	"deskstudio/evaldsl/facts"
)

// ByPath is a map in which some paths do not count as a change.
type ByPath[Item any] struct {
	items    map[string]*Item
	leftover func(path string) bool
}

// New takes the items. Those for which leftover holds are read like any others, and left out of comparisons.
func New[Item any](items map[string]*Item, leftover func(path string) bool) *ByPath[Item] {
	return &ByPath[Item]{items, leftover}
}

// Keys implements facts.Table.
func (b *ByPath[Item]) Keys() iter.Seq[string] {
	return slices.Values(slices.Sorted(maps.Keys(b.items)))
}

// Get implements facts.Table.
func (b *ByPath[Item]) Get(path string) (any, bool) { item, ok := b.items[path]; return item, ok }

// Has implements facts.Table.
func (b *ByPath[Item]) Has(path string) bool { return b.items[path] != nil }

// Elem implements facts.Table.
func (*ByPath[Item]) Elem() reflect.Type { return reflect.TypeFor[*Item]() }

// With implements facts.Table.
func (b *ByPath[Item]) With(path string, value any) (facts.Table, error) {
	edited := New(maps.Clone(b.items), b.leftover)
	switch item := value.(type) {
	case nil:
		delete(edited.items, path)
	case *Item:
		moved := *item
		if member, ok := any(&moved).(*Member); ok {
			member.Path = path
		}
		edited.items[path] = &moved
	default:
		return nil, fmt.Errorf("%s is not %s", facts.Brief(value), facts.TypeName(b.Elem()))
	}
	return edited, nil
}

// Differing implements facts.Differ.
func (b *ByPath[Item]) Differing(other facts.Table) iter.Seq[string] {
	paths := slices.AppendSeq(slices.Collect(b.Keys()), other.Keys())
	slices.Sort(paths)
	return slices.Values(slices.DeleteFunc(slices.Compact(paths), b.leftover))
}
