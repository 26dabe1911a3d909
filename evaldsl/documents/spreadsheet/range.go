package spreadsheet

import (
	"fmt"
	"slices"

	"deskstudio/evaldsl/facts"
)

// maxRange bounds the cells, stored or not, that one range gives.
const maxRange = 5_000_000

// Range is a rectangle of a sheet.
type Range struct {
	Address string `expr:"address" help:"The range, with its open ends closed."`

	_ facts.Method `expr:"cells" help:"Its cells, row by row."`
	_ facts.Method `expr:"values" help:"Its values in one list, row by row."`
	_ facts.Method `expr:"rows" help:"Its values, a list for each row."`
	_ facts.Method `expr:"records" help:"Its filled rows below the first filled one, each as a map from heading to value."`
	_ facts.Method `expr:"column" help:"The values under a heading, one for each record."`

	grid *Cells
	area Area
}

// last is the last filled row and the last filled column.
func (s *Sheet) last() (last Ref) {
	for cell := range s.Cells.All() {
		if cell.Filled() {
			last = Ref{cell.At.Row, max(last.Column, cell.At.Column)}
		}
	}
	return last
}

// LastRow is the number of the last filled row.
func (s *Sheet) LastRow() int { return int(s.last().Row) }

// LastColumn is the number of the last filled column.
func (s *Sheet) LastColumn() int { return int(s.last().Column) }

// Range is the cells at an address. An open end stops at the last filled row or column of the sheet.
func (s *Sheet) Range(address string) (*Range, error) {
	area, ok := ParseArea(address)
	if !ok {
		return nil, fmt.Errorf("%q is not a range such as A1:C5, E2:E or E:E", address)
	}
	if area.To.Row == MaxRows {
		area.To.Row = max(s.last().Row, area.From.Row-1)
	}
	if area.To.Column == MaxColumns {
		area.To.Column = max(s.last().Column, area.From.Column-1)
	}
	return &Range{Address: area.String(), grid: s.Cells, area: area}, nil
}

func (s *Sheet) whole() *Range { return &Range{grid: s.Cells, area: Area{Ref{1, 1}, s.last()}} }

// Records is the whole sheet as records.
func (s *Sheet) Records() ([]map[string]any, error) { return s.whole().Records() }

// Column is the values under one of the sheet's headings.
func (s *Sheet) Column(heading string) ([]any, error) { return s.whole().Column(heading) }

func (r *Range) width() int { return int(r.area.To.Column-r.area.From.Column) + 1 }

var errRangeSize = fmt.Errorf("the range is past the limit of %d cells", maxRange)

// Cells lists the range's cells, empty ones too.
func (r *Range) Cells() ([]*Cell, error) {
	count := int64(r.width()) * int64(r.area.To.Row-r.area.From.Row+1)
	if count > maxRange {
		return nil, errRangeSize
	}
	cells := make([]*Cell, 0, count)
	for row := r.area.From.Row; row <= r.area.To.Row; row++ {
		for column := r.area.From.Column; column <= r.area.To.Column; column++ {
			cells = append(cells, r.grid.At(Ref{row, column}))
		}
	}
	return cells, nil
}

// Values lists the range's values.
func (r *Range) Values() ([]any, error) {
	cells, err := r.Cells()
	values := make([]any, len(cells))
	for i := 0; i < len(cells) && err == nil; i++ {
		values[i], err = cells[i].Get()
	}
	return values, err
}

// Rows lists the range's values by row.
func (r *Range) Rows() ([][]any, error) {
	values, err := r.Values()
	return slices.Collect(slices.Chunk(values, max(r.width(), 1))), err
}

// table gives the headings, and each filled row below them with its values not yet calculated.
func (r *Range) table() (headings []string, rows [][]any, err error) {
	var last int32
	for cell := range r.grid.All() {
		if !cell.Filled() || !r.area.Contains(cell.At) {
			continue
		}
		if cell.At.Row != last {
			if last, rows = cell.At.Row, append(rows, make([]any, r.width())); len(rows)*r.width() > maxRange {
				return nil, nil, errRangeSize
			}
		}
		rows[len(rows)-1][cell.At.Column-r.area.From.Column] = cell.Value
	}
	if len(rows) == 0 {
		return nil, nil, nil
	}
	headings, err = headingsOf(rows[0])
	return headings, rows[1:], err
}

// headingsOf names a repeated heading "Total (2)". A column with no heading gets "".
func headingsOf(values []any) ([]string, error) {
	headings := make([]string, len(values))
	seen := map[string]int{}
	for i, value := range values {
		value, err := (&Cell{Value: value}).Get()
		if err != nil {
			return nil, err
		}
		text, isText := value.(string)
		if !isText && value != nil {
			text = facts.Literal(value)
		}
		if seen[text]++; seen[text] > 1 && text != "" {
			text = fmt.Sprintf("%s (%d)", text, seen[text])
		}
		headings[i] = text
	}
	return headings, nil
}

// Records is the rows below the headings.
func (r *Range) Records() ([]map[string]any, error) {
	headings, rows, err := r.table()
	records := make([]map[string]any, len(rows))
	for i, values := range rows {
		records[i] = make(map[string]any, len(headings))
		for j, heading := range headings {
			if heading != "" {
				records[i][heading] = values[j]
			}
		}
	}
	return records, err
}

// Column is the values under a heading.
func (r *Range) Column(heading string) ([]any, error) {
	headings, rows, err := r.table()
	if err != nil {
		return nil, err
	}
	column := slices.Index(headings, heading)
	if column < 0 || heading == "" {
		present := map[string]any{}
		for _, name := range headings {
			present[name] = nil
		}
		return nil, fmt.Errorf("the row of headings %w", &facts.Missing{In: present, Key: heading})
	}
	values := make([]any, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		values[i], err = (&Cell{Value: rows[i][column]}).Get()
	}
	return values, err
}
