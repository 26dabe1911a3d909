// Package xlsx reads Office Open XML workbooks into the spreadsheet document.
// It imports facts, reader, the spreadsheet document and the plumbing under formats.
package xlsx

import (
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/opc"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// The limits of one workbook, beside those of its archive.
const (
	maxCells        = 2_000_000 // and as many shared strings, and as many sized or styled rows and columns
	maxFormulaBytes = 64 << 20  // once shared formulas are written out
)

// Reader is xlsx(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name:       "xlsx",
		Format:     "an xlsx workbook",
		Extensions: []string{".xlsx", ".xlsm", ".xltx"},
		Detect:     opc.MainIs("xl"),
		Help:       "A workbook: its sheets, cells, formulas, styles, filters, validation, conditional formats, charts and pivot tables.",
		Example:    `xlsx("~/orders.xlsx").sheets["Orders"].cells["E1"].value == "Total"`,
	}, read)
}

// book is what the sheets of a workbook share while they are read.
type book struct {
	pack         *ooxml.Package
	theme        ooxml.Theme
	colors       palette
	differential []*xmlpull.Node // the formats that conditions apply
	relations    opc.Relations
	strings      []any // each boxed once, for all the cells that hold it
	styles       []*spreadsheet.Style
	date1904     bool
	calculator   *calculator

	cells, lines, formulaBytes int
}

func read(in *reader.Input) (*spreadsheet.Workbook, error) {
	pack, main, err := ooxml.Open(in)
	if err != nil {
		return nil, err
	}
	root := main.Root
	b := &book{pack: pack, relations: main.Relations, date1904: root.Find("workbookPr").Bool("date1904"), calculator: &calculator{}}
	if b.readStyles(); pack.Err != nil {
		return nil, pack.Err
	}
	if err := b.readStrings(); err != nil {
		return nil, err
	}
	workbook, err := b.readWorkbook(root)
	if err == nil && b.calculator.pending {
		b.calculator.file, err = in.Bytes()
	}
	return workbook, err
}

func (b *book) readWorkbook(root *xmlpull.Node) (*spreadsheet.Workbook, error) {
	workbook := &spreadsheet.Workbook{Names: map[string]string{}, Protected: root.Find("workbookProtection").Bool("lockStructure")}
	active := root.Find("bookViews", "workbookView").Int("activeTab")
	for n := range root.Find("sheets").All("sheet") {
		sheet, err := b.readSheet(unescape(n.Attr("name")), b.relations.ByID(n.Attr(":id")).Target)
		if err != nil {
			return nil, err
		}
		sheet.Hidden = n.Attr("state") == "hidden" || n.Attr("state") == "veryHidden"
		if len(workbook.Sheets) == active {
			workbook.ActiveSheet = sheet.Name
		}
		workbook.Sheets = append(workbook.Sheets, sheet)
	}
	for n := range root.Find("definedNames").All("definedName") {
		name := strings.TrimPrefix(n.Attr("name"), "_xlnm.")
		if n.Bool("hidden") || name == "_FilterDatabase" {
			continue // the app's own bookkeeping
		}
		if i := n.Int("localSheetId"); n.Attr("localSheetId") != "" && i >= 0 && i < len(workbook.Sheets) {
			name = workbook.Sheets[i].Name + "!" + name
		}
		workbook.Names[name] = spreadsheet.Formula(n.Text(), spreadsheet.Ref{})[1:]
	}
	return workbook, nil
}
