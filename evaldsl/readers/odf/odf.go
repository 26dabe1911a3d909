// Package odf reads OpenDocument files, LibreOffice's own, into the spreadsheet, text and slides documents.
// It imports facts, reader, the documents and the plumbing under formats.
package odf

import (
	"bytes"
	"errors"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/formats/opc"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// Spreadsheet is ods(path).
func Spreadsheet() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "ods", Format: "an ods workbook", Extensions: []string{".ods", ".ots"}, Detect: is("spreadsheet"),
		Help:    "A workbook in LibreOffice's own format, with the same fields as xlsx.",
		Example: `len(ods("~/hives.ods").sheets["Pivot"].pivots) == 1`,
	}, readWorkbook)
}

// Text is odt(path).
func Text() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "odt", Format: "an odt document", Extensions: []string{".odt", ".ott"}, Detect: is("text"),
		Help:    "A text document in LibreOffice's own format, with the same fields as docx.",
		Example: `all(odt("~/report.odt").headings, .bold)`,
	}, readDocument)
}

// Presentation is odp(path).
func Presentation() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "odp", Format: "an odp presentation", Extensions: []string{".odp", ".otp"}, Detect: is("presentation"),
		Help:    "A presentation in LibreOffice's own format, with the same fields as pptx.",
		Example: `odp("~/talk.odp").slides[0].notes != ""`,
	}, readDeck)
}

// is goes by the archive's first part, which is stored unpacked so that it can be found there.
func is(kind string) func(*reader.Input) bool {
	return func(in *reader.Input) bool {
		head := in.Head()
		return bytes.HasPrefix(head, []byte("PK")) && bytes.Contains(head, []byte("application/vnd.oasis.opendocument."+kind))
	}
}

// file is an open package. It keeps the first fault that it meets, after which every part is empty.
type file struct {
	*styles
	archive *opc.Archive
	images  map[string]drawing.Image
	padding int // towards maxPadding
	err     error
}

func open(in *reader.Input) (*file, error) {
	archive, err := opc.Open(in)
	if err != nil {
		return nil, err
	}
	f := &file{archive: archive, styles: newStyles(), images: map[string]drawing.Image{}}
	for entry := range f.part("META-INF/manifest.xml").All("file-entry") {
		if entry.Find("encryption-data") != nil {
			return nil, errors.New("has a password")
		}
	}
	for n := range f.part("styles.xml").All("") {
		f.add(n)
	}
	return f, f.err
}

func (f *file) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// part is nil for one that is not there.
func (f *file) part(name string) *xmlpull.Node {
	if f.err != nil || !f.archive.Has(name) {
		return nil
	}
	root, err := f.archive.Tree(name)
	f.fail(err)
	return root
}

// content takes in the content's own styles, and hands read the parser at the element inside the body.
func (f *file) content(read func(*xmlpull.Parser)) {
	f.fail(f.archive.Stream("content.xml", func(p *xmlpull.Parser) {
		for p.Child(1) {
			if string(p.Name()) != "body" {
				f.add(p.Tree())
			} else if p.Child(2) {
				read(p)
			}
		}
	}))
}

func target(n *xmlpull.Node) string {
	return strings.TrimSuffix(strings.TrimPrefix(n.Attr("href"), "./"), "/")
}

func (f *file) image(n *xmlpull.Node) drawing.Image {
	name := target(n)
	image, known := f.images[name]
	if !known && f.archive.Has(name) && f.err == nil {
		data, err := f.archive.Read(name)
		f.fail(err)
		image = drawing.NewImage(data)
		f.images[name] = image
	}
	return image
}

func (f *file) picture(frame *xmlpull.Node) drawing.Picture {
	return drawing.Picture{
		Image: f.image(frame.Find("image")), Description: frame.Find("desc").Text(),
		Width: points(frame.Attr("width")), Height: points(frame.Attr("height")),
	}
}
