package odf

import (
	"cmp"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/documents/textdoc"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// writer is a text document while it is read.
type writer struct {
	*file
	doc     *textdoc.Document
	base    xmlpull.Cascade
	above   string          // the latest text of the body
	masters []*xmlpull.Node // one for each section
	newPage bool            // a page break waits for the next paragraph
	changes map[string]*xmlpull.Node
	textdoc.Marks
}

func readDocument(in *reader.Input) (*textdoc.Document, error) {
	f, err := open(in)
	if err != nil {
		return nil, err
	}
	w := &writer{
		file: f, doc: &textdoc.Document{Styles: map[string]*textdoc.Style{}}, changes: map[string]*xmlpull.Node{},
		base: xmlpull.Cascade{f.get("paragraph", "")}, masters: []*xmlpull.Node{cmp.Or(f.get("master-page", "Standard"), f.master)},
	}
	f.content(func(p *xmlpull.Parser) {
		text := p.Tree()
		if tracked := text.Find("tracked-changes"); tracked != nil {
			w.doc.Tracking = tracked.Attr("track-changes") != "false"
		}
		for n := range text.Find("tracked-changes").All("changed-region") {
			w.changes[n.Attr("id")] = n.Find("")
		}
		body := flow{file: f, base: w.base, writer: w, top: true}
		body.blocks(text, item{})
		w.doc.Paragraphs = body.paragraphs
	})
	w.above = ""
	sections, byMaster := make([]*textdoc.Section, len(w.masters)), map[*xmlpull.Node]*textdoc.Section{}
	for i, master := range w.masters {
		if byMaster[master] == nil {
			byMaster[master] = w.section(master)
		}
		sections[i] = byMaster[master]
	}
	w.doc.SetSections(sections)
	w.doc.Title = f.part("meta.xml").Find("meta", "title").Text()
	return w.doc, f.err
}

func shown(n *xmlpull.Node) *xmlpull.Node {
	if n.Attr("display") == "false" {
		return nil
	}
	return n
}

func (w *writer) section(master *xmlpull.Node) *textdoc.Section {
	text := func(name string) richtext.Body { return w.body(shown(master.Find(name)), w.base, w) }
	s := &textdoc.Section{FirstHeader: text("header-first"), FirstFooter: text("footer-first")}
	if next := w.get("master-page", master.Attr("next-style-name")); next != nil && next != master { // a style for the first page
		s.FirstHeader, s.FirstFooter, master = text("header"), text("footer"), next
	}
	s.Header, s.Footer, s.EvenHeader, s.EvenFooter = text("header"), text("footer"), text("header-left"), text("footer-left")
	page, properties := w.pageOf(master)
	s.Page, s.Columns = page, max(properties.Find("columns").Int("column-count"), 1)
	return s
}

func (w *writer) addTable(table richtext.Table, position int) {
	w.doc.Tables = append(w.doc.Tables, &textdoc.Table{After: w.above, Table: table, Position: position})
}

// finish gives a paragraph what only those of a text document have.
func (w *writer) finish(p *richtext.Paragraph, n *xmlpull.Node, own xmlpull.Cascade, top bool) {
	w.Mark("\n")
	named := own
	if len(own) > 0 && own[0].Parent.Local() == "automatic-styles" {
		named = own[1:]
	}
	if p.Style = "Normal"; len(named) > 0 {
		p.Style = richtext.StyleName(cmp.Or(named[0].Attr("display-name"), named[0].Attr("name")))
	}
	if n.Local() == "h" {
		p.Heading = max(n.Int("outline-level"), 1)
	}
	if chain := slices.Concat(named, w.base); p.Text != "" && w.doc.Styles[p.Style] == nil {
		w.doc.Styles[p.Style] = &textdoc.Style{Look: w.look(chain), Layout: layout(chain)}
	}
	if !top {
		return
	}
	breaks := own.In("paragraph-properties")
	p.NewPage, w.newPage = w.newPage || breaks.Attr("break-before") == "page", breaks.Attr("break-after") == "page"
	if master := w.get("master-page", own.Attr("master-page-name")); master != nil && w.above == "" {
		w.masters[0] = master
	} else if master != nil {
		w.masters = append(w.masters, master)
	}
	if strings.TrimSpace(p.Text) != "" {
		w.above = p.Text
	}
}

// anchored reads what hangs on a place in the text, and reports whether n was such a thing.
func (w *writer) anchored(n *xmlpull.Node, before string) bool {
	switch name, change := n.Local(), w.changes[n.Attr("change-id")]; {
	case name == "annotation":
		comment := &textdoc.Comment{Text: strings.TrimSpace(w.plain(n)), Author: n.Find("creator").Text()}
		w.doc.Comments = append(w.doc.Comments, comment)
		if id := n.Attr("name"); id != "" {
			w.Start(id, func(text string) { comment.On = strings.TrimSpace(text) })
		}
	case name == "annotation-end" || name == "change-end":
		w.End(cmp.Or(n.Attr("name"), n.Attr("change-id")))
	case change.Local() == "deletion" || change.Local() == "insertion":
		delete(w.changes, n.Attr("change-id"))
		tracked := &textdoc.Change{Kind: "delete", Text: w.plain(change), Author: change.Find("change-info", "creator").Text()}
		if w.doc.Changes = append(w.doc.Changes, tracked); change.Local() == "insertion" {
			tracked.Kind = "insert"
			w.Start(n.Attr("change-id"), func(text string) { tracked.Text = text })
		}
	case name == "note":
		w.doc.Footnotes = append(w.doc.Footnotes, strings.TrimSpace(w.plain(n.Find("note-body"))))
	case name == "bookmark" || name == "bookmark-start":
		w.doc.AddBookmark(n.Attr("name"))
	case strings.HasPrefix(n.Name, "draw:"):
		w.drawn(n, before)
	default:
		return false
	}
	return true
}

func (w *writer) drawn(n *xmlpull.Node, before string) {
	if strings.TrimSpace(before) == "" {
		before = w.above
	}
	switch {
	case n.Local() == "g" || n.Local() == "a":
		for member := range n.All("") {
			w.drawn(member, before)
		}
	case n.Find("object") != nil:
		if chart := w.chart(n, false); chart != nil {
			w.doc.Charts = append(w.doc.Charts, chart)
		}
	case n.Find("image") != nil:
		w.doc.Pictures = append(w.doc.Pictures, &textdoc.Picture{After: before, Picture: w.picture(n), Inline: n.Attr("anchor-type") == "as-char"})
	default:
		if body := w.body(cmp.Or(n.Find("text-box"), n), w.base, w); len(body.Paragraphs) > 0 {
			w.doc.TextBoxes = append(w.doc.TextBoxes, &body)
		}
	}
}
