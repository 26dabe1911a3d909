package suggest

import (
	"maps"
	"slices"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
)

// newGrid is the cells of a sheet that is new.
type newGrid struct {
	path  facts.Path
	cells *spreadsheet.Cells
}

// grid is the changes to the cells of one sheet.
type grid struct {
	*document
	path          facts.Path // of the cells
	before, after *spreadsheet.Cells
	isNew         bool
	content       map[spreadsheet.Ref][]facts.Change // of values and formulas
	styles        []facts.Change
}

func (f *document) gridOf(p facts.Path, before, after *spreadsheet.Cells) *grid {
	return &grid{document: f, path: p, before: before, after: after, content: map[spreadsheet.Ref][]facts.Change{}}
}

func (g *grid) note(c facts.Change) {
	if field := c.Path[len(g.path)+1].Name; field == "value" || field == "formula" {
		g.content[g.refOf(c)] = append(g.content[g.refOf(c)], c)
	} else {
		g.styles = append(g.styles, c)
	}
}

func (g *grid) refOf(c facts.Change) spreadsheet.Ref {
	at, _ := spreadsheet.ParseRef(c.Path[len(g.path)].Name) // a grid's keys are addresses
	return at
}

// draftCells drafts the changes to a workbook's cells by ranges, and gives back the others.
func (f *document) draftCells(changes []facts.Change) (others []facts.Change) {
	const depth = 3 // sheets, a sheet, cells
	if _, ok := f.After.(*spreadsheet.Workbook); !ok {
		return changes
	}
	var g *grid
	var grids []*grid
	for _, c := range changes {
		if len(c.Path) < depth+2 || c.Path[depth-1].Name != "cells" {
			others = append(others, c)
			continue
		}
		if p := c.Path[:depth]; g == nil || g.path[1].Index != p[1].Index {
			g = f.gridOf(p, f.earlier(p).(*spreadsheet.Cells), f.after(p).(*spreadsheet.Cells))
			grids = append(grids, g)
		}
		if !c.Incidental {
			g.note(c)
		}
	}
	for _, g := range grids {
		g.draft()
	}
	return others
}

func (f *document) draftNewGrids() {
	for _, n := range f.newGrids {
		plain := n.cells.At(spreadsheet.Ref{Row: spreadsheet.MaxRows, Column: spreadsheet.MaxColumns}).Style
		p := n.path
		if last := len(p) - 2; !f.words.empty() && !f.words.says(p[last].Name) {
			p = byPosition(p)
		}
		g := f.gridOf(p, new(spreadsheet.Builder).Build(spreadsheet.Blank{Default: plain}, nil), n.cells)
		for c := range facts.Diff(g.before, g.after, facts.Options{}) {
			c.Path = slices.Concat(p, c.Path)
			g.note(c)
		}
		g.isNew = true
		g.draft()
	}
}

func (g *grid) draft() {
	if refs := slices.SortedFunc(maps.Keys(g.content), spreadsheet.Ref.Compare); len(refs) > 0 && !g.draftSort(refs) {
		g.draftContent(refs)
	}
	g.draftStyles()
}

// sheet spells the grid's sheet, and cells a range of it as a guard's exception.
func (g *grid) sheet() string {
	if p := g.path[:2]; p[1].Kind == facts.StepNamed {
		return g.sheetName(p)
	}
	return g.at(g.path[:2])
}

func (g *grid) cells(a spreadsheet.Area, fields ...facts.Step) facts.Path {
	return slices.Concat(g.path, facts.Path{{Kind: facts.StepKey, Name: areaName(a)}}, fields)
}

// over spells something of a range, here and in the reference.
func (g *grid) over(a spreadsheet.Area, member string) operand {
	tail := `.range("` + a.String() + `").` + member
	return operand{g.sheet() + tail, func() string { return g.expected(g.path[:2]) + tail }}
}

// atom starts an atom on some ranges. The sheet is named where the workbook has another that changed.
func (g *grid) atom(id string) *atom {
	return &atom{doc: g.document, id: idOf(g.path[1:2]) + "/" + id, area: g.subject(g.path[:2])}
}

func (g *grid) on() string {
	if len(g.After.(*spreadsheet.Workbook).Sheets) == 1 {
		return ""
	}
	return " on " + g.subject(g.path[:2])
}

func areaName(a spreadsheet.Area) string {
	if a.From == a.To {
		return a.From.String()
	}
	return a.String()
}

func boxOf(refs []spreadsheet.Ref) spreadsheet.Area {
	box := spreadsheet.Area{From: refs[0], To: refs[0]}
	for _, at := range refs {
		box.From = spreadsheet.Ref{Row: min(box.From.Row, at.Row), Column: min(box.From.Column, at.Column)}
		box.To = spreadsheet.Ref{Row: max(box.To.Row, at.Row), Column: max(box.To.Column, at.Column)}
	}
	return box
}

func cellsIn(a spreadsheet.Area) (refs []spreadsheet.Ref) {
	for row := a.From.Row; row <= a.To.Row; row++ {
		for column := a.From.Column; column <= a.To.Column; column++ {
			refs = append(refs, spreadsheet.Ref{Row: row, Column: column})
		}
	}
	return refs
}

// rectangles covers cells, given in reading order, with ranges: runs down a column, joined where they stand side by side.
// A run is broken where continues, which may be nil, says no.
func rectangles(refs []spreadsheet.Ref, continues func(above, below spreadsheet.Ref) bool) (areas []spreadsheet.Area) {
	var runs []spreadsheet.Area
	open := map[int32]int{} // by column
	for _, at := range refs {
		if i, ok := open[at.Column]; ok && runs[i].To.Row == at.Row-1 && (continues == nil || continues(runs[i].To, at)) {
			runs[i].To = at
			continue
		}
		open[at.Column], runs = len(runs), append(runs, spreadsheet.Area{From: at, To: at})
	}
	for _, run := range runs {
		if last := len(areas) - 1; last >= 0 && areas[last].From.Row == run.From.Row && areas[last].To == (spreadsheet.Ref{Row: run.To.Row, Column: run.To.Column - 1}) {
			areas[last].To = run.To
		} else {
			areas = append(areas, run)
		}
	}
	return areas
}

func valuesOf(cells *spreadsheet.Cells, a spreadsheet.Area) []any {
	refs := cellsIn(a)
	values := make([]any, len(refs))
	for i, at := range refs {
		values[i], _ = cells.At(at).Get() // a value that cannot be calculated fails its check on the reference, which says so
	}
	return values
}
