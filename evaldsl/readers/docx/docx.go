// Package docx reads Office Open XML text documents into the text document.
// It imports reader, the documents and the plumbing under formats.
package docx

import (
	"deskstudio/evaldsl/documents/textdoc"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/opc"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// Reader is docx(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name:       "docx",
		Format:     "a docx document",
		Extensions: []string{".docx", ".docm", ".dotx"},
		Detect:     opc.MainIs("word"),
		Help:       "A text document: its paragraphs with their effective formatting, tables, pictures, headers, comments and tracked changes.",
		Example:    `all(docx("~/report.docx").headings, .bold and .font_size > 11)`,
	}, read)
}

// file is one document while it is read.
type file struct {
	*ooxml.Package
	*sheet
	textdoc.Marks
	doc        *textdoc.Document
	main, part *ooxml.Part // part is the one that is being read
	sections   []*xmlpull.Node
	above      string // the latest text of the body
	newPage    bool   // a page break waits for the next paragraph
	fields     []*field
	notes      map[string]string // the text of footnotes, endnotes and comments, by kind and id
	authors    map[string]string
	comments   map[string]*textdoc.Comment
	change     *textdoc.Change // the one that the latest text belongs to
}

func read(in *reader.Input) (*textdoc.Document, error) {
	pack, main, err := ooxml.Open(in)
	if err != nil {
		return nil, err
	}
	f := &file{
		Package: pack, main: main, part: main, sheet: readSheet(pack, main),
		doc:   &textdoc.Document{Styles: map[string]*textdoc.Style{}},
		notes: map[string]string{}, authors: map[string]string{}, comments: map[string]*textdoc.Comment{},
	}
	f.readNotes()
	body := flow{top: true}
	f.blocks(main.Root.Find("body"), &body)
	f.doc.Paragraphs = body.paragraphs
	settings := f.Optional(main.First("settings")).Root
	f.doc.Tracking = on(settings.Find("trackRevisions"))
	f.readSections(append(f.sections, main.Root.Find("body", "sectPr")), on(settings.Find("evenAndOddHeaders")))
	f.doc.Title = f.Optional(f.Links("").First("core-properties")).Root.Find("title").Text()
	return f.doc, f.Err
}

// on reads a switch, which is on when it is there with no value.
func on(n *xmlpull.Node) bool {
	value, given := n.Lookup("val")
	return n != nil && (!given || xmlpull.True(value))
}
