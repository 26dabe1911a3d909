package evaldsl

import (
	"cmp"
	"slices"

	"deskstudio/evaldsl/lang"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// Needs is the evidence that a program is known to ask for. An argument that is computed at run time is not in it.
type Needs struct {
	Paths                                       []string // absolute guest paths, on any side
	Readings, BeforeReadings, ReferenceReadings []model.ReadingKey
	Before, Reference                           bool
}

// Needs lists what the let names, checks, triggers and wait steps read, sorted and without repeats.
func (p *Program) Needs() Needs {
	var n Needs
	readings := map[lang.Side]*[]model.ReadingKey{
		lang.Judged: &n.Readings, lang.Before: &n.BeforeReadings, lang.Reference: &n.ReferenceReadings,
	}
	for _, use := range p.uses {
		n.Before = n.Before || use.Side == lang.Before
		n.Reference = n.Reference || use.Side == lang.Reference
		r, arg := ReaderNamed(use.Function), use.Arg
		if arg == "" && (r == nil || r.Subject != reader.Desktop) {
			continue
		}
		if r == nil || namesPath(r) { // a helper that reads a state takes a path
			arg = model.GuestPath(arg)
			n.Paths = append(n.Paths, arg)
		}
		if r == nil {
			continue
		}
		for _, suffix := range r.Siblings {
			n.Paths = append(n.Paths, arg+suffix)
		}
		if r.Readings != nil {
			*readings[use.Side] = append(*readings[use.Side], r.Readings(arg)...)
		}
	}
	slices.Sort(n.Paths)
	n.Paths = slices.Compact(n.Paths)
	for _, keys := range readings {
		slices.SortFunc(*keys, func(a, b model.ReadingKey) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Arg, b.Arg)) })
		*keys = slices.Compact(*keys)
	}
	return n
}
