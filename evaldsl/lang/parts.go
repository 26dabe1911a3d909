package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// current is the item that a loop is at.
type current struct {
	item  any
	index int
}

type part struct {
	model.Part
	from, to int
	telling  bool // it says more than true or false
}

// Explain gives the value of each part of the expression, in reading order, and a line that sums them up.
// Inside all, any and none, they are those of the item at which the loop stopped.
func (r Result) Explain() (parts []model.Part, summary string) {
	const most, mostTelling = 40, 4
	var telling, others []string
	for _, note := range r.frame.notes[:min(len(r.frame.notes), most)] {
		parts, telling = append(parts, note), append(telling, note.Expr+" "+note.Value)
	}
	for _, p := range r.frame.parts() {
		if len(parts) >= most || slices.Contains(parts, p.Part) {
			continue
		}
		if parts = append(parts, p.Part); p.telling {
			telling = append(telling, p.Expr+" is "+p.Value)
		} else {
			others = append(others, p.Expr+" is "+p.Value)
		}
	}
	if len(telling) == 0 {
		telling = others
	}
	if len(telling) == 0 {
		source := r.frame.expression.source
		return parts, source.quote(source.root) + " is " + facts.Brief(r.Value)
	}
	return parts, strings.Join(telling[:min(len(telling), mostTelling)], "; ")
}

func (f *frame) parts() []part {
	var parts []part
	for _, s := range f.expression.sites {
		value := f.values[s.id].value
		at, written := s.node, s.source
		for written.caller != nil {
			at, written = written.call, written.caller
		}
		if !s.shown || !f.values[s.id].set || written != f.expression.source {
			continue
		}
		kind := facts.KindOf(value)
		_, ours := value.(current)
		p := part{Part: model.Part{Expr: s.source.quote(s.node)}, telling: ours || value == (gone{}) || kind != facts.KindBool && kind != facts.KindStruct}
		if p.from, p.to = written.span(at); written != s.source {
			p.from = p.to // the parts of a function follow those of its arguments
		}
		switch v := value.(type) {
		case gone:
			p.Value = "absent"
		case current:
			p.Expr, p.Value = fmt.Sprintf("# (item %d in %s)", v.index+1, s.loop), facts.Brief(v.item)
			p.to--
		default:
			p.Value = facts.Brief(value)
		}
		parts = append(parts, p)
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	return parts
}
