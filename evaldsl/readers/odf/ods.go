package odf

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// book is a workbook while it is read.
type book struct {
	*file
	in          *reader.Input
	workbook    *spreadsheet.Workbook
	sheets      map[string]*spreadsheet.Sheet
	cellStyles  map[string]*spreadsheet.Style
	validations map[string]*xmlpull.Node
	stored      int // cells, and formatted rows and columns
}

func readWorkbook(in *reader.Input) (*spreadsheet.Workbook, error) {
	f, err := open(in)
	if err != nil {
		return nil, err
	}
	b := &book{
		file: f, in: in, workbook: &spreadsheet.Workbook{Names: map[string]string{}}, sheets: map[string]*spreadsheet.Sheet{},
		cellStyles: map[string]*spreadsheet.Style{}, validations: map[string]*xmlpull.Node{},
	}
	f.content(func(p *xmlpull.Parser) {
		b.workbook.Protected = xmlpull.True(string(p.Attr("table:structure-protected")))
		for depth := p.Depth(); p.Child(depth) && f.err == nil; {
			if string(p.Name()) == "table" {
				b.readSheet(p)
			} else {
				b.readDefinitions(p.Tree(), "")
			}
		}
	})
	b.readViews(f.part("settings.xml"))
	in.Weight += 64 * int64(b.stored)
	return b.workbook, f.err
}

// readDefinitions reads the names, validations, filters or pivot tables in a group. A sheet's names come with its prefix.
func (b *book) readDefinitions(group *xmlpull.Node, prefix string) {
	for n := range group.All("") {
		name := strings.TrimPrefix(n.Attr("name"), "_xlnm.")
		sheet, area := split(reference(n.Attr("target-range-address")))
		switch s := b.sheets[sheet]; {
		case n.Local() == "content-validation":
			b.validations[name] = n
		case n.Local() == "named-range" && name != "_FilterDatabase":
			b.workbook.Names[prefix+name] = spreadsheet.Formula(address(n.Attr("cell-range-address")), spreadsheet.Ref{})[1:]
		case n.Local() == "named-expression":
			b.workbook.Names[prefix+name] = formula(n.Attr("expression"), spreadsheet.Ref{})[1:]
		case s == nil:
		case n.Local() == "data-pilot-table":
			s.Pivots = append(s.Pivots, pivot(n, area))
		case n.Local() == "database-range":
			if !strings.HasPrefix(name, "__Anonymous") {
				s.Tables = append(s.Tables, &spreadsheet.Table{Name: name, Range: area.String()})
			}
			if n.Bool("display-filter-buttons") {
				s.Filter = &spreadsheet.Filter{Range: area.String(), Columns: map[string][]string{}}
				addConditions(s.Filter, n.Find("filter"), area.From.Column)
			}
		}
	}
}

func setting(parent *xmlpull.Node, name string) *xmlpull.Node {
	for n := range parent.All("") {
		if n.Attr("name") == name {
			return n
		}
	}
	return nil
}

func (b *book) readViews(root *xmlpull.Node) {
	view := setting(setting(root.Find("settings"), "ooo:view-settings"), "Views").Find("")
	b.workbook.ActiveSheet = setting(view, "ActiveTable").Text()
	for n := range setting(view, "Tables").All("") {
		s := b.sheets[n.Attr("name")]
		if s == nil {
			continue
		}
		value := func(name string) int {
			number, _ := strconv.Atoi(setting(n, name).Text())
			return number
		}
		const frozen = 2
		if value("VerticalSplitMode") == frozen {
			s.FrozenRows = value("VerticalSplitPosition")
		}
		if value("HorizontalSplitMode") == frozen {
			s.FrozenColumns = value("HorizontalSplitPosition")
		}
		s.Zoom, s.NoGridlines = cmp.Or(value("ZoomValue"), 100), setting(n, "ShowGrid").Text() == "false"
	}
}

// papers names a paper by its short and long side, in whole points.
var papers = map[[2]float64]string{{842, 1191}: "A3", {595, 842}: "A4", {420, 595}: "A5", {612, 792}: "Letter", {612, 1008}: "Legal", {792, 1224}: "Tabloid"}

func (b *book) printed(master *xmlpull.Node) spreadsheet.Page {
	size, n := b.pageOf(master)
	p := spreadsheet.Page{
		Orientation: cmp.Or(n.Attr("print-orientation"), size.Orientation),
		Paper:       papers[[2]float64{math.Round(min(size.Width, size.Height)), math.Round(max(size.Width, size.Height))}],
		FitWidth:    n.Int("scale-to-X"), FitHeight: n.Int("scale-to-Y"), Gridlines: strings.Contains(n.Attr("print"), "grid"),
		MarginTop: size.MarginTop, MarginBottom: size.MarginBottom, MarginLeft: size.MarginLeft, MarginRight: size.MarginRight,
		Header: marginOf(shown(master.Find("header"))), Footer: marginOf(shown(master.Find("footer"))),
	}
	if p.FitWidth == 0 && p.FitHeight == 0 {
		p.Scale = cmp.Or(int(number(n.Attr("scale-to"))), 100)
	}
	return p
}

func marginOf(n *xmlpull.Node) spreadsheet.Margin {
	text := func(region *xmlpull.Node) string {
		var lines []string
		for p := range region.All("p") {
			lines = append(lines, marginText(p))
		}
		return strings.TrimSpace(strings.Join(lines, "\n"))
	}
	return spreadsheet.Margin{Left: text(n.Find("region-left")), Center: text(cmp.Or(n.Find("region-center"), n)), Right: text(n.Find("region-right"))}
}

func marginText(n *xmlpull.Node) string {
	if field := cmp.Or(fields[n.Local()], map[string]string{"sheet-name": "SHEET", "file-name": "FILE"}[n.Local()]); field != "" {
		return "{" + field + "}"
	} else if n.Local() == "s" {
		return " "
	}
	parts := []string{n.Data}
	for _, child := range n.Children {
		parts = append(parts, marginText(child))
	}
	return strings.Join(parts, "")
}
