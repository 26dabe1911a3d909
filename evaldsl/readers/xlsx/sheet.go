package xlsx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// sheetReader reads one worksheet part.
type sheetReader struct {
	*book
	p            *xmlpull.Parser
	sheet        *spreadsheet.Sheet
	grid         spreadsheet.Builder
	blank        spreadsheet.Blank
	merges       []spreadsheet.Area
	shared       map[string]sharedFormula
	at           spreadsheet.Ref // of the latest cell; a row or cell without an address follows it
	defaultWidth float64
	rest         xmlpull.Node // holds the elements beside the grid
}

func (b *book) readSheet(name, part string) (*spreadsheet.Sheet, error) {
	r := &sheetReader{
		book:   b,
		sheet:  spreadsheet.NewSheet(name),
		blank:  spreadsheet.Blank{Default: b.styles[0], Rows: map[int32]*spreadsheet.Style{}, Columns: map[int32]*spreadsheet.Style{}},
		shared: map[string]sharedFormula{},
	}
	if err := b.pack.Stream(part, r.read); err != nil {
		return nil, err
	}
	r.readObjects(&ooxml.Part{Root: &r.rest, Relations: b.pack.Links(part)})
	slices.SortFunc(r.merges, func(x, y spreadsheet.Area) int { return x.From.Compare(y.From) })
	for _, area := range r.merges {
		r.sheet.Merges = append(r.sheet.Merges, area.String())
	}
	r.sheet.Cells = r.grid.Build(r.blank, r.merges)
	return r.sheet, b.pack.Err
}

func (r *sheetReader) read(p *xmlpull.Parser) {
	for r.p = p; p.Child(1); {
		switch string(p.Name()) {
		case "sheetViews":
			r.readView(p.Tree().Find("sheetView"))
		case "sheetFormatPr":
			r.defaultWidth = p.Tree().Float("defaultColWidth")
		case "cols":
			for n := range p.Tree().All("col") {
				r.readColumns(n)
			}
		case "sheetData":
			for p.Child(2) {
				r.readRow()
			}
		case "mergeCells":
			for n := range p.Tree().All("mergeCell") {
				if area, ok := spreadsheet.ParseArea(n.Attr("ref")); ok && area.From != area.To {
					r.merges = append(r.merges, area)
				}
			}
		default:
			if n := p.Tree(); n != nil {
				r.rest.Children = append(r.rest.Children, n)
			}
		}
	}
}

func (r *sheetReader) readView(view *xmlpull.Node) {
	r.sheet.Zoom = cmp.Or(view.Int("zoomScale"), 100)
	r.sheet.NoGridlines = view.Attr("showGridLines") != "" && !view.Bool("showGridLines")
	if pane := view.Find("pane"); pane.Attr("state") == "frozen" || pane.Attr("state") == "frozenSplit" {
		r.sheet.FrozenRows, r.sheet.FrozenColumns = int(pane.Float("ySplit")), int(pane.Float("xSplit"))
	}
}

func (r *sheetReader) readColumns(n *xmlpull.Node) {
	first, last := max(n.Int("min"), 1), min(n.Int("max"), spreadsheet.MaxColumns)
	width, hidden, style := n.Float("width"), n.Bool("hidden"), r.style(n.Int("style"))
	// LibreOffice also lists columns that have the default width, and may call that width custom.
	sized := width > 0 && math.Abs(width-r.defaultWidth) > 0.02 && (n.Bool("customWidth") || n.Attr("customWidth") == "")
	level := n.Int("outlineLevel")
	if !sized && !hidden && level == 0 && *style == *r.blank.Default {
		return
	}
	for column := first; column <= last && r.countLine(); column++ {
		name := spreadsheet.ColumnName(int32(column))
		if sized {
			r.sheet.Widths[name] = width
		}
		if level > 0 {
			r.sheet.ColumnLevels[name] = level
		}
		if hidden {
			r.sheet.HiddenColumns = append(r.sheet.HiddenColumns, name)
		}
		r.blank.Columns[int32(column)] = style
	}
}

func (r *sheetReader) countLine() bool {
	if r.lines++; r.lines > maxCells {
		r.p.Fail(fmt.Errorf("it is past the limit of %d formatted rows and columns", maxCells))
	}
	return r.p.Err() == nil
}

func (r *sheetReader) readRow() {
	p := r.p
	number := cmp.Or(integer(p.Attr("r")), int(r.at.Row)+1)
	if number < 1 || number > spreadsheet.MaxRows {
		p.Fail(fmt.Errorf("row %d is outside a sheet", number))
		return
	}
	r.at = spreadsheet.Ref{Row: int32(number)}
	if xmlpull.True(string(p.Attr("hidden"))) && r.countLine() {
		r.sheet.HiddenRows = append(r.sheet.HiddenRows, number)
	}
	if xmlpull.True(string(p.Attr("customHeight"))) && r.countLine() {
		r.sheet.Heights[strconv.Itoa(number)], _ = strconv.ParseFloat(string(p.Attr("ht")), 64)
	}
	if level := integer(p.Attr("outlineLevel")); level > 0 && r.countLine() {
		r.sheet.RowLevels[strconv.Itoa(number)] = level
	}
	if xmlpull.True(string(p.Attr("customFormat"))) && r.countLine() {
		r.blank.Rows[r.at.Row] = r.style(integer(p.Attr("s")))
	}
	for p.Child(3) {
		if string(p.Name()) == "c" {
			r.readCell()
		}
	}
}

// integer is 0 for an attribute that is not there, and -1 for one that is not a number.
func integer(text []byte) int {
	if len(text) == 0 {
		return 0
	}
	n, err := strconv.Atoi(string(text))
	if err != nil {
		return -1
	}
	return n
}
