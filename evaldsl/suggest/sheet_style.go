package suggest

import (
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
)

// styling is the cells in which one field of the style has changed.
type styling struct {
	field   facts.Path
	changes []facts.Change
}

// draftStyles drafts formatting: one check for the fields that were set on the same ranges.
func (g *grid) draftStyles() {
	var fields []*styling
	byField := map[string]*styling{}
	for _, c := range g.styles {
		p, at := c.Path[len(g.path)+1:], g.refOf(c)
		// A cell that has just been filled takes on formats by itself.
		if g.content[at] != nil && !g.before.At(at).Filled() || g.isNew {
			if isEmpty(c.After) || !g.words.wantsLook(facts.Fact{Value: c.After, Traits: c.Traits}, p[0].Name, true) {
				continue
			}
		}
		if byField[p.Address("")] == nil {
			byField[p.Address("")] = &styling{field: p}
			fields = append(fields, byField[p.Address("")])
		}
		byField[p.Address("")].changes = append(byField[p.Address("")].changes, c)
	}
	var atoms []*atom
	said := map[*atom][]string{}
	add := func(where, predicate string, clauses []clause) {
		i := slices.IndexFunc(atoms, func(a *atom) bool { return a.name == where })
		if i < 0 {
			i, atoms = len(atoms), append(atoms, g.atom(strings.ReplaceAll(where, " ", "")+"/format"))
		}
		a := atoms[i]
		a.name, a.clauses, said[a] = where, append(a.clauses, clauses...), append(said[a], predicate)
	}
	for _, s := range fields {
		g.draftStyling(s, add)
	}
	for _, a := range atoms {
		a.name += g.on() + " " + sentence(said[a])
		g.add(a)
	}
}

func (g *grid) draftStyling(s *styling, add func(where, predicate string, clauses []clause)) {
	var values []string
	var all []spreadsheet.Ref
	byValue := map[string][]facts.Change{}
	for _, c := range s.changes {
		value := facts.Literal(c.After)
		if byValue[value] == nil {
			values = append(values, value)
		}
		byValue[value], all = append(byValue[value], c), append(all, g.refOf(c))
	}
	edits := func(changes []facts.Change) (edits []Edit) {
		for i := 0; i < len(changes); i += len(changes)/mostCellEdits + 1 {
			edits = append(edits, g.editOf(changes[i], false))
		}
		return edits
	}
	areas, count := map[string][]spreadsheet.Area{}, 0
	for _, value := range values {
		var refs []spreadsheet.Ref
		for _, c := range byValue[value] {
			refs = append(refs, g.refOf(c))
		}
		areas[value] = rectangles(refs, nil)
		count += len(areas[value])
	}
	if count > mostRanges {
		block := g.cells(boxOf(all), s.field...)
		g.covered = append(g.covered, block)
		add(areaName(boxOf(all)), "has the reference's "+spaced(s.field[0].Name), []clause{{exact: "like_reference(" + g.at(block) + ")", edits: edits(s.changes)}})
		return
	}
	for _, value := range values {
		first := byValue[value][0]
		test := g.compare(operand{here: s.field.Address("")}, first.After, first.Traits)
		var clauses []clause
		var names []string
		for _, area := range areas[value] {
			c := g.each(area, test.exact)
			if test.roughly != "" {
				c.roughly = g.each(area, test.roughly).exact
			}
			clauses, names = append(clauses, c), append(names, areaName(area))
			g.covered = append(g.covered, g.cells(area, s.field...))
		}
		clauses[0].edits, clauses[0].facts = edits(byValue[value]), len(byValue[value])
		add(listed(names), predicate(s.field, first.After), clauses)
	}
}
