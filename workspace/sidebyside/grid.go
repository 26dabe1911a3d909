package sidebyside

import (
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/readers/csv"
)

// Grid is a sheet in which some cell differs.
type Grid struct {
	Name          string
	Before, After map[spreadsheet.Ref]Cell
	Changed       map[spreadsheet.Ref]bool // in its value, formula or style
	First, Last   spreadsheet.Ref          // the first changed cell, and the corner of all that is filled or changed
}

// Cell is what a grid shows of a cell.
type Cell struct {
	Text, Formula string
	Number, Bold  bool
}

type sheet struct {
	name  string
	cells map[spreadsheet.Ref]Cell
}

// cellOf names the cell that a workbook's fact belongs to.
func cellOf(path facts.Path) (sheet, cell string, ok bool) {
	if len(path) < 4 || path[0].Name != "sheets" || path[2].Name != "cells" {
		return "", "", false
	}
	return path[1].Name, path[3].Name, true
}

// grids pairs two documents' sheets by name. The cells in differing, by sheet, are marked even if they read the same.
func grids(before, after any, differing map[string][]string) (all []Grid) {
	was := sheetsOf(before)
	for _, is := range sheetsOf(after) {
		grid := Grid{Name: is.name, After: is.cells}
		if i := slices.IndexFunc(was, func(s sheet) bool { return s.name == is.name }); i >= 0 {
			grid.Before = was[i].cells
			was = slices.Delete(was, i, i+1)
		}
		all = append(all, grid)
	}
	for _, gone := range was {
		all = append(all, Grid{Name: gone.name, Before: gone.cells})
	}
	for i := range all {
		all[i].mark(differing[all[i].Name])
	}
	return slices.DeleteFunc(all, func(g Grid) bool { return len(g.Changed) == 0 })
}

func (g *Grid) mark(differing []string) {
	g.Changed = map[spreadsheet.Ref]bool{}
	take := func(at spreadsheet.Ref, changed bool) {
		g.Last = spreadsheet.Ref{Row: max(g.Last.Row, at.Row), Column: max(g.Last.Column, at.Column)}
		if !changed {
			return
		}
		if len(g.Changed) == 0 || at.Compare(g.First) < 0 {
			g.First = at
		}
		g.Changed[at] = true
	}
	for _, side := range []map[spreadsheet.Ref]Cell{g.Before, g.After} {
		for at := range side {
			take(at, g.Before[at] != g.After[at])
		}
	}
	for _, address := range differing {
		if at, ok := spreadsheet.ParseRef(address); ok {
			take(at, true)
		}
	}
}

func sheetsOf(document any) (sheets []sheet) {
	switch d := document.(type) {
	case *spreadsheet.Workbook:
		for _, s := range d.Sheets {
			cells := map[spreadsheet.Ref]Cell{}
			for cell := range s.Cells.All() {
				if cell.Filled() {
					cells[cell.At] = show(cell)
				}
			}
			sheets = append(sheets, sheet{s.Name, cells})
		}
	case *csv.Table:
		cells := map[spreadsheet.Ref]Cell{}
		for r, row := range d.Rows {
			for c, text := range row {
				cells[spreadsheet.Ref{Row: int32(r + 1), Column: int32(c + 1)}] = Cell{Text: text}
			}
		}
		sheets = append(sheets, sheet{"Cells", cells})
	}
	return sheets
}

func show(cell *spreadsheet.Cell) Cell {
	shown := Cell{Formula: cell.Formula, Bold: cell.Style != nil && cell.Bold}
	value, err := cell.Get()
	switch v := value.(type) {
	case nil:
	case string:
		shown.Text = v
	case float64:
		shown.Text, shown.Number = facts.NumberText(v), true
		if cell.Style != nil && strings.Contains(strings.ToLower(cell.NumberFormat), "yy") {
			if date, err := cell.Date(); err == nil {
				shown.Text = date
			}
		}
	default:
		shown.Text = facts.Brief(v)
	}
	if err != nil {
		shown.Text = cell.Formula
	}
	return shown
}
