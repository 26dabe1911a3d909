package docx

import (
	"slices"
	"strconv"

	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/formats/xmlpull"
)

// members lists the rows or cells of a table, also those inside content controls.
func members(parent *xmlpull.Node, name string) []*xmlpull.Node {
	var found []*xmlpull.Node
	for n := range parent.All("") {
		if n.Local() == name && n.Find("trPr", "del") == nil {
			found = append(found, n)
		} else if n.Local() == "sdt" {
			found = append(found, members(n.Find("sdtContent"), name)...)
		}
	}
	return found
}

func (f *file) table(n *xmlpull.Node) richtext.Table {
	var table richtext.Table
	styles, look := f.chain(n.Find("tblPr", "tblStyle").Attr("val")), n.Find("tblPr", "tblLook")
	rows, above := members(n, "tr"), map[int]*richtext.Cell{}
	for y, tr := range rows {
		row, column := &richtext.Row{}, tr.Find("trPr", "gridBefore").Int("val")
		cells := members(tr, "tc")
		for x, tc := range cells {
			own := tc.Find("tcPr")
			span, merge := own.Find("gridSpan").Int("val"), own.Find("vMerge")
			if top := above[column]; merge != nil && merge.Attr("val") != "restart" && top != nil {
				top.RowSpan = max(top.RowSpan, 1) + 1
			} else {
				style := applying(styles, regions(look, x, y, len(cells), len(rows)))
				cell := &richtext.Cell{Body: f.body(tc, style), Fill: shading(append(xmlpull.Cascade{own}, style.In("tcPr")...)), ColumnSpan: richtext.Span(span)}
				row.Cells, above[column] = append(row.Cells, cell), cell
			}
			column += max(span, 1)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// regions names the parts of a table's style that reach a cell, the strongest first.
func regions(look *xmlpull.Node, x, y, columns, rows int) []string {
	bits, _ := strconv.ParseUint(look.Attr("val"), 16, 16)
	set := func(name string, bit uint64) bool { return look.Bool(name) || bits&bit != 0 }
	var names []string
	add := func(name string, applies bool) {
		if applies {
			names = append(names, name)
		}
	}
	firstRow, firstColumn := set("firstRow", 0x20), set("firstColumn", 0x80)
	add("firstRow", firstRow && y == 0)
	add("lastRow", set("lastRow", 0x40) && y == rows-1)
	banded := len(names) == 0
	add("firstCol", firstColumn && x == 0)
	add("lastCol", set("lastColumn", 0x100) && x == columns-1)
	band := func(i int, headed bool) string {
		if (i%2 == 0) == headed {
			return "band2"
		}
		return "band1"
	}
	add(band(y, firstRow)+"Horz", banded && !set("noHBand", 0x200))
	add(band(x, firstColumn)+"Vert", !slices.Contains(names, "firstCol") && !set("noVBand", 0x400))
	return names
}

func applying(styles xmlpull.Cascade, regions []string) xmlpull.Cascade {
	var parts xmlpull.Cascade
	for _, region := range regions {
		for _, style := range styles {
			for part := range style.All("tblStylePr") {
				if part.Attr("type") == region {
					parts = append(parts, part)
				}
			}
		}
	}
	return append(parts, styles...)
}
