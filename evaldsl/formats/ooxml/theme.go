package ooxml

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/image/colornames"

	"deskstudio/evaldsl/formats/xmlpull"
)

// Theme resolves the colours, fonts and fills that a file names indirectly.
type Theme struct {
	Root *xmlpull.Node
	Map  *xmlpull.Node // says which of the theme's colours are text and background; may be nil
	Own  string        // what phClr stands for in one of the theme's styles
}

// Font resolves a name such as +mn-lt or majorHAnsi, and leaves a font's own as it is.
func (t Theme) Font(name string) string {
	fonts := t.Root.Find("themeElements", "fontScheme")
	switch {
	case strings.HasPrefix(name, "+mj"), strings.HasPrefix(name, "major"):
		return fonts.Find("majorFont", "latin").Attr("typeface")
	case strings.HasPrefix(name, "+mn"), strings.HasPrefix(name, "minor"):
		return fonts.Find("minorFont", "latin").Attr("typeface")
	}
	return name
}

// Hex gives six hexadecimal digits as #RRGGBB, and anything else as "".
func Hex(digits string) string {
	if len(digits) != 6 {
		return ""
	}
	return "#" + strings.ToUpper(digits)
}

// Scheme is one of the theme's colours.
func (t Theme) Scheme(name string) string {
	if name == "phClr" {
		return t.Own
	}
	name = cmp.Or(t.Map.Attr(name), strings.Replace(strings.Replace(name, "tx", "dk", 1), "bg", "lt", 1))
	n := t.Root.Find("themeElements", "clrScheme", name)
	return Hex(cmp.Or(n.Find("srgbClr").Attr("val"), n.Find("sysClr").Attr("lastClr")))
}

// Color is the colour that an element holds, as #RRGGBB, or "".
func (t Theme) Color(holder *xmlpull.Node) string {
	n := xmlpull.Cascade{holder}.Find("srgbClr", "schemeClr", "sysClr", "prstClr", "scrgbClr")
	var color string
	switch n.Local() {
	case "srgbClr":
		color = Hex(n.Attr("val"))
	case "schemeClr":
		color = t.Scheme(n.Attr("val"))
	case "sysClr":
		color = Hex(n.Attr("lastClr"))
	case "scrgbClr":
		color = spell(gamma(n.Float("r")/1e5), gamma(n.Float("g")/1e5), gamma(n.Float("b")/1e5))
	case "prstClr":
		name := strings.NewReplacer("dk", "dark", "lt", "light").Replace(n.Attr("val"))
		c := colornames.Map[strings.ToLower(name)]
		color = spell(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
	}
	if color == "" || n.Find("") == nil {
		return color
	}
	return adjust(color, n)
}

// The exponent between stored and linear light, as LibreOffice has it.
const exponent = 2.3

func gamma(linear float64) float64 { return math.Pow(clamp(linear), 1/exponent) }
func clamp(v float64) float64      { return min(max(v, 0), 1) }

func spell(r, g, b float64) string {
	return fmt.Sprintf("#%02X%02X%02X", uint8(math.Round(r*255)), uint8(math.Round(g*255)), uint8(math.Round(b*255)))
}

func adjust(color string, changes *xmlpull.Node) string {
	rgb, _ := strconv.ParseUint(color[1:], 16, 32)
	r, g, b := uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)
	h, s, l := excelize.RGBToHSL(r, g, b)
	for change := range changes.All("") {
		by := change.Float("val") / 1e5
		switch name := change.Local(); name {
		case "lumMod":
			l = clamp(l * by)
		case "lumOff":
			l = clamp(l + by)
		case "satMod":
			s = clamp(s * by)
		case "shade", "tint":
			mix := func(channel uint8) uint8 {
				linear := math.Pow(float64(channel)/255, exponent) * by
				if name == "tint" {
					linear += 1 - by
				}
				return uint8(math.Round(gamma(linear) * 255))
			}
			r, g, b = excelize.HSLToRGB(h, s, l)
			h, s, l = excelize.RGBToHSL(mix(r), mix(g), mix(b))
		}
	}
	r, g, b = excelize.HSLToRGB(h, s, l)
	return fmt.Sprintf("#%02X%02X%02X", r, g, b)
}

// FillOf is the element that says how something is filled, or nil.
func FillOf(properties xmlpull.Cascade) *xmlpull.Node {
	return properties.Find("solidFill", "noFill", "gradFill", "blipFill", "pattFill", "grpFill")
}

// Fill describes a fill: its colour, its kind, or "" for none.
func (t Theme) Fill(fill *xmlpull.Node) string {
	switch fill.Local() {
	case "solidFill":
		if fill.Find("", "alpha").Attr("val") != "0" {
			return t.Color(fill)
		}
	case "gradFill":
		return "gradient"
	case "blipFill":
		return "picture"
	case "pattFill":
		return "pattern"
	}
	return ""
}

// Paint is Fill for text and lines, where a gradient counts as its first colour.
func (t Theme) Paint(fill *xmlpull.Node) string {
	return t.Color(cmp.Or(fill.Find("gsLst", "gs"), fill.Find("fgClr"), fill))
}

// Style is the fill or line of the theme that a reference picks, and the theme in which to read it.
func (t Theme) Style(reference *xmlpull.Node) (*xmlpull.Node, Theme) {
	list, index := "fillStyleLst", reference.Int("idx")
	if reference.Local() == "lnRef" {
		list = "lnStyleLst"
	} else if index > 1000 {
		list, index = "bgFillStyleLst", index-1000
	}
	t.Own = t.Color(reference)
	for style := range t.Root.Find("themeElements", "fmtScheme", list).All("") {
		if index--; index == 0 {
			return style, t
		}
	}
	return nil, t
}
