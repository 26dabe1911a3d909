package spreadsheet

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"deskstudio/evaldsl/facts"
)

// Cells is a sheet's grid, as a facts.Table. It stores rows apart, so that an edited copy shares all but one of them.
type Cells struct {
	blank Blank
	rows  []row // in order
}

type row struct {
	number int32
	cells  []Cell // in order
}

// Blank is the style of the cells that a file does not store: their row's, else their column's, else the default.
type Blank struct {
	Default       *Style
	Rows, Columns map[int32]*Style
}

// At is the style that the cell has if it is not stored.
func (b Blank) At(at Ref) *Style { return cmp.Or(b.Rows[at.Row], b.Columns[at.Column], b.Default) }

// Builder collects a sheet's cells in any order. Of two at one place, the later is kept.
type Builder struct {
	rows    []row
	current []Cell
}

// Add stores a cell, which must have a style.
func (b *Builder) Add(cell Cell) {
	if len(b.current) > 0 && b.current[0].At.Row != cell.At.Row {
		b.endRow()
	}
	b.current = append(b.current, cell)
}

func (b *Builder) endRow() {
	if len(b.current) > 0 {
		b.rows = append(b.rows, row{b.current[0].At.Row, slices.Clone(b.current)})
		b.current = b.current[:0]
	}
}

// Build gives the grid. It drops the empty cells that a merge covers: they do not show, and apps style them at will.
func (b *Builder) Build(blank Blank, merges []Area) *Cells {
	b.endRow()
	slices.SortStableFunc(b.rows, func(x, y row) int { return cmp.Compare(x.number, y.number) })
	c := &Cells{blank: blank}
	for _, r := range b.rows {
		if last := len(c.rows) - 1; last >= 0 && c.rows[last].number == r.number {
			c.rows[last].cells = append(c.rows[last].cells, r.cells...)
		} else {
			c.rows = append(c.rows, r)
		}
	}
	merges = slices.SortedFunc(slices.Values(merges), func(x, y Area) int { return x.From.Compare(y.From) })
	var across []Area // the merges that reach the current row, by column
	for i := range c.rows {
		r := &c.rows[i]
		for len(merges) > 0 && merges[0].From.Row <= r.number {
			across, merges = append(across, merges[0]), merges[1:]
		}
		across = slices.DeleteFunc(across, func(a Area) bool { return a.To.Row < r.number })
		slices.SortFunc(across, func(x, y Area) int { return cmp.Compare(x.From.Column, y.From.Column) })
		across = across[:min(len(across), MaxColumns)] // any more must overlap
		r.cells = tidy(r.cells, across)
	}
	return c
}

func tidy(cells []Cell, merges []Area) []Cell {
	slices.SortStableFunc(cells, func(x, y Cell) int { return cmp.Compare(x.At.Column, y.At.Column) })
	kept := cells[:0]
	for i, cell := range cells {
		for len(merges) > 0 && merges[0].To.Column < cell.At.Column {
			merges = merges[1:]
		}
		covered := len(merges) > 0 && merges[0].Contains(cell.At) && merges[0].From != cell.At && !cell.Filled()
		if repeated := i+1 < len(cells) && cells[i+1].At == cell.At; !covered && !repeated {
			kept = append(kept, cell)
		}
	}
	return kept
}

func (c *Cells) findRow(number int32) (int, bool) {
	return slices.BinarySearchFunc(c.rows, number, func(r row, n int32) int { return cmp.Compare(r.number, n) })
}

func (r row) find(column int32) (int, bool) {
	return slices.BinarySearchFunc(r.cells, column, func(c Cell, n int32) int { return cmp.Compare(c.At.Column, n) })
}

// At is the cell at a place, empty if it is not stored.
func (c *Cells) At(at Ref) *Cell {
	if i, ok := c.findRow(at.Row); ok {
		if j, ok := c.rows[i].find(at.Column); ok {
			return &c.rows[i].cells[j]
		}
	}
	return &Cell{At: at, Style: c.blank.At(at)}
}

// All lists the stored cells, row by row.
func (c *Cells) All() iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		for _, r := range c.rows {
			for i := range r.cells {
				if !yield(&r.cells[i]) {
					return
				}
			}
		}
	}
}

// Keys lists the cells that are filled or styled.
func (c *Cells) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for cell := range c.All() {
			if (cell.Filled() || *cell.Style != *c.blank.Default) && !yield(cell.Address()) {
				return
			}
		}
	}
}

// Get answers for every address.
func (c *Cells) Get(key string) (any, bool) {
	at, ok := ParseRef(key)
	if !ok {
		return nil, false
	}
	return c.At(at), true
}

// Has reports whether the cell is filled.
func (c *Cells) Has(key string) bool {
	at, ok := ParseRef(key)
	return ok && c.At(at).Filled()
}

// Elem is the type of a cell.
func (*Cells) Elem() reflect.Type { return reflect.TypeFor[*Cell]() }

// Spans reports whether a range covers a cell, or another range.
func (*Cells) Spans(pattern, key string) bool {
	outer, okOuter := ParseArea(pattern)
	inner, okInner := ParseArea(key)
	return okOuter && okInner && outer.Contains(inner.From) && outer.Contains(inner.To)
}

// With is a copy of the grid with one cell replaced, or emptied for nil.
func (c *Cells) With(key string, value any) (facts.Table, error) {
	at, ok := ParseRef(key)
	given, isCell := value.(*Cell)
	if !ok || value != nil && !isCell {
		return nil, fmt.Errorf("cannot put %s in the cell %q", facts.Brief(value), key)
	}
	var cell Cell
	if given != nil {
		cell = *given
	}
	cell.At, cell.Style = at, cmp.Or(cell.Style, c.blank.At(at))

	edited := &Cells{blank: c.blank, rows: slices.Clone(c.rows)}
	i, ok := c.findRow(at.Row)
	if !ok {
		edited.rows = slices.Insert(edited.rows, i, row{number: at.Row})
	}
	r := &edited.rows[i]
	r.cells = slices.Clone(r.cells)
	if j, ok := r.find(at.Column); ok {
		r.cells[j] = cell
	} else {
		r.cells = slices.Insert(r.cells, j, cell)
	}
	return edited, nil
}

// Differing lists the cells that either grid stores and that may differ, row by row.
func (c *Cells) Differing(table facts.Table) iter.Seq[string] {
	other := table.(*Cells)
	return func(yield func(string) bool) {
		for left, right := range aligned(c.rows, other.rows, func(r *row) int32 { return r.number }) {
			var a, b []Cell
			if left != nil {
				a = left.cells
			}
			if right != nil {
				b = right.cells
			}
			if len(a) > 0 && len(a) == len(b) && &a[0] == &b[0] {
				continue
			}
			for x, y := range aligned(a, b, func(cell *Cell) int32 { return cell.At.Column }) {
				if x == nil {
					x = &Cell{At: y.At, Style: c.blank.At(y.At)}
				} else if y == nil {
					y = &Cell{At: x.At, Style: other.blank.At(x.At)}
				}
				if !x.same(y) && !yield(x.Address()) {
					return
				}
			}
		}
	}
}

// aligned pairs the items of two sorted lists by key. An item that has no partner comes with nil.
func aligned[T any](a, b []T, key func(*T) int32) iter.Seq2[*T, *T] {
	return func(yield func(*T, *T) bool) {
		for len(a) > 0 || len(b) > 0 {
			var x, y *T
			takeA := len(b) == 0 || len(a) > 0 && key(&a[0]) <= key(&b[0])
			takeB := len(a) == 0 || len(b) > 0 && key(&b[0]) <= key(&a[0])
			if takeA {
				x, a = &a[0], a[1:]
			}
			if takeB {
				y, b = &b[0], b[1:]
			}
			if !yield(x, y) {
				return
			}
		}
	}
}
