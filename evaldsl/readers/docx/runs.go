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

const (
	maxOpen   = 64      // fields within fields
	maxChange = 1 << 13 // bytes of a tracked change, after which it counts as another
)

// line is one paragraph while its runs are read.
type line struct {
	*file
	p      *richtext.Paragraph
	top    bool
	base   xmlpull.Cascade
	text   richtext.Builder
	broken bool          // it ends in a page break
	within *xmlpull.Node // the tracked change that is being read
}

// field is a field that has begun and not ended.
type field struct {
	code          strings.Builder
	link          string
	shown, hidden bool // its code is complete; its stored value is left out
}

func (l *line) read(parent *xmlpull.Node, link string) {
	for n := range ooxml.Children(parent) {
		switch n.Local() {
		case "r":
			l.run(n, link)
		case "hyperlink":
			target := l.part.ByID(n.Attr(":id")).Target
			if anchor := n.Attr("anchor"); anchor != "" && anchor[0] != '_' {
				target += "#" + anchor
			}
			l.read(n, target)
		case "fldSimple":
			f := &field{}
			f.code.WriteString(n.Attr("instr"))
			if l.show(f, l.lookOf(n.Find("r"))); !f.hidden {
				l.read(n, cmp.Or(f.link, link))
			}
		case "ins", "moveTo", "del", "moveFrom":
			outer := l.within
			l.within = n
			l.read(n, link)
			l.within = outer
		case "bookmarkStart":
			l.doc.AddBookmark(n.Attr("name"))
		case "commentRangeStart":
			comment := l.comment(n.Attr("id"))
			l.Start(n.Attr("id"), func(text string) { comment.On = strings.TrimSpace(text) })
		case "commentRangeEnd":
			l.End(n.Attr("id"))
		case "sdt", "sdtContent", "smartTag", "customXml", "oMath", "oMathPara":
			l.read(n, link)
		}
	}
}

func (l *line) lookOf(run *xmlpull.Node) richtext.Look {
	own := run.Find("rPr")
	return l.look(slices.Concat(xmlpull.Cascade{own}, l.chain(own.Find("rStyle").Attr("val")).In("rPr"), l.base))
}

var characters = map[string]string{"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}

func (l *line) run(run *xmlpull.Node, link string) {
	look := l.lookOf(run)
	look.Link = link
	for n := range ooxml.Children(run) {
		switch name := n.Local(); {
		case name == "t" || name == "delText":
			l.add(n.Text(), look)
		case name == "br" && n.Attr("type") == "page":
			l.broken, l.newPage = true, l.top
		case characters[name] != "":
			l.add(characters[name], look)
		case name == "fldChar":
			l.fieldMark(n.Attr("fldCharType"), look)
		case name == "instrText" && len(l.fields) > 0:
			l.fields[len(l.fields)-1].code.WriteString(n.Text())
		case l.deleted():
		case name == "footnoteReference" || name == "endnoteReference":
			l.doc.Footnotes = append(l.doc.Footnotes, l.notes[strings.TrimSuffix(name, "Reference")+n.Attr("id")])
		case name == "commentReference":
			l.comment(n.Attr("id"))
		case name == "drawing" || name == "pict":
			l.drawing(n, n.Find(""))
		}
	}
}

func (l *line) deleted() bool { return l.within.Local() == "del" || l.within.Local() == "moveFrom" }

func (l *line) add(text string, look richtext.Look) {
	if text == "" {
		return
	}
	for _, f := range l.fields {
		if f.hidden || !f.shown {
			return
		}
		look.Link = cmp.Or(f.link, look.Link)
	}
	if l.track(text); l.deleted() {
		return
	}
	if l.broken && l.text.Len() == 0 {
		l.p.NewPage, l.broken, l.newPage = true, false, false
	}
	l.text.Add(text, look)
	l.Mark(text)
}

// track adds text to the latest tracked change, or starts another.
func (l *line) track(text string) {
	if l.within == nil {
		l.change = nil
		return
	}
	kind := "insert"
	if l.deleted() {
		kind = "delete"
	}
	if c := l.change; c == nil || c.Kind != kind || c.Author != l.within.Attr("author") || len(c.Text) > maxChange {
		l.change = &textdoc.Change{Kind: kind, Author: l.within.Attr("author")}
		l.doc.Changes = append(l.doc.Changes, l.change)
	}
	l.change.Text += text
}

func (l *line) fieldMark(kind string, look richtext.Look) {
	switch last := len(l.fields) - 1; {
	case kind == "begin" && last < maxOpen:
		l.fields = append(l.fields, &field{})
	case kind != "begin" && last >= 0:
		if l.show(l.fields[last], look); kind == "end" {
			l.fields = l.fields[:last]
		}
	}
}

func (l *line) show(f *field, look richtext.Look) {
	words := strings.Fields(f.code.String())
	if !f.shown && len(words) > 0 && !l.deleted() {
		if name := strings.ToUpper(words[0]); name != "HYPERLINK" {
			f.hidden = l.text.Field(name, look)
		} else if len(words) > 1 && words[1][0] != '\\' {
			f.link = strings.Trim(words[1], `"`)
		}
	}
	f.shown = true
}
