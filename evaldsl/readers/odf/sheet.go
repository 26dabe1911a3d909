package odf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

const (
	maxStored = 2_000_000
	// endless is how often an empty row or cell must be repeated to be the rest of the sheet, and not something that was formatted.
	endless = 900
	// characterWidth converts a column's width, in points, as LibreOffice does for its usual fonts.
	characterWidth = 5.55
	usualWidth     = 64
)

// sheetReader reads one table of a workbook.
type sheetReader struct {
	*book
	sheet       *spreadsheet.Sheet
	grid        spreadsheet.Builder
	blank       spreadsheet.Blank
	merges      []spreadsheet.Area
	validated   map[string][]string // the ranges of each validation
	row, column int32               // how many have been read
	widths      map[string]float64  // in points
	restWidth   float64
	heights     []float64 // of the first rows, and the same of the first columns: they place what is anchored to the page
	spans       []float64
	floating    *xmlpull.Node
}

func (b *book) readSheet(p *xmlpull.Parser) {
	s := spreadsheet.NewSheet(string(p.Attr("table:name")))
	style := b.chain("table", string(p.Attr("table:style-name")))
	s.Hidden, s.TabColor = style.In("table-properties").Attr("display") == "false", color(style.In("table-properties").Attr("tab-color"))
	s.Protected, s.Page = xmlpull.True(string(p.Attr("table:protected"))), b.printed(cmp.Or(b.get("master-page", style.Attr("master-page-name")), b.master))
	printed := string(p.Attr("table:print-ranges"))
	r := &sheetReader{
		book: b, sheet: s, validated: map[string][]string{}, widths: map[string]float64{}, restWidth: usualWidth,
		blank: spreadsheet.Blank{Default: b.style(""), Rows: map[int32]*spreadsheet.Style{}, Columns: map[int32]*spreadsheet.Style{}},
	}
	r.read(p, 0)
	if sheet, area := split(reference(printed)); sheet == s.Name { // spelt as an xlsx file has it
		absolute := func(at spreadsheet.Ref) string {
			return fmt.Sprintf("$%s$%d", spreadsheet.ColumnName(at.Column), at.Row)
		}
		quoted := "'" + strings.ReplaceAll(sheet, "'", "''") + "'!"
		b.workbook.Names[sheet+"!Print_Area"] = spreadsheet.Formula(quoted+absolute(area.From)+":"+absolute(area.To), spreadsheet.Ref{})[1:]
	}
	for name, width := range r.widths {
		if math.Abs(width-r.restWidth) > 0.1 {
			s.Widths[name] = drawing.Round(width / characterWidth)
		}
	}
	for frame := range r.floating.All("frame") {
		r.readFrame(frame, spreadsheet.Ref{Row: reach(r.heights, points(frame.Attr("y"))), Column: reach(r.spans, points(frame.Attr("x")))})
	}
	for name, areas := range r.validated {
		s.Validations = append(s.Validations, b.validation(b.validations[name], spreadsheet.Ranges(strings.Join(areas, " "))))
	}
	s.SortRules()
	slices.SortFunc(r.merges, func(x, y spreadsheet.Area) int { return x.From.Compare(y.From) })
	for _, area := range r.merges {
		s.Merges = append(s.Merges, area.String())
	}
	s.Cells = r.grid.Build(r.blank, r.merges)
	b.workbook.Sheets, b.sheets[s.Name] = append(b.workbook.Sheets, s), s
}

// reach is the number of the row or column at a distance from the sheet's corner.
func reach(sizes []float64, distance float64) int32 {
	at := 0
	for ; at < len(sizes) && sizes[at] <= distance+0.5; at++ {
		distance -= sizes[at]
	}
	return int32(at) + 1
}

func (r *sheetReader) read(p *xmlpull.Parser, level int) {
	for depth := p.Depth(); p.Child(depth) && r.err == nil; {
		switch string(p.Name()) {
		case "table-row":
			r.readRow(p.Tree(), level)
			p.Forget()
		case "table-column":
			r.readColumn(p.Tree(), level)
		case "table-row-group", "table-column-group":
			r.read(p, level+1)
		case "table-header-rows", "table-header-columns", "table-rows", "table-columns":
			r.read(p, level)
		case "shapes":
			r.floating = p.Tree()
		case "named-expressions":
			r.readDefinitions(p.Tree(), r.sheet.Name+"!")
		case "conditional-formats":
			r.sheet.Rules = r.rules(p.Tree())
		}
	}
}

// admit counts what is about to be stored.
func (r *sheetReader) admit(count int64) bool {
	if r.stored += int(min(count, maxStored+1)); r.stored > maxStored {
		r.fail(fmt.Errorf("is past the limit of %d cells", maxStored))
	}
	return r.err == nil
}

func repeats(n *xmlpull.Node, name string, room int32) int32 {
	return int32(min(max(n.Int(name), 1), int(room)))
}

func (r *sheetReader) readColumn(n *xmlpull.Node, level int) {
	first, count := r.column+1, repeats(n, "number-columns-repeated", spreadsheet.MaxColumns-r.column)
	r.column += count
	width := points(r.get("table-column", n.Attr("style-name")).Find("table-column-properties").Attr("column-width"))
	style, hidden := r.style(n.Attr("default-cell-style-name")), n.Attr("visibility") == "collapse"
	r.spans = append(r.spans, slices.Repeat([]float64{width}, int(min(count, endless)))...)
	if count > endless {
		if r.restWidth = width; style == r.blank.Default && !hidden {
			return
		}
	}
	for column := first; column <= r.column && r.admit(1); column++ {
		name := spreadsheet.ColumnName(column)
		if r.widths[name], r.blank.Columns[column] = width, style; hidden {
			r.sheet.HiddenColumns = append(r.sheet.HiddenColumns, name)
		}
		if level > 0 {
			r.sheet.ColumnLevels[name] = level
		}
	}
}

func (r *sheetReader) readRow(n *xmlpull.Node, level int) {
	first, count := r.row+1, repeats(n, "number-rows-repeated", spreadsheet.MaxRows-r.row)
	r.row += count
	size := r.get("table-row", n.Attr("style-name")).Find("table-row-properties")
	height, hidden := points(size.Attr("row-height")), n.Attr("visibility") == "collapse" || n.Attr("visibility") == "filter"
	sized := size.Attr("use-optimal-row-height") == "false" && count <= endless
	if r.floating != nil {
		r.heights = append(r.heights, slices.Repeat([]float64{height}, int(min(count, endless)))...)
	}
	for row := first; row <= r.row && (hidden || sized || level > 0) && r.admit(1); row++ {
		if hidden {
			r.sheet.HiddenRows = append(r.sheet.HiddenRows, int(row))
		}
		if sized {
			r.sheet.Heights[strconv.Itoa(int(row))] = height
		}
		if level > 0 {
			r.sheet.RowLevels[strconv.Itoa(int(row))] = level
		}
	}
	if count > 0 {
		r.readCells(n, first)
	}
}
