package facts

import (
	"context"
	"iter"
	"reflect"
	"slices"
)

// ChangeKind says what happened to a part of a document.
type ChangeKind int

// The kinds of change.
const (
	Changed   ChangeKind = iota // a fact has another value
	Added                       // an item or key is new; After is all of it
	Removed                     // Before is all of it
	Reordered                   // the items that both lists have are in another order; Before and After are the lists
)

// Change is one difference between two documents.
type Change struct {
	Kind          ChangeKind
	Path          Path // in the later document; the last step of a Removed one is in the earlier
	Before, After any
	Traits
}

// Diff lists how after differs from before. List items are matched by identity, so an inserted item is one change.
func Diff(before, after any, opts Options) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		d := differ{opts, yield}
		d.compare(make(Path, 0, 16), Traits{}, orUnknown(showAny(before)), orUnknown(showAny(after)))
	}
}

type differ struct {
	Options
	yield func(Change) bool
}

func (d differ) report(kind ChangeKind, path Path, t Traits, before, after any) bool {
	return d.yield(Change{kind, slices.Clone(path), before, after, t})
}

func (d differ) compare(path Path, t Traits, a, b any) bool {
	_, unknownA := a.(Unknown)
	_, unknownB := b.(Unknown)
	kind := KindOf(a)
	switch {
	case unknownA && unknownB:
		return a == b || d.report(Changed, path, t, a, b)
	case unknownA || unknownB || kind != KindOf(b):
		return d.report(Changed, path, t, a, b)
	case kind < KindList:
		return t.Alike(a, b) || d.report(Changed, path, t, a, b)
	case kind == KindList:
		return d.items(path, t, a, b)
	case reflect.TypeOf(a) != reflect.TypeOf(b):
		return d.report(Changed, path, t, a, b)
	case reflect.ValueOf(a).Kind() == reflect.Pointer && a == b:
		return true // shared, as With leaves all that it did not touch
	case kind == KindMap:
		return d.members(path, t, a, b)
	}
	return d.fields(path, t, a, b)
}

func (d differ) fields(path Path, t Traits, a, b any) bool {
	read := func(f *Field, owner any) any { return orUnknown(f.Read(context.Background(), owner)) }
	for _, f := range Fields(reflect.TypeOf(a)) {
		if f.Derived {
			continue
		}
		at, traits := append(path, Step{Kind: StepField, Name: f.Name}), t.under(f) //nolint:gocritic // a stack
		traits.Incidental = traits.Incidental || incidentalIn(a, f) && incidentalIn(b, f) || lackedBy(b, f)
		if f.Follows != "" {
			lead := FieldOf(reflect.TypeOf(a), f.Follows)
			if cause := read(lead, a); !isZero(cause) && Equal(cause, read(lead, b)) {
				traits.Incidental = true
			}
		}
		if !d.skips(at, traits) && !d.compare(at, traits, read(f, a), read(f, b)) {
			return false
		}
	}
	return true
}

func (d differ) members(path Path, t Traits, a, b any) bool {
	for key := range candidates(a, b) {
		at := append(path, keyStep(b, key)) //nolint:gocritic // a stack
		if d.skips(at, t) {
			continue
		}
		x, inA := lookup(a, key)
		y, inB := lookup(b, key)
		x, y = orUnknown(showAny(x)), orUnknown(showAny(y))
		var more bool
		switch {
		case !inA:
			more = d.report(Added, at, t, nil, y)
		case !inB:
			more = d.report(Removed, at, t, x, nil)
		default:
			more = d.compare(at, t, x, y)
		}
		if !more {
			return false
		}
	}
	return true
}

// candidates lists the keys under which two maps of one type may differ.
func candidates(a, b any) iter.Seq[string] {
	if table, ok := a.(Differ); ok {
		return table.Differing(b.(Table))
	}
	return func(yield func(string) bool) {
		left, _ := Keys(a)
		right, _ := Keys(b)
		seen := make(map[string]bool, len(left))
		for _, key := range append(left, right...) {
			name, _ := keyText(key)
			if !seen[name] && !yield(name) {
				return
			}
			seen[name] = true
		}
	}
}

func (d differ) items(path Path, t Traits, a, b any) bool {
	left, right := reflect.ValueOf(a), reflect.ValueOf(b)
	item := func(list reflect.Value, i int) any { return orUnknown(show(list.Index(i))) }
	partners, steps := d.pair(left, right)
	kept := make([]bool, left.Len())
	last, reordered := -1, false
	for j, step := range steps {
		at, i := append(path, step), partners[j] //nolint:gocritic // a stack
		if i >= 0 {
			kept[i] = true
		}
		switch {
		case d.skips(at, t):
		case i < 0:
			if !d.report(Added, at, t, nil, item(right, j)) {
				return false
			}
		default:
			last, reordered = i, reordered || i < last
			if !d.compare(at, t, item(left, i), item(right, j)) {
				return false
			}
		}
	}
	for i, step := range itemSteps(left) {
		if at := append(path, step); !kept[i] && !d.skips(at, t) && !d.report(Removed, at, t, item(left, i), nil) { //nolint:gocritic // a stack
			return false
		}
	}
	return !reordered || d.report(Reordered, path, t, a, b)
}
