package docx

import (
	"cmp"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/textdoc"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

func (f *file) readNotes() {
	for _, kind := range []string{"footnote", "endnote", "comment"} {
		for n := range f.Optional(f.main.First(kind + "s")).Root.All(kind) {
			aside := &file{Package: f.Package, sheet: f.sheet, part: &ooxml.Part{}, doc: &textdoc.Document{Styles: map[string]*textdoc.Style{}}, comments: map[string]*textdoc.Comment{}}
			body := aside.body(n, nil)
			f.notes[kind+n.Attr("id")], f.authors[kind+n.Attr("id")] = strings.TrimSpace(body.Text()), n.Attr("author")
		}
	}
}

func (f *file) comment(id string) *textdoc.Comment {
	if f.comments[id] == nil {
		f.comments[id] = &textdoc.Comment{Text: f.notes["comment"+id], Author: f.authors["comment"+id]}
		f.doc.Comments = append(f.doc.Comments, f.comments[id])
	}
	return f.comments[id]
}

// drawing reads the pictures, charts and text boxes below n. The frame says where they are and how large.
func (l *line) drawing(n, frame *xmlpull.Node) {
	for child := range ooxml.Children(n) {
		switch child.Local() {
		case "pic":
			size := cmp.Or(child.Find("spPr", "xfrm", "ext"), frame.Find("extent"))
			after := l.above
			if sofar := l.text.String(); l.top && strings.TrimSpace(sofar) != "" {
				after = sofar
			}
			l.doc.Pictures = append(l.doc.Pictures, &textdoc.Picture{After: after, Inline: frame.Local() == "inline", Picture: drawing.Picture{
				Image: l.Image(l.part, child.Find("blipFill", "blip")), Description: frame.Find("docPr").Attr("descr"),
				Width: ooxml.Points(size.Float("cx")), Height: ooxml.Points(size.Float("cy")),
			}})
		case "chart":
			l.doc.Charts = append(l.doc.Charts, l.theme.Chart(l.Part(l.part.ByID(child.Attr(":id")).Target).Root, false))
		case "txbxContent":
			if body := l.body(child, nil); len(body.Paragraphs) > 0 {
				l.doc.TextBoxes = append(l.doc.TextBoxes, &body)
			}
		default:
			l.drawing(child, frame)
		}
	}
}
