package pptx

import (
	"cmp"
	"slices"
	"sync"

	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// defaultStyleID is PowerPoint's first choice of table style, which files name without defining it.
const defaultStyleID = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"

var defaultStyle = sync.OnceValue(func() *xmlpull.Node {
	part := func(name, bold, text, tint string) string {
		return `<` + name + `><tcTxStyle b="` + bold + `"><schemeClr val="` + text + `"/></tcTxStyle>` +
			`<tcStyle><fill><solidFill><schemeClr val="accent1"><tint val="` + tint + `000"/></schemeClr></solidFill></fill></tcStyle></` + name + `>`
	}
	style := part("wholeTbl", "off", "dk1", "20") + part("band1H", "off", "dk1", "40") + part("band1V", "off", "dk1", "40")
	for _, edge := range []string{"firstRow", "lastRow", "firstCol", "lastCol"} {
		style += part(edge, "on", "lt1", "100")
	}
	root, _ := xmlpull.Parse([]byte("<tblStyle>" + style + "</tblStyle>")) // it is well formed
	return root
})

func (p *page) tableStyle(properties *xmlpull.Node) *xmlpull.Node {
	id := properties.Find("tableStyleId").Text()
	for style := range p.Shared(p.main.First("tableStyles")).Root.All("tblStyle") {
		if style.Attr("styleId") == id {
			return style
		}
	}
	if id == defaultStyleID {
		return defaultStyle()
	}
	return properties.Find("tableStyle")
}

func (p *page) table(n *xmlpull.Node) *richtext.Table {
	table, properties := &richtext.Table{}, n.Find("tblPr")
	style, rows := p.tableStyle(properties), slices.Collect(n.All("tr"))
	for y, tr := range rows {
		row, cells := &richtext.Row{}, slices.Collect(tr.All("tc"))
		for x, tc := range cells {
			if tc.Bool("hMerge") || tc.Bool("vMerge") {
				continue
			}
			parts := regions(style, properties, x, y, len(cells), len(rows))
			text := parts.In("tcTxStyle")
			row.Cells = append(row.Cells, &richtext.Cell{
				Body: p.text(tc.Find("txBody"), inherited{
					font: parts.Find("tcTxStyle"), bold: xmlpull.True(text.Attr("b")),
					lists: xmlpull.Cascade{p.master.Root.Find("txStyles", "otherStyle"), p.main.Root.Find("defaultTextStyle")},
				}),
				Fill:       p.theme.Fill(cmp.Or(ooxml.FillOf(xmlpull.Cascade{tc.Find("tcPr")}), ooxml.FillOf(parts.In("tcStyle", "fill")))),
				ColumnSpan: richtext.Span(tc.Int("gridSpan")), RowSpan: richtext.Span(tc.Int("rowSpan")),
			})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// regions is the parts of a table's style that reach a cell.
func regions(style, switches *xmlpull.Node, x, y, columns, rows int) xmlpull.Cascade {
	var parts xmlpull.Cascade
	add := func(flag, name string, applies bool) {
		if applies && switches.Bool(flag) {
			parts = append(parts, style.Find(name))
		}
	}
	add("firstRow", "firstRow", y == 0)
	add("lastRow", "lastRow", y == rows-1)
	add("firstCol", "firstCol", x == 0)
	add("lastCol", "lastCol", x == columns-1)
	if len(parts) == 0 {
		oddRow, oddColumn := (y%2 == 0) != switches.Bool("firstRow"), (x%2 == 0) != switches.Bool("firstCol")
		add("bandRow", "band1H", oddRow)
		add("bandRow", "band2H", !oddRow)
		add("bandCol", "band1V", oddColumn)
		add("bandCol", "band2V", !oddColumn)
	}
	return append(parts, style.Find("wholeTbl"))
}
