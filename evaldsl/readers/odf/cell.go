package odf

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/formats/xmlpull"
)

// readCells reads a row's cells, for each of the rows from first to the latest.
func (r *sheetReader) readCells(row *xmlpull.Node, first int32) {
	var cells []spreadsheet.Cell
	var column int32
	rows := r.row - first + 1
	for n := range row.All("") {
		count := repeats(n, "table:number-columns-repeated", spreadsheet.MaxColumns-column)
		if count == 0 {
			break
		}
		area := spreadsheet.Area{From: spreadsheet.Ref{Row: first, Column: column + 1}, To: spreadsheet.Ref{Row: r.row, Column: column + count}}
		column += count
		r.readAttached(n, area)
		cell, name := r.content(n, area.From), cmp.Or(n.Attr("table:style-name"), row.Attr("table:default-cell-style-name"))
		if name != "" {
			cell.Style = r.style(name)
		}
		switch {
		case !cell.Filled() && (name == "" || rows > endless):
		case !cell.Filled() && count > endless:
			for at := first; at <= r.row && r.admit(1); at++ {
				r.blank.Rows[at] = cell.Style
			}
		case r.admit(int64(count) * int64(rows)):
			for at := area.From.Column; at <= column; at++ {
				one := cell
				one.At.Column, one.Style = at, cmp.Or(cell.Style, r.blank.Columns[at], r.blank.Default)
				cells = append(cells, one)
			}
		}
	}
	for at := first; at <= r.row && len(cells) > 0 && r.err == nil; at++ {
		for _, cell := range cells {
			cell.At.Row = at
			r.grid.Add(cell)
		}
	}
}

func (r *sheetReader) readAttached(n *xmlpull.Node, area spreadsheet.Area) {
	at := area.From
	if name := n.Attr("table:content-validation-name"); r.validations[name] != nil {
		r.validated[name] = append(r.validated[name], area.String())
	}
	last := spreadsheet.Ref{
		Row:    at.Row - 1 + repeats(n, "table:number-rows-spanned", spreadsheet.MaxRows-at.Row+1),
		Column: at.Column - 1 + repeats(n, "table:number-columns-spanned", spreadsheet.MaxColumns-at.Column+1),
	}
	if last != at {
		r.merges = append(r.merges, spreadsheet.Area{From: at, To: last})
	}
	for child := range n.All("") {
		if link := child.Find("a"); link != nil {
			r.sheet.Links[at.String()] = link.Attr("href")
		} else if child.Local() == "annotation" {
			r.sheet.Comments[at.String()] = strings.TrimSpace(r.plain(child))
		} else if child.Local() == "frame" {
			r.readFrame(child, at)
		}
	}
}

func (r *sheetReader) readFrame(frame *xmlpull.Node, at spreadsheet.Ref) {
	if frame.Find("object") == nil && frame.Find("image") != nil {
		r.sheet.Pictures = append(r.sheet.Pictures, &spreadsheet.Picture{Picture: r.picture(frame), At: at.String()})
	} else if chart := r.chart(frame, true); chart != nil {
		r.sheet.Charts = append(r.sheet.Charts, &spreadsheet.Chart{Chart: *chart, At: at.String()})
	}
}

func (r *sheetReader) content(n *xmlpull.Node, at spreadsheet.Ref) spreadsheet.Cell {
	cell := spreadsheet.Cell{At: at}
	value, err := r.value(n)
	if cell.Value = value; err != nil {
		r.fail(fmt.Errorf("cannot be read: the cell %s!%v holds no proper value: %.80s", r.sheet.Name, at, err.Error()))
	}
	if text := n.Attr("table:formula"); text != "" {
		cell.Formula = formula(text, spreadsheet.Ref{})
	}
	switch {
	case cell.Formula == "=TRUE" || cell.Formula == "=FALSE": // how LibreOffice stores the constants
		cell.Value, cell.Formula = cell.Formula == "=TRUE", ""
	case cell.Formula != "" && value == nil && n.Find("p") == nil:
		missing := fmt.Errorf("the formula in %s!%v has no stored value", r.sheet.Name, at)
		cell.Value = facts.NewLazy(func() (any, error) { return nil, missing })
	case cell.Formula != "" && value == nil:
		cell.Value = ""
	}
	return cell
}

func (r *sheetReader) value(n *xmlpull.Node) (any, error) {
	const day = 86400e3
	switch n.Attr("office:value-type") {
	case "float", "percentage", "currency":
		if value, err := strconv.ParseFloat(n.Attr("office:value"), 64); !math.IsNaN(value) {
			return value, err
		}
	case "boolean":
		return n.Bool("office:boolean-value"), nil
	case "date":
		text, layout := strings.TrimSuffix(n.Attr("office:date-value"), "Z"), "2006-01-02T15:04:05"
		at, err := time.Parse(layout[:min(len(text), len(layout))], text)
		return float64(at.UnixMilli()-spreadsheet.Epoch(false).UnixMilli()) / day, err
	case "time":
		length, err := time.ParseDuration(strings.ToLower(strings.Replace(n.Attr("office:time-value"), "PT", "", 1)))
		return float64(length.Milliseconds()) / day, err
	}
	if len(n.Children) > 0 {
		if text := cmp.Or(n.Attr("office:string-value"), r.plain(n)); text != "" {
			return text, nil
		}
	}
	return nil, nil
}
