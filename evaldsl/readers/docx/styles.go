package docx

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"sync"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// maxInherited bounds a chain of styles, which may be a circle.
const maxInherited = 16

// sheet is a document's styles and lists.
type sheet struct {
	theme ooxml.Theme
	*styleList
	lists func() map[string]xmlpull.Cascade // by id: the list, then its definition
}

func readSheet(pack *ooxml.Package, main *ooxml.Part) *sheet {
	return &sheet{
		theme:     ooxml.Theme{Root: pack.Optional(main.First("theme")).Root},
		styleList: readStyleList(pack, main.First("styles")),
		lists:     sync.OnceValue(func() map[string]xmlpull.Cascade { return readLists(pack.Optional(main.First("numbering")).Root) }),
	}
}

func readLists(numbering *xmlpull.Node) map[string]xmlpull.Cascade {
	lists, definitions := map[string]xmlpull.Cascade{}, map[string]*xmlpull.Node{}
	for n := range numbering.All("abstractNum") {
		definitions[n.Attr("abstractNumId")] = n
	}
	for n := range numbering.All("num") {
		lists[n.Attr("numId")] = xmlpull.Cascade{n, definitions[n.Find("abstractNumId").Attr("val")]}
	}
	return lists
}

// chain is a style and those that it is based on.
func (s *sheet) chain(id string) xmlpull.Cascade {
	var chain xmlpull.Cascade
	for n := s.style(id); n != nil && len(chain) < maxInherited; n = s.style(n.Find("basedOn").Attr("val")) {
		chain = append(chain, n)
	}
	return chain
}

// level is the definition of one level of a list.
func (s *sheet) level(id string, depth int) *xmlpull.Node {
	if id == "" || id == "0" {
		return nil
	}
	for _, list := range s.lists()[id] {
		for n := range list.All("") {
			if level := cmp.Or(n.Find("lvl"), n); level.Local() == "lvl" && level.Int("ilvl") == depth {
				return level
			}
		}
	}
	return nil
}

var highlights = map[string]string{
	"yellow": "#FFFF00", "green": "#00FF00", "cyan": "#00FFFF", "magenta": "#FF00FF", "blue": "#0000FF", "red": "#FF0000",
	"darkBlue": "#000080", "darkCyan": "#008080", "darkGreen": "#008000", "darkMagenta": "#800080", "darkRed": "#800000",
	"darkYellow": "#808000", "darkGray": "#808080", "lightGray": "#C0C0C0", "black": "#000000", "white": "#FFFFFF",
}

func (s *sheet) look(c xmlpull.Cascade) richtext.Look {
	underline := c.Find("u")
	look := richtext.Look{
		Font:     s.theme.Font(c.In("rFonts").Attr("asciiTheme", "ascii")),
		FontSize: cmp.Or(c.Find("sz").Float("val")/2, 10),
		Bold:     on(c.Find("b")), Italic: on(c.Find("i")), Underline: underline != nil && underline.Attr("val") != "none",
		Strike: on(c.Find("strike")) || on(c.Find("dstrike")), Caps: on(c.Find("caps")) || on(c.Find("smallCaps")),
		Color:     cmp.Or(ooxml.Hex(c.Find("color").Attr("val")), "#000000"),
		Highlight: cmp.Or(highlights[c.Find("highlight").Attr("val")], shading(c)),
	}
	if look.Font = cmp.Or(look.Font, "Times New Roman"); c.Find("vertAlign").Attr("val") != "baseline" {
		look.Script = c.Find("vertAlign").Attr("val")
	}
	return look
}

func shading(c xmlpull.Cascade) string { return ooxml.Hex(c.Find("shd").Attr("fill")) }

func twips(length float64) float64 { return drawing.Round(length / 20) }

func layout(c xmlpull.Cascade) richtext.Layout {
	spacing, indent := c.In("spacing"), c.In("ind")
	l := richtext.Layout{
		Align: richtext.Alignment(c.Find("jc").Attr("val")), Fill: shading(c),
		SpaceBefore: twips(spacing.Float("before")), SpaceAfter: twips(spacing.Float("after")),
		Indent: twips(indent.Float("left", "start")), RightIndent: twips(indent.Float("right", "end")),
	}
	for _, n := range indent {
		if n.Attr("hanging") != "" || n.Attr("firstLine") != "" {
			l.FirstIndent = twips(cmp.Or(-n.Float("hanging"), n.Float("firstLine")))
			break
		}
	}
	if rule := spacing.Attr("lineRule"); rule == "exact" || rule == "atLeast" {
		l.LineHeight = twips(math.Abs(spacing.Float("line")))
	}
	if l.LineHeight == 0 {
		l.LineSpacing = cmp.Or(drawing.Round(spacing.Float("line")/240), 1)
	}
	return l
}

func heading(style string, c xmlpull.Cascade) int {
	if n := c.Find("outlineLvl"); n != nil {
		return (max(n.Int("val"), 0) + 1) % 10 // 9 is body text
	}
	if digit, ok := strings.CutPrefix(style, "Heading "); ok {
		level, _ := strconv.Atoi(digit)
		return level
	}
	return 0
}
