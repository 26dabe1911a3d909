package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
)

// draftSort drafts the changed cells as a sort, if they are the same rows in the order of one column.
func (g *grid) draftSort(refs []spreadsheet.Ref) bool {
	box := boxOf(refs)
	if g.isNew || box.To.Row == box.From.Row || len(refs) < int(box.To.Row-box.From.Row)/2 {
		return false
	}
	width := int(box.To.Column-box.From.Column) + 1
	was, is := slices.Collect(slices.Chunk(valuesOf(g.before, box), width)), slices.Collect(slices.Chunk(valuesOf(g.after, box), width))
	if !slices.Equal(spelled(was), spelled(is)) {
		return false
	}
	key, direction, named := -1, 0, 0
	for column := range width {
		asked := g.words.says(g.heading(box, column))
		named += either(asked, 1, 0)
		for _, way := range []int{1, -1} {
			byColumn := func(a, b []any) int { return way * compareCells(a[column], b[column]) }
			if slices.IsSortedFunc(is, byColumn) && !slices.IsSortedFunc(was, byColumn) && (key < 0 || asked) {
				key, direction = column, way
			}
		}
	}
	a, rows := g.atom("sort"), g.over(box, "rows")
	a.name = fmt.Sprintf("the rows of %s%s are in their new order", box, g.on())
	a.clauses = []clause{{exact: rows.here + " == " + rows.literal(is)}}
	if key >= 0 {
		way := either(direction > 0, "ascending", "descending")
		a.name = fmt.Sprintf("the rows of %s%s are sorted by %s, %s", box, g.on(), g.heading(box, key), way)
		column := box
		column.From.Column, column.To.Column = box.From.Column+int32(key), box.From.Column+int32(key)
		inOrder := way + "(" + g.over(column, "values").here + ")"
		sameRows := fmt.Sprintf(`same_items(%s, %s.range("%s").rows)`, rows.here, g.path[:2].Earlier().Address(g.original()), box)
		// Where ties were put in an order too, a second key is at work, and the rows must be the reference's.
		slices.SortStableFunc(was, func(x, y []any) int { return direction * compareCells(x[key], y[key]) })
		tied := len(slices.CompactFunc(slices.Clone(is), func(x, y []any) bool { return compareCells(x[key], y[key]) == 0 })) < len(is)
		if facts.Equal(was, is) && (named <= 1 || !tied) && g.holds(inOrder+" and "+sameRows, g.reference()) {
			a.clauses = []clause{{exact: sameRows}, {exact: inOrder, atAll: inOrder}}
		}
	}
	a.clauses[0].edits, a.clauses[0].facts = g.cellEdits(box), len(refs)
	g.open(box)
	g.add(a)
	return true
}

// heading is the text at the top of a range's column, or else the column's letter.
func (g *grid) heading(box spreadsheet.Area, column int) string {
	at := spreadsheet.Ref{Column: box.From.Column + int32(column)}
	for at.Row = 1; at.Row < box.From.Row; at.Row++ {
		beside := spreadsheet.Ref{Row: at.Row, Column: either(column == 0, box.To.Column, box.From.Column)}
		if text, ok := g.after.At(at).Value.(string); ok && g.after.At(beside).Filled() {
			return text
		}
	}
	return "column " + spreadsheet.ColumnName(at.Column)
}

func spelled(rows [][]any) []string {
	all := make([]string, len(rows))
	for i, row := range rows {
		all[i] = facts.Literal(row)
	}
	slices.Sort(all)
	return all
}

func compareCells(a, b any) int {
	x, _ := facts.Number(a)
	y, _ := facts.Number(b)
	s, _ := a.(string)
	t, _ := b.(string)
	return cmp.Or(strings.Compare(strings.ToLower(s), strings.ToLower(t)), cmp.Compare(x, y))
}
