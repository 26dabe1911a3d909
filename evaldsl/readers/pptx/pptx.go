// Package pptx reads Office Open XML presentations into the slides document.
// It imports reader, the documents and the plumbing under formats.
package pptx

import (
	"cmp"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/slides"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/opc"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// Reader is pptx(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name:       "pptx",
		Format:     "a pptx presentation",
		Extensions: []string{".pptx", ".pptm", ".potx", ".ppsx"},
		Detect:     opc.MainIs("ppt"),
		Help:       "A presentation: its slides, shapes, text with inherited formatting, tables, pictures, notes, backgrounds and transitions.",
		Example:    `pptx("~/talk.pptx").slides[0].title == "Bees" and pptx("~/talk.pptx").slides[0].transition == "fade"`,
	}, read)
}

// page is one slide while it is read, with all that it inherits from.
type page struct {
	*ooxml.Package
	main, slide, layout, master *ooxml.Part
	theme                       ooxml.Theme
}

func read(in *reader.Input) (*slides.Deck, error) {
	pack, main, err := ooxml.Open(in)
	if err != nil {
		return nil, err
	}
	size := main.Root.Find("sldSz")
	deck := &slides.Deck{Width: ooxml.Points(size.Float("cx")), Height: ooxml.Points(size.Float("cy"))}
	deck.Orientation = drawing.Orientation(deck.Width, deck.Height)
	for n := range main.Root.Find("sldIdLst").All("sldId") {
		p := &page{Package: pack, main: main, slide: pack.Part(cmp.Or(main.ByID(n.Attr(":id")).Target, "of a slide"))}
		p.layout = pack.Shared(p.slide.First("slideLayout"))
		p.master = pack.Shared(p.layout.First("slideMaster"))
		p.theme = ooxml.Theme{
			Root: pack.Shared(p.master.First("theme")).Root,
			Map:  cmp.Or(p.slide.Root.Find("clrMapOvr", "overrideClrMapping"), p.layout.Root.Find("clrMapOvr", "overrideClrMapping"), p.master.Root.Find("clrMap")),
		}
		if deck.Slides = append(deck.Slides, p.read()); pack.Err != nil {
			return nil, pack.Err
		}
	}
	return deck, nil
}

func (p *page) read() *slides.Slide {
	root := p.slide.Root
	slide := &slides.Slide{
		Hidden: root.Attr("show") != "" && !root.Bool("show"), Background: p.background(), Notes: p.notes(),
		Layout: p.layout.Root.Find("cSld").Attr("name"),
		Shapes: p.shapes(root.Find("cSld", "spTree"), onSlide()),
	}
	for n := range ooxml.Children(root) {
		if n.Local() == "transition" {
			slide.Transition, slide.Advance = transition(n), n.Float("advTm")/1000
		}
	}
	return slide.Finish()
}

func transition(n *xmlpull.Node) string {
	for effect := range n.All("") {
		if name := effect.Local(); name != "sndAc" && name != "extLst" {
			return cmp.Or(effect.Attr("prst"), name)
		}
	}
	return ""
}

func (p *page) background() string {
	n := xmlpull.Cascade{p.slide.Root, p.layout.Root, p.master.Root}.In("cSld").Find("bg")
	fill, theme := ooxml.FillOf(xmlpull.Cascade{n.Find("bgPr")}), p.theme
	if reference := n.Find("bgRef"); reference != nil {
		fill, theme = theme.Style(reference)
	}
	return cmp.Or(theme.Fill(fill), theme.Own, "#FFFFFF")
}

func (p *page) notes() string {
	for n := range p.Optional(p.slide.First("notesSlide")).Root.Find("cSld", "spTree").All("sp") {
		if holder := placeholder(n); holder != nil && role(holder) == "body" {
			body := p.text(n.Find("txBody"), inherited{})
			return strings.TrimSpace(body.Text())
		}
	}
	return ""
}
