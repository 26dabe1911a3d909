package richtext

import (
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
)

// Body is the text of a shape, a cell, a header or the like.
type Body struct {
	Paragraphs []*Paragraph `expr:"paragraphs" fact:"sparse" help:"Its paragraphs; none where it has no text."`
	_          facts.Method `expr:"text" fact:"id" help:"Its text, a line for each paragraph."`
	_          facts.Method `expr:"runs" help:"The runs of visible text of all its paragraphs."`
}

// NewBody leaves out the empty paragraphs at the end, which apps add and drop.
func NewBody(paragraphs []*Paragraph) Body {
	for n := len(paragraphs); n > 0 && paragraphs[n-1].Text == ""; n-- {
		paragraphs = paragraphs[:n-1]
	}
	return Body{Paragraphs: paragraphs}
}

// Text joins the paragraphs.
func (b *Body) Text() string {
	lines := make([]string, len(b.Paragraphs))
	for i, p := range b.Paragraphs {
		lines[i] = p.Text
	}
	return strings.Join(lines, "\n")
}

// Runs lists the runs of all paragraphs.
func (b *Body) Runs() []*Run {
	var runs []*Run
	for _, p := range b.Paragraphs {
		runs = append(runs, p.Runs()...)
	}
	return runs
}

// Table is a grid of text.
type Table struct {
	Rows []*Row       `expr:"rows" help:"Its rows, from the top."`
	_    facts.Method `expr:"values" help:"The text of its cells, a list for each row."`
}

// Row is one row of a table.
type Row struct {
	Cells []*Cell      `expr:"cells" help:"Its cells from the left, without those that a merge covers."`
	_     facts.Method `expr:"values" fact:"id" help:"The text of its cells."`
}

// Cell is one cell of a table.
type Cell struct {
	Body
	Fill       string `expr:"fill" fact:"sparse,tol=3" help:"The background, as #RRGGBB, or empty text."`
	ColumnSpan int    `expr:"column_span" fact:"sparse" help:"How many columns a merged cell covers, or 0."`
	RowSpan    int    `expr:"row_span" fact:"sparse" help:"How many rows a merged cell covers, or 0."`
}

// Span is a cell's ColumnSpan or RowSpan for a count that may be 1.
func Span(count int) int {
	if count < 2 {
		return 0
	}
	return count
}

// Values is the text of each cell.
func (r *Row) Values() []string {
	values := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		values[i] = cell.Text()
	}
	return values
}

// Values is the text of each cell, by row.
func (t *Table) Values() [][]string {
	values := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		values[i] = row.Values()
	}
	return values
}

// Paragraphs lists the paragraphs of all cells.
func (t *Table) Paragraphs() []*Paragraph {
	var all []*Paragraph
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			all = append(all, cell.Paragraphs...)
		}
	}
	return slices.Clip(all)
}
