package xlsx

import (
	"cmp"
	"fmt"
	"slices"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

// style is the cell format with the index. Apps show a cell whose index is wrong in the default one.
func (b *book) style(index int) *spreadsheet.Style { return cmp.Or(item(b.styles, index), b.styles[0]) }

func item[T any](list []T, index int) (found T) {
	if index >= 0 && index < len(list) {
		return list[index]
	}
	return found
}

func (b *book) readStyles() {
	root := b.pack.Optional(b.relations.First("styles")).Root
	b.theme.Root = b.pack.Optional(b.relations.First("theme")).Root
	colors := newPalette(b.theme, root)
	b.colors, b.differential = colors, slices.Collect(root.Find("dxfs").All("dxf"))
	formats := map[int]string{}
	for n := range root.Find("numFmts").All("numFmt") {
		formats[n.Int("numFmtId")] = spreadsheet.NumberFormat(n.Attr("formatCode"))
	}
	fonts := slices.Collect(root.Find("fonts").All("font"))
	fills := slices.Collect(root.Find("fills").All("fill"))
	borders := slices.Collect(root.Find("borders").All("border"))
	xfs := slices.Collect(root.Find("cellXfs").All("xf"))
	if len(xfs) == 0 {
		xfs = append(xfs, nil)
	}
	for _, xf := range xfs {
		s := &spreadsheet.Style{
			NumberFormat: cmp.Or(formats[xf.Int("numFmtId")], builtinFormat(xf.Int("numFmtId"))),
			Fill:         colors.fill(item(fills, xf.Int("fillId"))),
			Border:       colors.borders(item(borders, xf.Int("borderId"))),
			Unlocked:     xf.Find("protection").Attr("locked") != "" && !xf.Find("protection").Bool("locked"),
			Date1904:     b.date1904,
		}
		setFont(s, item(fonts, xf.Int("fontId")), colors)
		setAlignment(s, xf.Find("alignment"))
		b.styles = append(b.styles, s)
	}
}

func setFont(s *spreadsheet.Style, font *xmlpull.Node, colors palette) {
	on := func(name string) bool {
		n := font.Find(name)
		return n != nil && !slices.Contains([]string{"0", "false", "none"}, n.Attr("val"))
	}
	s.Font, s.FontSize = font.Find("name").Attr("val"), font.Find("sz").Float("val")
	s.Bold, s.Italic, s.Underline, s.Strike = on("b"), on("i"), on("u"), on("strike")
	s.Color = colors.of(font.Find("color"), black)
}

func setAlignment(s *spreadsheet.Style, n *xmlpull.Node) {
	if align := n.Attr("horizontal"); align != "general" {
		s.Align = align
	}
	if valign := n.Attr("vertical"); valign != "bottom" {
		s.Valign = valign
	}
	s.Wrap, s.Indent, s.Rotation = n.Bool("wrapText"), n.Int("indent"), n.Int("textRotation")
	if s.Rotation > 90 && s.Rotation <= 180 {
		s.Rotation = 90 - s.Rotation
	}
}

func (p palette) fill(n *xmlpull.Node) string {
	if stop := n.Find("gradientFill", "stop"); stop != nil {
		return p.of(stop.Find("color"), white)
	}
	pattern := n.Find("patternFill")
	if kind := pattern.Attr("patternType"); kind == "" || kind == "none" {
		return ""
	}
	return p.of(pattern.Find("fgColor"), black)
}

func (p palette) borders(n *xmlpull.Node) spreadsheet.Borders {
	line := func(side *xmlpull.Node) spreadsheet.Line {
		if style := side.Attr("style"); style != "" && style != "none" {
			return spreadsheet.Line{Style: style, Color: p.of(side.Find("color"), black)}
		}
		return spreadsheet.Line{}
	}
	return spreadsheet.Borders{
		Top: line(n.Find("top")), Bottom: line(n.Find("bottom")),
		Left: line(cmp.Or(n.Find("left"), n.Find("start"))), Right: line(cmp.Or(n.Find("right"), n.Find("end"))),
	}
}

// builtinFormat is the code of a format that files name by number. Those that depend on the locale are spelt as
// LibreOffice writes them out in US English, so that saving a file there does not change them.
func builtinFormat(id int) string {
	if code, ok := builtinFormats[id]; ok {
		return code
	}
	return fmt.Sprintf("built-in %d", id)
}

var builtinFormats = map[int]string{
	0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: "$#,##0_);($#,##0)", 6: "$#,##0_);[RED]($#,##0)", 7: "$#,##0.00_);($#,##0.00)", 8: "$#,##0.00_);[RED]($#,##0.00)",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm",
	37: "#,##0_);(#,##0)", 38: "#,##0_);[RED](#,##0)", 39: "#,##0.00_);(#,##0.00)", 40: "#,##0.00_);[RED](#,##0.00)",
	41: `_(* #,##0_);_(* (#,##0);_(* -_);_(@_)`, 42: `_($* #,##0_);_($* (#,##0);_($* -_);_(@_)`,
	43: `_(* #,##0.00_);_(* (#,##0.00);_(* -??_);_(@_)`, 44: `_($* #,##0.00_);_($* (#,##0.00);_($* -??_);_(@_)`,
	45: "mm:ss", 46: "[H]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
}
