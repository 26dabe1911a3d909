package facts

import (
	"context"
	"iter"
	"reflect"
	"slices"
)

// Fact is a scalar of a document, an empty list or map, or the order of a list of named items.
type Fact struct {
	Path  Path // valid until the next fact; clone it to keep it
	Value any  // an Unknown where a lazy part could not be computed
	Traits
}

// Options narrows a walk or a comparison.
type Options struct {
	Incidental bool            // include incidental facts
	Zeros      bool            // list sparse facts that are zero
	Similar    bool            // follow list items that were renamed, or edited and moved; see Path.Earlier
	Skip       func(Path) bool // leave out a part and all below it, without reading it
}

func (o Options) skips(path Path, t Traits) bool {
	return t.Incidental && !o.Incidental || o.Skip != nil && o.Skip(path)
}

// Walk lists the facts of a document in a stable order.
func Walk(doc any, opts Options) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		w := walker{opts, yield}
		w.visit(make(Path, 0, 16), Traits{}, func() (any, error) { return showAny(doc) })
	}
}

type walker struct {
	Options
	yield func(Fact) bool
}

func (w walker) visit(path Path, t Traits, read func() (any, error)) bool {
	if w.skips(path, t) {
		return true
	}
	value := orUnknown(read())
	if n := len(path); n > 0 && path[n-1].Kind == StepField && t.Field.Sparse && !w.Zeros && isZero(value) {
		return true
	}
	if _, unknown := value.(Unknown); !unknown {
		switch KindOf(value) {
		case KindStruct:
			return w.fields(path, t, value)
		case KindMap:
			return w.members(path, t, value)
		case KindList:
			return w.items(path, t, value)
		}
	}
	return w.yield(Fact{path, value, t})
}

func (w walker) fields(path Path, t Traits, value any) bool {
	for _, f := range Fields(reflect.TypeOf(value)) {
		read := func() (any, error) { return f.Read(context.Background(), value) }
		traits := t.under(f)
		traits.Incidental = traits.Incidental || incidentalIn(value, f)
		if !f.Derived && !w.visit(append(path, Step{Kind: StepField, Name: f.Name}), traits, read) {
			return false
		}
	}
	return true
}

func (w walker) members(path Path, t Traits, value any) bool {
	keys, _ := Keys(value)
	for _, key := range keys {
		read := func() (any, error) { return Member(context.Background(), value, key) }
		if !w.visit(append(path, keyStep(value, key)), t, read) {
			return false
		}
	}
	return len(keys) > 0 || w.yield(Fact{path, value, t})
}

func keyStep(container, key any) Step {
	name, _ := keyText(key)
	spans, _ := container.(Spanner)
	return Step{Kind: StepKey, Name: name, spans: spans}
}

func (w walker) items(path Path, t Traits, value any) bool {
	list := reflect.ValueOf(value)
	if list.Len() == 0 {
		return w.yield(Fact{path, value, t})
	}
	if order, keyed := Keys(value); keyed {
		if at := append(slices.Clip(path), Step{Kind: StepOrder}); !w.skips(at, t) && !w.yield(Fact{at, order, t}) {
			return false
		}
	}
	for i, step := range itemSteps(list) {
		if !w.visit(append(path, step), t, func() (any, error) { return show(list.Index(i)) }) {
			return false
		}
	}
	return true
}

// itemSteps addresses each item by its name if it is the first to have that name, and otherwise by its place.
func itemSteps(list reflect.Value) []Step {
	names, keyed := itemKeys(list)
	seen := map[string]bool{}
	steps := make([]Step, list.Len())
	for i := range steps {
		steps[i] = Step{Kind: StepIndex, Index: i}
		if keyed && names[i] != "" && !seen[names[i]] {
			steps[i].Kind, steps[i].Name, seen[names[i]] = StepNamed, names[i], true
		}
	}
	return steps
}
