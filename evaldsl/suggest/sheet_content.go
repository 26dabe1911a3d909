package suggest

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
)

// mostRanges is how many ranges are checked one by one. More are checked as the block around them.
const mostRanges = 6

func field(name string) facts.Step { return facts.Step{Kind: facts.StepField, Name: name} }

// draftContent drafts values and formulas, a range at a time.
func (g *grid) draftContent(refs []spreadsheet.Ref) {
	var typed, calculated []spreadsheet.Ref
	for _, at := range refs {
		if g.after.At(at).Formula == "" {
			typed = append(typed, at)
		} else {
			calculated = append(calculated, at)
		}
	}
	filledDown := func(above, below spreadsheet.Ref) bool {
		return spreadsheet.Formula(g.after.At(above).Formula, spreadsheet.Ref{Row: 1}) == g.after.At(below).Formula
	}
	formulas := rectangles(calculated, filledDown)
	if len(formulas) > 2 && len(formulas) > len(calculated)/2 || len(formulas) > mostRanges {
		formulas = rectangles(calculated, nil)
	}
	values := rectangles(typed, nil)
	scattered := len(values) > mostRanges
	if scattered && len(cellsIn(boxOf(typed))) <= 4*len(typed) {
		values, scattered = []spreadsheet.Area{boxOf(typed)}, false
	}
	for _, area := range values {
		g.draftValues(area, boxOf(typed))
		if !scattered {
			g.open(area)
		}
	}
	for _, area := range formulas {
		g.draftFormulas(area)
		if len(formulas) <= mostRanges {
			g.open(area)
		} else {
			g.free(g.cells(boxOf(calculated), field("formula")))
		}
	}
}

// open frees a range in the guard: all of cells that were empty, and the content of others. Their columns may be widened.
func (g *grid) open(area spreadsheet.Area) {
	if g.isNew {
		return
	}
	if slices.ContainsFunc(cellsIn(area), func(at spreadsheet.Ref) bool { return g.before.At(at).Filled() }) {
		g.free(g.cells(area, field("value")))
		g.free(g.cells(area, field("formula")))
		return
	}
	g.free(g.cells(area))
	for column := area.From.Column; column <= area.To.Column && area.To.Column-area.From.Column < 3; column++ {
		g.free(slices.Concat(g.path[:2], facts.Path{field("widths"), {Kind: facts.StepKey, Name: spreadsheet.ColumnName(column)}}))
	}
}

// cellEdits gives an edit of each changed cell of a range as a whole, and one of its value.
func (g *grid) cellEdits(area spreadsheet.Area) (edits []Edit) {
	var changed []spreadsheet.Ref
	for _, at := range cellsIn(area) {
		if g.content[at] != nil {
			changed = append(changed, at)
		}
	}
	for i, at := range changed {
		if i%(len(changed)/mostCellEdits+1) != 0 && i != len(changed)-1 {
			continue
		}
		p, was, is := g.cells(spreadsheet.Area{From: at, To: at}), *g.before.At(at), g.after.At(at)
		was.Style = is.Style
		old, _ := was.Get() // see valuesOf
		value, _ := is.Get()
		if !facts.Equal(old, value) {
			edits = append(edits, Edit{Source: g.Source, Change: facts.Change{Path: p, Before: &was, After: is}})
		}
		if value != nil {
			edits = append(edits, Edit{Source: g.Source, Detail: true, Change: facts.Change{Path: append(p, field("value")), After: value}})
		}
	}
	return edits
}

const mostCellEdits = 200

func (g *grid) valuesClause(area spreadsheet.Area) clause {
	const rounding = 1e-6
	values := valuesOf(g.after, area)
	numbers, _, numeric := numbersIn(values)
	fractional := numeric && g.after.At(area.From).Formula != "" && slices.ContainsFunc(numbers, func(n float64) bool { return n != math.Trunc(n) })
	traits := facts.Traits{Field: &facts.Field{Name: "value", Type: reflect.TypeFor[any]()}, Tolerance: either(fractional, rounding, 0)}
	var c clause
	if area.From == area.To {
		c = g.compare(g.operand(g.cells(area, field("value"))), values[0], traits)
		c.atAll = either(values[0] == nil, "", g.at(g.cells(area, field("value")))+" != "+facts.Literal(valuesOf(g.before, area)[0]))
	} else {
		c = g.compare(g.over(area, "values"), values, traits)
		if !slices.ContainsFunc(values, func(v any) bool { return !facts.Equal(v, values[0]) }) && !fractional {
			c.exact = "all(" + g.over(area, "values").here + ", # == " + facts.Literal(values[0]) + ")"
		}
		c.atAll = "none(" + g.over(area, "values").here + ", # == nil)"
	}
	c.edits, c.facts = g.cellEdits(area), len(values)
	return c
}

func (g *grid) draftValues(area, all spreadsheet.Area) {
	a, c := g.atom(areaName(area)), g.valuesClause(area)
	c.shape = g.at(g.cells(all, field("value")))
	a.clauses = []clause{c}
	values := valuesOf(g.after, area)
	wasFormula := func(at spreadsheet.Ref) bool { return g.before.At(at).Formula != "" && g.after.At(at).Formula == "" }
	switch refs := cellsIn(area); {
	case !slices.ContainsFunc(values, func(v any) bool { return v != nil }):
		a.name = areaName(area) + g.on() + " is empty"
	case !slices.ContainsFunc(refs, func(at spreadsheet.Ref) bool { return !wasFormula(at) }):
		a.name = areaName(area) + g.on() + " holds plain values in place of formulas"
		plain := g.each(area, `.formula == ""`)
		plain.edits = []Edit{{Source: g.Source, Change: facts.Change{Path: g.cells(spreadsheet.Area{From: area.From, To: area.From}), Before: g.before.At(area.From), After: g.after.At(area.From)}}}
		a.clauses = append(a.clauses, plain)
	case len(refs) > 8 && area.From.Row != area.To.Row:
		a.name = areaName(area) + g.on() + " has its new values"
	default:
		a.name = areaName(area) + g.on() + " holds " + shown(slices.DeleteFunc(values, func(v any) bool { return v == nil }))
	}
	if all != area {
		a.kin = "values " + g.path.Address("")
		a.plural = func(int) string { return "the cells in " + areaName(all) + g.on() + " have their new values" }
	}
	g.add(a)
}

// each applies a test on a cell's fields, written with leading dots, to a cell or to all of a range.
func (g *grid) each(area spreadsheet.Area, test string) clause {
	if area.From != area.To {
		return clause{exact: "all(" + g.over(area, "cells").here + ", " + test + ")"}
	}
	return clause{exact: strings.Replace(test, ".", g.at(g.cells(area))+".", 1)}
}

// draftFormulas checks what formulas give, and that they are formulas. Their text counts only where it is the task.
func (g *grid) draftFormulas(area spreadsheet.Area) {
	a, first, was := g.atom(areaName(area)), g.after.At(area.From), g.before.At(area.From)
	a.name = fmt.Sprintf("%s%s is calculated as by %.60s", areaName(area), g.on(), first.Formula)
	at := g.cells(spreadsheet.Area{From: area.To, To: area.To}, field("formula"))
	typedIn := Edit{Source: g.Source, Detail: true, Off: "", Change: facts.Change{Path: at, After: g.after.At(area.To).Formula}}
	typedIn.Wrong = area.To.String() + " holds the right value, typed in and not calculated"

	functions := regexp.MustCompile(`[A-Z][A-Z0-9.]+\(`).FindAllString(first.Formula, -1)
	unsteady := slices.ContainsFunc(functions, func(name string) bool { return among("TODAY( NOW( RAND( RANDBETWEEN(", name) })
	if unsteady || was.Formula != "" && facts.Equal(valuesOf(g.before, area), valuesOf(g.after, area)) {
		var formulas []any
		for _, at := range cellsIn(area) {
			formulas = append(formulas, g.after.At(at).Formula)
		}
		cells := g.over(area, "cells")
		o := operand{"map(" + cells.here + ", .formula)", func() string { return "map(" + cells.expected() + ", .formula)" }}
		a.clauses = []clause{{exact: o.here + " == " + o.literal(formulas), edits: []Edit{typedIn}}}
		g.add(a)
		return
	}
	values := g.valuesClause(area)
	values.roughly, a.clauses = "", []clause{values}
	test := ""
	if g.words.empty() || was.Formula != "" || g.words.has(formulaWords...) || strings.Contains(g.words.prose, "=") {
		test = `.formula != ""`
	}
	for _, name := range functions {
		if occurs(g.words.written, strings.TrimSuffix(name, "(")) && !g.words.has("such as", "for example", "e.g") {
			test = ".formula contains " + facts.Literal(name)
		}
	}
	if test != "" {
		isFormula := g.each(area, test)
		isFormula.roughly, isFormula.edits = values.exact, []Edit{typedIn}
		a.clauses = append(a.clauses, isFormula)
	}
	g.add(a)
}
