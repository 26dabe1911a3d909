package suggest

import (
	"context"
	"fmt"
	"slices"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
)

// description turns something new into clauses on those of its facts that matter.
type description struct {
	*document
	words  *words     // what the instruction says of it
	base   facts.Path // of the new thing
	root   string     // how clauses spell it; "#" in a predicate
	value  any
	traits facts.Traits
	whole  bool // its look matters too

	lengths map[string]bool // the lists and maps whose size has a clause
	clauses []clause
}

// column is the facts that have one path but for their places in lists.
type column struct {
	shape  facts.Path // with every for each list that has several items
	leaves []facts.Fact
	wanted bool
}

// every stands for all the items of a list.
var every = facts.Step{Kind: facts.StepIndex, Index: -1}

const (
	mostLeaves = 200_000
	mostEdits  = 40 // of one column, for the audit to choose from
)

func (f *document) describe(base facts.Path, root string, value any, traits facts.Traits, whole bool) []clause {
	n := &description{document: f, words: f.about(base, value), base: base, root: root, value: value, traits: traits, whole: whole, lengths: map[string]bool{}}
	for _, col := range n.columns() {
		if col.wanted {
			n.write(col)
		}
	}
	return n.clauses
}

func (n *description) get(p facts.Path) any {
	value, _ := facts.Get(n.ctx, n.value, p) // the path came from a walk of the value
	return value
}

func (n *description) columns() (columns []*column) {
	byShape, count := map[string]*column{}, 0
	for fact := range facts.Walk(n.value, facts.Options{Zeros: true, Incidental: true, Skip: n.skips}) {
		_, unknown := fact.Value.(facts.Unknown)
		if last := len(fact.Path) - 1; unknown || last >= 0 && fact.Path[last].Kind == facts.StepOrder {
			continue
		}
		fact.Path = slices.Clone(fact.Path)
		if fact.Field == nil {
			fact.Field = n.traits.Field
		}
		if fact.Tolerance == 0 {
			fact.Tolerance = n.traits.Tolerance
		}
		shape := n.shapeOf(fact.Path)
		col := byShape[shape.Address("")]
		if col == nil {
			col = &column{shape: shape}
			byShape[shape.Address("")], columns = col, append(columns, col)
		}
		col.leaves, col.wanted = append(col.leaves, fact), col.wanted || n.wants(fact)
		if count++; count == mostLeaves {
			break
		}
	}
	return columns
}

// skips leaves out a grid, which is drafted by ranges, and the content of a packed file that is known by its hash.
func (n *description) skips(p facts.Path) bool {
	last := len(p) - 1
	if last < 0 || p[last].Kind != facts.StepField {
		return false
	}
	switch p[last].Name {
	case "cells":
		grid, ok := n.get(p).(*spreadsheet.Cells)
		if ok {
			n.newGrids = append(n.newGrids, newGrid{slices.Concat(n.base, p), grid})
		}
		return ok
	case "content":
		return n.known(textOf(n.get(p[:last]), "sha256"))
	}
	return false
}

func (n *description) shapeOf(p facts.Path) facts.Path {
	shape, repeated := slices.Clone(p), false
	for i, step := range p {
		switch {
		case step.Kind != facts.StepIndex && step.Kind != facts.StepNamed:
		case repeated:
			shape[i] = every
		case step.Kind == facts.StepNamed && n.words.says(step.Name):
		case lengthOf(n.get(p[:i])) == 1 && i < len(p)-1:
			shape[i] = facts.Step{Kind: facts.StepIndex}
		default:
			shape[i], repeated = every, true
		}
	}
	return shape
}

func (n *description) operand(spell func(root string) string) operand {
	return operand{spell(n.root), func() string { return spell(n.expected(n.base)) }}
}

func (n *description) at(p facts.Path) operand {
	return n.operand(func(root string) string { return address(p, root) })
}

// address is Path.Address, with the short form that a predicate has for a field of its item.
func address(p facts.Path, root string) string {
	if root == "#" && len(p) > 0 && p[0].Kind == facts.StepField {
		root = ""
	}
	return p.Address(root)
}

func (n *description) write(col *column) {
	first := col.leaves[0]
	repeats := slices.Index(col.shape, every)
	values, err := project(n.value, col.shape)
	if repeats < 0 || err != nil || slices.ContainsFunc(col.leaves, func(leaf facts.Fact) bool { return isPrint(leaf.Value, leaf.Traits) }) {
		for _, leaf := range col.leaves {
			if n.wants(leaf) {
				n.writeOne(leaf, either(repeats < 0, col.shape, byPosition(leaf.Path)))
			}
		}
		return
	}
	n.count(col.shape[:repeats])
	c := n.compare(n.operand(func(root string) string { return projection(col.shape, root) }), values, first.Traits)
	for i := 0; i < len(col.leaves); i += len(col.leaves)/mostEdits + 1 {
		c.edits = append(c.edits, n.edit(col.leaves[i]))
	}
	c.facts = len(col.leaves)
	n.clauses = append(n.clauses, c)
}

func (n *description) writeOne(leaf facts.Fact, p facts.Path) {
	n.count(p)
	c := n.compare(n.at(p), leaf.Value, leaf.Traits)
	if lastField(p) == fingerprintField && hasLikeness(n.get(p[:len(p)-1])) {
		c = resemble(n.at(p[:len(p)-1]))
	}
	if n.root != "#" {
		c.shape = pattern(slices.Concat(n.base, p), len(n.base)).Address(n.name)
	}
	c.edits = []Edit{n.edit(leaf)}
	n.clauses = append(n.clauses, c)
}

func (n *description) edit(leaf facts.Fact) Edit {
	change := facts.Change{Kind: facts.Changed, Path: slices.Concat(n.base, leaf.Path), After: leaf.Value, Traits: leaf.Traits}
	return n.editOf(change, true)
}

// count says, once, how many items each list and map on the path has, so that there is nothing more in it.
func (n *description) count(p facts.Path) {
	for i, step := range p {
		container := n.at(p[:i])
		if step.Kind == facts.StepField || n.lengths[container.here] {
			continue
		}
		n.lengths[container.here] = true
		if field := lastField(slices.Concat(n.base, p[:i])); !among(lookFields+" attrs", field) {
			n.clauses = append(n.clauses, clause{exact: fmt.Sprintf("len(%s) == %d", container.here, lengthOf(n.get(p[:i])))})
		}
	}
}

func byPosition(p facts.Path) facts.Path {
	p = slices.Clone(p)
	for i := range p {
		if p[i].Kind == facts.StepNamed {
			p[i].Kind = facts.StepIndex
		}
	}
	return p
}

// pattern has a wildcard for each key and position from the step at from on.
func pattern(p facts.Path, from int) facts.Path {
	p = slices.Clone(p)
	for i := from; i < len(p); i++ {
		if p[i].Kind != facts.StepField {
			p[i] = facts.Step{Kind: facts.StepKey, Name: facts.Wildcard}
		}
	}
	return p
}

// projection spells the lists of a column's values, and project computes them.
func projection(shape facts.Path, root string) string {
	i := slices.Index(shape, every)
	if i < 0 {
		return address(shape, root)
	}
	inner := projection(shape[i+1:], "#")
	if inner == "#" {
		return address(shape[:i], root)
	}
	return "map(" + address(shape[:i], root) + ", " + inner + ")"
}

func project(value any, shape facts.Path) (any, error) {
	i := slices.Index(shape, every)
	if i < 0 {
		return facts.Get(context.Background(), value, shape)
	}
	list, err := facts.Get(context.Background(), value, shape[:i])
	if err != nil {
		return nil, err
	}
	items, err := facts.Items(list)
	projected := make([]any, len(items))
	for j := 0; j < len(items) && err == nil; j++ {
		projected[j], err = project(items[j], shape[i+1:])
	}
	return projected, err
}
