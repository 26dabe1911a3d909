package xlsx

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"time"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

// sharedFormula is written once, in its first cell, for all that were filled from it.
type sharedFormula struct {
	text string
	at   spreadsheet.Ref
}

func (r *sheetReader) readCell() {
	p := r.p
	valid := r.at.Column < spreadsheet.MaxColumns
	if r.at.Column++; p.Attr("r") != nil {
		r.at, valid = spreadsheet.ParseRef(p.Attr("r"))
	}
	if r.cells++; !valid {
		p.Fail(fmt.Errorf("the cell %.20q is outside a sheet", p.Attr("r")))
	} else if r.cells > maxCells {
		p.Fail(fmt.Errorf("it is past the limit of %d cells", maxCells))
	}
	cell := spreadsheet.Cell{At: r.at, Style: r.style(integer(p.Attr("s")))}
	kind := p.Attr("t")
	for p.Child(4) {
		switch string(p.Name()) {
		case "v":
			var err error
			if cell.Value, err = r.value(kind, p.Text()); err != nil {
				p.Fail(fmt.Errorf("the cell %v %w", r.at, err))
			}
		case "is":
			cell.Value = textValue(richText(p))
		case "f":
			cell.Formula = r.readFormula()
		}
	}
	switch {
	case cell.Formula == "=TRUE" || cell.Formula == "=FALSE": // how LibreOffice stores the constants
		cell.Value, cell.Formula = cell.Formula == "=TRUE", ""
	case cell.Formula != "":
		cell.Value = r.calculator.note(r.sheet.Name, cell)
	case cell.Value == "":
		cell.Value = nil
	}
	r.grid.Add(cell)
}

func (r *sheetReader) value(kind, text []byte) (any, error) {
	if string(kind) == "str" {
		return unescape(string(text)), nil
	}
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return nil, nil
	}
	switch string(kind) {
	case "s":
		if i := integer(text); i >= 0 && i < len(r.strings) {
			return r.strings[i], nil
		}
		return nil, fmt.Errorf("refers to the text %.20q, which is not there", text)
	case "b":
		return xmlpull.True(string(text)), nil
	case "e", "inlineStr":
		return string(text), nil
	case "d":
		return r.serial(string(text))
	}
	n, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.IsNaN(n) {
		return nil, fmt.Errorf("holds %.20q, which is not a number", text)
	}
	return n, nil
}

// serial gives an ISO 8601 date or time the number that apps store for it.
func (r *sheetReader) serial(text string) (any, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly, time.TimeOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			epoch := spreadsheet.Epoch(r.date1904)
			if layout == time.TimeOnly {
				epoch = time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)
			}
			return float64(at.UnixMilli()-epoch.UnixMilli()) / 86400e3, nil
		}
	}
	return nil, fmt.Errorf("holds %.30q, which is not a date", text)
}

func (r *sheetReader) readFormula() string {
	isShared, id := string(r.p.Attr("t")) == "shared", r.p.Attr("si")
	source := sharedFormula{string(r.p.Text()), r.at}
	if isShared && source.text != "" {
		r.shared[string(id)] = source
	} else if isShared {
		if source = r.shared[string(id)]; source.text == "" {
			r.p.Fail(fmt.Errorf("the cell %v shares a formula that is not there", r.at))
		}
	}
	if r.formulaBytes += len(source.text); r.formulaBytes > maxFormulaBytes {
		r.p.Fail(fmt.Errorf("its formulas are past the limit of %d MB", maxFormulaBytes>>20))
	}
	if source.text == "" {
		return ""
	}
	formula := spreadsheet.Formula(source.text, spreadsheet.Ref{Row: r.at.Row - source.at.Row, Column: r.at.Column - source.at.Column})
	if !isShared && formula[1:] != source.text {
		r.calculator.rewrite(r.sheet.Name, r.at, formula[1:]) // it knows functions only in capitals
	}
	return formula
}
