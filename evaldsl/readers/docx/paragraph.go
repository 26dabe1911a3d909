package docx

import (
	"cmp"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/documents/textdoc"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// flow collects the paragraphs of the body, a cell, a header or a text box.
type flow struct {
	top        bool            // it is the body
	table      xmlpull.Cascade // the parts of a table's style that apply
	paragraphs []*richtext.Paragraph
}

func (f *file) blocks(parent *xmlpull.Node, into *flow) {
	for n := range ooxml.Children(parent) {
		switch n.Local() {
		case "p":
			f.paragraph(n, into)
		case "tbl":
			if table := f.table(n); into.top {
				f.doc.Tables = append(f.doc.Tables, &textdoc.Table{After: f.above, Table: table, Position: len(into.paragraphs)})
			} else {
				into.paragraphs = append(into.paragraphs, table.Paragraphs()...)
			}
		case "bookmarkStart":
			f.doc.AddBookmark(n.Attr("name"))
		case "sdt", "sdtContent", "customXml", "ins":
			f.blocks(n, into)
		}
	}
}

func (f *file) body(parent *xmlpull.Node, table xmlpull.Cascade) richtext.Body {
	inner := flow{table: table}
	f.blocks(parent, &inner)
	return richtext.NewBody(inner.paragraphs)
}

func (f *file) paragraph(n *xmlpull.Node, into *flow) {
	own := n.Find("pPr")
	styles := f.chain(own.Find("pStyle").Attr("val"))
	if len(styles) == 0 {
		styles = f.chain(f.normal)
	}
	p := &richtext.Paragraph{Style: cmp.Or(richtext.StyleName(styles.Find("name").Attr("val")), "Normal")}
	styled, defaults := styles.In("pPr"), f.defaults.Find("pPrDefault", "pPr")
	numbering := append(xmlpull.Cascade{own}, styled...).In("numPr")
	depth := numbering.Find("ilvl").Int("val")
	level := f.level(numbering.Find("numId").Attr("val"), depth)
	if format := level.Find("numFmt").Attr("val"); format != "" && format != "none" {
		p.List, p.Level = format, depth
	}
	// A list's indents beat those of the style only where the paragraph itself names the list.
	all := slices.Concat(xmlpull.Cascade{own}, styled, xmlpull.Cascade{level.Find("pPr")}, into.table.In("pPr"), xmlpull.Cascade{defaults})
	if own.Find("numPr") != nil {
		all = slices.Insert(all, 1, level.Find("pPr"))
	}
	p.Layout, p.Heading = layout(all), heading(p.Style, all)

	runDefaults := f.defaults.Find("rPrDefault", "rPr")
	l := &line{file: f, p: p, top: into.top, base: slices.Concat(styles.In("rPr"), into.table.In("rPr"), xmlpull.Cascade{runDefaults})}
	if p.Look, p.NewPage = f.look(l.base), on(all.Find("pageBreakBefore")); into.top && f.newPage {
		p.NewPage, f.newPage = true, false
	}
	l.read(n, "")
	l.text.Into(p)
	f.Mark("\n")

	section := own.Find("sectPr")
	if section != nil && into.top {
		f.sections = append(f.sections, section)
	}
	switch {
	case p.Text != "" && f.doc.Styles[p.Style] == nil:
		f.doc.Styles[p.Style] = &textdoc.Style{Look: f.look(append(styles.In("rPr"), runDefaults)), Layout: layout(append(styled, defaults))}
	case p.Text == "" && (section != nil || own.Find("rPr", "del") != nil || l.broken && into.top):
		f.newPage = f.newPage || p.NewPage
		return // it only carries a break, or has been deleted
	}
	if into.top && strings.TrimSpace(p.Text) != "" {
		f.above = p.Text
	}
	into.paragraphs = append(into.paragraphs, p)
}
