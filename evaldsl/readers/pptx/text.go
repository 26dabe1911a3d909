package pptx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// inherited is where text gets the formatting that it does not set.
type inherited struct {
	font  *xmlpull.Node   // of the shape's or the table's style, which beats the lists
	bold  bool            // by the table's style
	lists xmlpull.Cascade // of styles, each with an element for each level
}

func (p *page) text(body *xmlpull.Node, from inherited) richtext.Body {
	var paragraphs []*richtext.Paragraph
	for n := range body.All("p") {
		paragraphs = append(paragraphs, p.paragraph(n, body.Find("lstStyle"), from))
	}
	return richtext.NewBody(paragraphs)
}

func (p *page) paragraph(n, ownList *xmlpull.Node, from inherited) *richtext.Paragraph {
	depth := n.Find("pPr").Int("lvl")
	level := "lvl" + strconv.Itoa(depth+1) + "pPr"
	near, far := xmlpull.Cascade{n.Find("pPr"), ownList.Find(level)}, from.lists.In(level)
	nearRun, farRun := near[1:].In("defRPr"), far.In("defRPr")
	lookOf := func(own *xmlpull.Node) richtext.Look {
		return p.look(append(xmlpull.Cascade{own}, nearRun...), farRun, from)
	}

	paragraph := &richtext.Paragraph{Look: lookOf(n.Find("endParaRPr"))}
	var text richtext.Builder
	for run := range n.All("") {
		switch name, kind := run.Local(), run.Attr("type"); {
		case name == "br":
			text.Add("\n", richtext.Look{})
		case name == "fld" && kind == "slidenum":
			text.Field("PAGE", lookOf(run.Find("rPr")))
		case name == "fld" && strings.HasPrefix(kind, "datetime"):
			text.Field("DATE", lookOf(run.Find("rPr")))
		case name == "r" || name == "fld":
			text.Add(run.Find("t").Text(), lookOf(run.Find("rPr")))
		}
	}
	all, size := slices.Concat(near, far), text.Into(paragraph).FontSize
	for _, run := range paragraph.Spans {
		size = max(size, run.FontSize)
	}
	paragraph.List, paragraph.Layout = list(all.Find("buNone", "buChar", "buAutoNum", "buBlip")), layout(all, size)
	if paragraph.List != "" {
		paragraph.Level = depth
	}
	return paragraph
}

func list(bullet *xmlpull.Node) string {
	switch kind := bullet.Attr("type"); {
	case bullet == nil || bullet.Local() == "buNone":
		return ""
	case bullet.Local() != "buAutoNum":
		return "bullet"
	case len(kind) > 7:
		return cmp.Or(map[string]string{"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman"}[kind[:7]], "decimal")
	}
	return "decimal"
}

func layout(c xmlpull.Cascade, fontSize float64) richtext.Layout {
	space := func(name string) float64 {
		n := c.Find(name)
		return drawing.Round(n.Find("spcPts").Float("val")/100 + n.Find("spcPct").Float("val")/1e5*fontSize)
	}
	l := richtext.Layout{
		Align: richtext.Alignment(c.Attr("algn")), SpaceBefore: space("spcBef"), SpaceAfter: space("spcAft"),
		Indent: ooxml.Points(c.Float("marL")), FirstIndent: ooxml.Points(c.Float("indent")),
		LineHeight: drawing.Round(c.Find("lnSpc").Find("spcPts").Float("val") / 100),
	}
	if l.LineHeight == 0 {
		l.LineSpacing = cmp.Or(drawing.Round(c.Find("lnSpc").Find("spcPct").Float("val")/1e5), 1)
	}
	return l
}

func (p *page) look(near, far xmlpull.Cascade, from inherited) richtext.Look {
	all := slices.Concat(near, far)
	set := func(name, off string) bool { return cmp.Or(all.Attr(name), off) != off }
	look := richtext.Look{
		Font:     p.theme.Font(cmp.Or(near.Find("latin").Attr("typeface"), strings.TrimPrefix(from.font.Attr("idx"), "none"), far.Find("latin").Attr("typeface"), "+mn")),
		FontSize: cmp.Or(all.Float("sz")/100, 18),
		Bold:     xmlpull.True(all.Attr("b")) || from.bold && near.Attr("b") == "", Italic: xmlpull.True(all.Attr("i")),
		Underline: set("u", "none"), Strike: set("strike", "noStrike"), Caps: set("cap", "none"),
		Color:     cmp.Or(p.theme.Paint(ooxml.FillOf(near)), p.theme.Color(from.font), p.theme.Paint(ooxml.FillOf(far)), p.theme.Scheme("tx1"), "#000000"),
		Highlight: p.theme.Color(all.Find("highlight")),
	}
	if rise := all.Float("baseline"); rise > 0 {
		look.Script = "superscript"
	} else if rise < 0 {
		look.Script = "subscript"
	}
	if link := p.slide.ByID(near.Find("hlinkClick").Attr(":id")); link.External {
		look.Link, look.Underline, look.Color = link.Target, true, cmp.Or(p.theme.Scheme("hlink"), look.Color)
	}
	return look
}
