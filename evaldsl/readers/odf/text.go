package odf

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/formats/xmlpull"
)

// maxPadding bounds the bytes that one file gives by count or by reference, outside its cells: spaces and the values of charts.
const maxPadding = 8 << 20

var errTooLarge = errors.New("repeats its content past the limit of 8 MB")

// flow collects the paragraphs of a body, a shape, a cell or a header.
type flow struct {
	*file
	base       xmlpull.Cascade // what its text inherits, below its own styles
	outline    string          // the name of a slide's outline styles, without their level
	writer     *writer         // nil outside a text document
	top        bool            // it is a text document's body
	paragraphs []*richtext.Paragraph
}

// item is where a paragraph stands in a list.
type item struct {
	style *xmlpull.Node
	depth int  // from 1
	first bool // it is the one with the bullet
}

func (f *file) body(n *xmlpull.Node, base xmlpull.Cascade, w *writer) richtext.Body {
	inner := flow{file: f, base: base, writer: w}
	inner.blocks(n, item{})
	return richtext.NewBody(inner.paragraphs)
}

func (f *file) plain(n *xmlpull.Node) string {
	if p := n.Find(""); p.Local() == "p" && len(n.Children) == 1 && len(p.Children) == 1 && p.Children[0].Name == "" {
		return p.Text() // as nearly every cell is
	}
	body := f.body(n, nil, nil)
	return body.Text()
}

func (f *flow) blocks(parent *xmlpull.Node, at item) {
	for n := range parent.All("") {
		switch n.Local() {
		case "p", "h":
			f.paragraph(n, at)
			at.first = false
		case "list":
			style := cmp.Or(f.get("list-style", n.Attr("style-name")), at.style)
			for entry := range n.All("") {
				f.blocks(entry, item{style, at.depth + 1, entry.Local() == "list-item"})
			}
		case "table":
			if table := f.table(n, f.base, f.writer); f.top {
				f.writer.addTable(table, len(f.paragraphs))
			} else {
				f.paragraphs = append(f.paragraphs, table.Paragraphs()...)
			}
		case "section", "index-body", "index-title", "table-of-content", "alphabetical-index", "illustration-index", "bibliography":
			f.blocks(n, at)
		case "frame", "custom-shape", "g":
			if f.writer != nil {
				f.writer.anchored(n, "")
			}
		}
	}
}

var numberings = map[string]string{"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}

func (f *flow) paragraph(n *xmlpull.Node, at item) {
	own, base := f.chain("paragraph", n.Attr("style-name")), f.base
	if f.outline != "" && at.depth > 1 && at.depth < 10 {
		base = append(f.chain("presentation", f.outline+string(rune('0'+at.depth))), base...)
	}
	chain := slices.Concat(own, base)
	p := &richtext.Paragraph{Look: f.look(chain), Layout: layout(chain)}
	for level := range at.style.All("") {
		if level.Int("level") != at.depth || !at.first {
			continue
		}
		if p.List = "bullet"; level.Local() == "list-level-style-number" {
			p.List = numberings[level.Attr("num-format")]
		}
		if p.List != "" {
			p.Level = at.depth - 1
		}
		old := level.Find("list-level-properties") // slides still place a label in the older way
		if place := old.Find("list-level-label-alignment"); place == nil {
			label := points(old.Attr("min-label-width"))
			p.Indent, p.FirstIndent = drawing.Round(points(old.Attr("space-before"))+label), -label
		} else if own.In("paragraph-properties").Attr("margin-left") == "" {
			p.Indent, p.FirstIndent = points(place.Attr("margin-left")), points(place.Attr("text-indent"))
		}
	}
	var text richtext.Builder
	f.inline(n, &text, chain, "")
	text.Into(p)
	if f.writer != nil {
		f.writer.finish(p, n, own, f.top)
	}
	f.paragraphs = append(f.paragraphs, p)
}

var fields = map[string]string{"page-number": "PAGE", "page-count": "NUMPAGES", "date": "DATE", "date-time": "DATE", "time": "TIME"}

func (f *flow) inline(parent *xmlpull.Node, text *richtext.Builder, chain xmlpull.Cascade, link string) {
	look := f.look(chain)
	look.Link = link
	add := func(s string) {
		if text.Add(s, look); f.writer != nil {
			f.writer.Mark(s)
		}
	}
	for _, n := range parent.Children {
		switch name := n.Local(); {
		case name == "":
			add(n.Data)
		case name == "s":
			count := min(max(n.Int("c"), 1), maxPadding)
			if f.padding += count; f.padding > maxPadding {
				f.fail(errTooLarge)
				return
			}
			add(strings.Repeat(" ", count))
		case name == "tab":
			add("\t")
		case name == "line-break":
			add("\n")
		case fields[name] != "" && !n.Bool("fixed"):
			text.Field(fields[name], look)
		case f.writer != nil && f.writer.anchored(n, text.String()):
		case name == "a":
			f.inline(n, text, append(f.chain("text", n.Attr("style-name")), chain...), n.Attr("href"))
		case strings.HasPrefix(n.Name, "text:") && name != "note":
			f.inline(n, text, append(f.chain("text", n.Attr("style-name")), chain...), link)
		}
	}
}

func (f *file) table(n *xmlpull.Node, base xmlpull.Cascade, w *writer) richtext.Table {
	var table richtext.Table
	for part := range n.All("") {
		if part.Local() != "table-row" {
			table.Rows = append(table.Rows, f.table(part, base, w).Rows...)
			continue
		}
		row := &richtext.Row{}
		for cell := range part.All("table-cell") {
			name := cmp.Or(cell.Attr("style-name"), part.Attr("default-cell-style-name"))
			style := append(f.chain("table-cell", name), f.chain("graphic", name)...)
			row.Cells = append(row.Cells, &richtext.Cell{
				Body:       f.body(cell, append(style, base...), w),
				Fill:       cmp.Or(color(style.In("table-cell-properties").Attr("background-color")), fill(style.In("graphic-properties"))),
				ColumnSpan: richtext.Span(cell.Int("number-columns-spanned")), RowSpan: richtext.Span(cell.Int("number-rows-spanned")),
			})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
