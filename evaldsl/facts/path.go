package facts

import (
	"context"
	"strconv"
	"strings"
)

// StepKind says how a step leads into a value.
type StepKind int

// The kinds of step.
const (
	StepField StepKind = iota // .Name
	StepKey                   // ["Name"], of a map
	StepNamed                 // ["Name"], of a list whose item is at Index
	StepIndex                 // [Index]
	StepOrder                 // keys(...), the names of a list's items; always last
)

// Step is one link of an address.
type Step struct {
	Kind  StepKind
	Name  string
	Index int
	spans Spanner
	was   *Step // the same item's step in the earlier document
}

// Key is what Member takes for the step.
func (s Step) Key() any {
	if s.Kind == StepIndex {
		return s.Index
	}
	return s.Name
}

// Wildcard is the key in a pattern that stands for every key and item.
const Wildcard = "*"

// covers reports whether the step, as a pattern, stands for one that a walk or a comparison has produced.
func (s Step) covers(actual Step) bool {
	switch {
	case actual.Kind == StepOrder:
		return s.Kind == StepOrder
	case s.Kind == StepIndex && actual.Kind == StepKey:
		return strconv.Itoa(s.Index) == actual.Name
	case s.Kind == StepIndex:
		return actual.Kind != StepField && s.Index == actual.Index
	case s.Name == Wildcard:
		return true
	case actual.spans != nil:
		return actual.spans.Spans(s.Name, actual.Name)
	}
	return actual.Kind != StepIndex && s.Name == actual.Name
}

// Path leads from a document to one of its parts.
type Path []Step

// Address is the expression that reads the part, given the one that reads the document.
func (p Path) Address(root string) string {
	var b strings.Builder
	b.WriteString(root)
	for _, s := range p {
		switch s.Kind {
		case StepField:
			b.WriteString("." + s.Name)
		case StepKey, StepNamed:
			b.WriteString("[" + strconv.Quote(s.Name) + "]")
		case StepIndex:
			b.WriteString("[" + strconv.Itoa(s.Index) + "]")
		case StepOrder:
			return "keys(" + b.String() + ")"
		}
	}
	return b.String()
}

// Covers reports whether actual is at or below the pattern p, whose keys may be the Wildcard or a Spanner's patterns.
func (p Path) Covers(actual Path) bool { return len(actual) >= len(p) && p.Meets(actual) }

// Meets reports whether actual is at, below or on the way to the pattern p.
func (p Path) Meets(actual Path) bool {
	for i := range min(len(p), len(actual)) {
		if !p[i].covers(actual[i]) {
			return false
		}
	}
	return true
}

// Get reads the part of doc that the path leads to.
func Get(ctx context.Context, doc any, path Path) (value any, err error) {
	value, err = showAny(doc)
	for i := 0; i < len(path) && err == nil; i++ {
		if path[i].Kind == StepOrder {
			value, _ = Keys(value)
		} else {
			value, err = Member(ctx, value, path[i].Key())
		}
	}
	return value, err
}
