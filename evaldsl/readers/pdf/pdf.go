// Package pdf reads the pages and text of a PDF. It imports facts, reader and drawing.
package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/ledongthuc/pdf"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
)

// Document is a PDF.
type Document struct {
	Pages []*Page      `expr:"pages" help:"The pages, from 0."`
	Title string       `expr:"title" fact:"incidental" help:"The title in the file's properties."`
	_     facts.Method `expr:"text" help:"The text of all pages, with one space wherever there are spaces or a line ends."`
}

// Page is one page.
type Page struct {
	Width       float64  `expr:"width" fact:"tol=1" help:"As shown, in points; A4 is 595.3 by 841.9."`
	Height      float64  `expr:"height" fact:"tol=1" help:"As shown, in points."`
	Orientation string   `expr:"orientation" help:"portrait or landscape."`
	Text        string   `expr:"text" help:"Its text from top to bottom, with one space wherever there are spaces or a line ends."`
	Images      int      `expr:"images" fact:"sparse" help:"How many bitmaps are drawn on it."`
	Lines       []string `expr:"lines" fact:"derived" help:"Its lines of text, from the top."`
}

// Text joins the pages.
func (d *Document) Text() string {
	var texts []string
	for _, page := range d.Pages {
		if page.Text != "" {
			texts = append(texts, page.Text)
		}
	}
	return strings.Join(texts, " ")
}

// Reader is pdf(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name:       "pdf",
		Format:     "a PDF",
		Extensions: []string{".pdf"},
		Detect:     func(in *reader.Input) bool { return bytes.HasPrefix(in.Head(), []byte("%PDF-")) },
		Help:       "A PDF: its pages, their sizes and their text.",
		Example:    `pdf("~/bees.pdf").pages[0].text contains "Spring"`,
	}, read)
}

func read(in *reader.Input) (doc *Document, err error) {
	data, err := in.Bytes()
	if err != nil {
		return nil, err
	}
	f := &file{data: data, ctx: in.Context, fonts: map[string]*font{}}
	defer func() { // the library reports damage by panicking
		if cause := recover(); f.limit != nil {
			doc, err = nil, f.limit
		} else if cause != nil {
			doc, err = nil, fmt.Errorf("is damaged: %.120s", fmt.Sprint(cause))
		}
	}()
	trailer, err := f.open()
	if err != nil {
		return nil, err
	}
	doc = &Document{Title: trailer.Key("Info").Key("Title").Text()}
	if f.pages(doc, trailer.Key("Root").Key("Pages"), map[string]pdf.Value{}, 0); len(doc.Pages) == 0 {
		return nil, errors.New("is damaged: it has no pages")
	}
	return doc, nil
}

// pages walks the tree of pages, whose leaves inherit from the nodes above them.
func (f *file) pages(doc *Document, node pdf.Value, above map[string]pdf.Value, depth int) {
	f.require(depth < maxDepth && len(doc.Pages) < maxPages, "has more than %d pages, or a circle among them", maxPages)
	own := map[string]pdf.Value{}
	for _, name := range []string{"MediaBox", "CropBox", "Rotate", "Resources"} {
		if own[name] = node.Key(name); own[name].IsNull() {
			own[name] = above[name]
		}
	}
	if kids := node.Key("Kids"); node.IsNull() || !kids.IsNull() {
		for i := range kids.Len() {
			f.pages(doc, kids.Index(i), own, depth+1)
		}
		return
	}
	box := own["CropBox"]
	if box.Len() < 4 {
		box = own["MediaBox"]
	}
	side := func(i int) float64 { return drawing.Round(math.Abs(box.Index(i+2).Float64() - box.Index(i).Float64())) }
	page, turns := &Page{Width: side(0), Height: side(1)}, own["Rotate"].Int64()/90
	if turns%2 != 0 {
		page.Width, page.Height = page.Height, page.Width
	}
	c := &canvas{file: f, page: page}
	sin, cos := math.Sincos(float64(turns) * math.Pi / 2)
	c.draw(node.Key("Contents"), own["Resources"], state{ctm: matrix{cos, -sin, sin, cos, 0, 0}, scale: 1}, 0)
	page.Lines = lines(c.pieces)
	page.Orientation, page.Text = drawing.Orientation(page.Width, page.Height), strings.Join(page.Lines, " ")
	doc.Pages = append(doc.Pages, page)
}
