package odf

import (
	"cmp"
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/formats/xmlpull"
)

// maxInherited bounds a chain of styles, which may be a circle.
const maxInherited = 16

// styles is all that a file defines by name: styles by family, and fonts, lists, pages and number formats by element.
type styles struct {
	named  map[[2]string]*xmlpull.Node
	master *xmlpull.Node // the first master page
}

func newStyles() *styles { return &styles{named: map[[2]string]*xmlpull.Node{}} }

func (s *styles) add(group *xmlpull.Node) {
	for n := range group.All("") {
		kind := cmp.Or(n.Attr("family"), n.Local())
		if strings.HasPrefix(n.Name, "number:") {
			kind = "number"
		} else if kind == "master-page" {
			s.master = cmp.Or(s.master, n)
		}
		s.named[[2]string{kind, n.Attr("name")}] = n
	}
}

func (s *styles) get(kind, name string) *xmlpull.Node { return s.named[[2]string{kind, name}] }

// chain is a style and its parents, without the family's default, which is get(family, "").
func (s *styles) chain(family, name string) xmlpull.Cascade {
	var chain xmlpull.Cascade
	for name != "" && s.get(family, name) != nil && len(chain) < maxInherited {
		chain = append(chain, s.get(family, name))
		name = s.get(family, name).Attr("parent-style-name")
	}
	return chain
}

func (s *styles) whole(family, name string) xmlpull.Cascade {
	return append(s.chain(family, name), s.get(family, ""))
}

var units = map[string]float64{"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "px": 0.75}

func points(length string) float64 {
	at := max(len(length)-2, 0)
	return drawing.Round(number(length[:at]) * units[length[at:]])
}

// number reads the number that text starts with, before a unit.
func number(text string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimRight(text, "%deg"), 64)
	return n
}

func color(text string) string {
	if len(text) != 7 || text[0] != '#' {
		return ""
	}
	return strings.ToUpper(text)
}

func set(value string) bool { return value != "" && value != "none" && value != "normal" }

func (s *styles) look(chain xmlpull.Cascade) richtext.Look {
	c := chain.In("text-properties")
	weight, font := c.Attr("font-weight"), c.Attr("font-name", "font-family")
	look := richtext.Look{
		Font: strings.Trim(cmp.Or(s.get("font-face", font).Attr("font-family"), font), `'"`),
		Bold: weight == "bold" || number(weight) >= 600, Italic: set(c.Attr("font-style")),
		Underline: set(c.Attr("text-underline-style")), Strike: set(c.Attr("text-line-through-style")),
		Caps:  c.Attr("text-transform") == "uppercase" || set(c.Attr("font-variant")),
		Color: cmp.Or(color(c.Attr("use-window-font-color", "fo:color")), "#000000"), Highlight: color(c.Attr("background-color")),
	}
	if c.Attr("use-window-font-color", "fo:color") == "false" {
		look.Color = cmp.Or(color(c.Attr("fo:color")), look.Color)
	}
	scale := 1.0
	for _, n := range c {
		if size := n.Attr("font-size"); strings.HasSuffix(size, "%") {
			scale *= number(size) / 100
		} else if size != "" {
			look.FontSize = drawing.Round(points(size) * scale)
			break
		}
	}
	if rise, _, _ := strings.Cut(c.Attr("text-position"), " "); rise == "super" || number(rise) > 0 {
		look.Script = "superscript"
	} else if rise == "sub" || number(rise) < 0 {
		look.Script = "subscript"
	}
	return look
}

func layout(chain xmlpull.Cascade) richtext.Layout {
	c := chain.In("paragraph-properties")
	height := c.Attr("line-height", "line-height-at-least")
	l := richtext.Layout{
		Align: richtext.Alignment(c.Attr("text-align")), Fill: color(c.Attr("background-color")), LineHeight: points(height),
		SpaceBefore: points(c.Attr("margin-top")), SpaceAfter: points(c.Attr("margin-bottom")),
		Indent: points(c.Attr("margin-left")), RightIndent: points(c.Attr("margin-right")), FirstIndent: points(c.Attr("text-indent")),
	}
	if l.LineHeight == 0 {
		l.LineSpacing = cmp.Or(drawing.Round(number(height)/100), 1)
	}
	return l
}

// pageOf is the set-up of a master page.
func (s *styles) pageOf(master *xmlpull.Node) (drawing.Page, *xmlpull.Node) {
	n := s.get("page-layout", master.Attr("page-layout-name")).Find("page-layout-properties")
	margin := func(side string) float64 { return points(cmp.Or(n.Attr("margin-"+side), n.Attr("margin"), "2cm")) }
	p := drawing.Page{
		Width: points(n.Attr("page-width")), Height: points(n.Attr("page-height")),
		MarginTop: margin("top"), MarginBottom: margin("bottom"), MarginLeft: margin("left"), MarginRight: margin("right"),
	}
	p.Orientation = drawing.Orientation(p.Width, p.Height)
	return p, n
}

// fill describes how a shape, a slide or a cell of a slide's table is filled.
func fill(c xmlpull.Cascade) string {
	if c.Attr("draw:opacity") == "0%" {
		return ""
	}
	switch c.Attr("draw:fill") {
	case "none":
		return ""
	case "gradient":
		return "gradient"
	case "bitmap":
		return "picture"
	case "hatch":
		return "pattern"
	}
	return color(c.Attr("fill-color"))
}
