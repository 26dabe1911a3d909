package odf

import (
	"cmp"
	"math"
	"strings"

	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

func (b *book) style(name string) *spreadsheet.Style {
	if name = cmp.Or(name, "Default"); b.get("table-cell", name) == nil {
		name = "Default"
	}
	if b.cellStyles[name] != nil {
		return b.cellStyles[name]
	}
	chain := b.whole("table-cell", name)
	look, cell, paragraph := b.look(chain), chain.In("table-cell-properties"), chain.In("paragraph-properties")
	side := func(name string) spreadsheet.Line { return border(cell.Attr("border-"+name, "border")) }
	protection := cell.Attr("cell-protect")
	s := &spreadsheet.Style{
		NumberFormat: spreadsheet.NumberFormat(b.numberFormat(chain.Attr("data-style-name"))),
		Font:         look.Font, FontSize: cmp.Or(look.FontSize, 10), Color: look.Color,
		Bold: look.Bold, Italic: look.Italic, Underline: look.Underline, Strike: look.Strike,
		Fill: color(cell.Attr("background-color")), Wrap: cell.Attr("wrap-option") == "wrap",
		Valign:   map[string]string{"top": "top", "middle": "center"}[cell.Attr("vertical-align")],
		Indent:   int(math.Round(points(paragraph.Attr("margin-left")) / 10)),
		Rotation: int(number(cell.Attr("rotation-angle"))), Unlocked: protection == "none" || protection == "formula-hidden",
		Border: spreadsheet.Borders{Top: side("top"), Bottom: side("bottom"), Left: side("left"), Right: side("right")},
	}
	if align := paragraph.Attr("text-align"); align != "" && cell.Attr("text-align-source") != "value-type" {
		s.Align = richtext.Alignment(align)
	}
	if s.Rotation > 180 {
		s.Rotation -= 360
	}
	b.cellStyles[name] = s
	return s
}

func border(text string) spreadsheet.Line {
	words := strings.Fields(text)
	if len(words) < 3 {
		return spreadsheet.Line{}
	}
	line := spreadsheet.Line{Style: words[1], Color: color(words[2])}
	switch width := points(words[0]); {
	case strings.HasPrefix(line.Style, "double"):
		line.Style = "double"
	case line.Style != "solid":
	case width < 0.4:
		line.Style = "hair"
	case width < 1.7:
		line.Style = "thin"
	case width < 2.4:
		line.Style = "medium"
	default:
		line.Style = "thick"
	}
	return line
}

// numberFormat writes out the code of a format, whose sections for positive and negative numbers are formats of their own.
func (s *styles) numberFormat(name string) string {
	var sections []string
	for n := range s.get("number", name).All("map") {
		if len(sections) < 3 {
			sections = append(sections, formatSection(s.get("number", n.Attr("apply-style-name"))))
		}
	}
	return strings.Join(append(sections, formatSection(s.get("number", name))), ";")
}

var formatLetters = map[string]string{"year": "yy", "month": "m", "day": "d", "hours": "h", "minutes": "m", "seconds": "s"}

func formatSection(format *xmlpull.Node) string {
	var code strings.Builder
	for n := range format.All("") {
		long := n.Attr("style") == "long"
		switch name := n.Local(); {
		case name == "number" && n.Attr("decimal-places") == "":
			code.WriteString("General")
		case name == "number":
			code.WriteString(digits(n))
		case name == "scientific-number":
			code.WriteString(digits(n) + "E+" + repeat("0", n.Int("min-exponent-digits")))
		case name == "fraction":
			code.WriteString("# " + repeat("?", n.Int("min-numerator-digits")) + "/" + repeat("?", n.Int("min-denominator-digits")))
		case name == "text" && format.Local() == "percentage-style" && strings.TrimSpace(n.Text()) == "%":
			code.WriteString(n.Text())
		case name == "text" || name == "currency-symbol":
			code.WriteString(`"` + n.Text() + `"`)
		case name == "text-properties" && color(n.Attr("color")) == "#FF0000":
			code.WriteString("[RED]")
		case name == "day-of-week" || n.Bool("textual"):
			code.WriteString(repeat(name[:1], map[bool]int{false: 3, true: 4}[long]))
		case formatLetters[name] != "":
			code.WriteString(repeat(formatLetters[name], map[bool]int{false: 1, true: 2}[long]))
		default:
			code.WriteString(map[string]string{"am-pm": "AM/PM", "text-content": "@"}[name])
		}
	}
	return code.String()
}

func repeat(text string, count int) string { return strings.Repeat(text, min(max(count, 0), 30)) }

func digits(n *xmlpull.Node) string {
	whole := cmp.Or(repeat("0", n.Int("min-integer-digits")), "#")
	if n.Bool("grouping") {
		whole = repeat("#", 4-len(whole)) + whole
		whole = whole[:len(whole)-3] + "," + whole[len(whole)-3:]
	}
	places := n.Int("decimal-places")
	if places <= 0 {
		return whole
	}
	fixed := places
	if n.Attr("min-decimal-places") != "" {
		fixed = n.Int("min-decimal-places")
	}
	return whole + "." + repeat("0", fixed) + repeat("#", places-fixed)
}
