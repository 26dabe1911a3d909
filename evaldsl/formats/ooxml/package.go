// Package ooxml reads what xlsx, docx and pptx files have in common: parts, themes, charts and pictures.
// It imports reader, opc, xmlpull and the documents.
package ooxml

import (
	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/formats/opc"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// Package is an open Office file. It keeps the first fault that it meets, after which every part is empty,
// so a reader checks Err once, at the end.
type Package struct {
	*opc.Archive
	Err error

	in     *reader.Input
	shared map[string]*Part
	images map[string]drawing.Image
}

// Part is an XML part with its links. One that is not there has a nil Root.
type Part struct {
	Root *xmlpull.Node
	opc.Relations
}

// Open opens the file, and reads its main part.
func Open(in *reader.Input) (*Package, *Part, error) {
	archive, err := opc.Open(in)
	if err != nil {
		return nil, nil, err
	}
	name, err := archive.Main()
	if err == nil && name == "" {
		_, err = archive.Read("that _rels/.rels should name")
	}
	p := &Package{Archive: archive, Err: err, in: in, shared: map[string]*Part{}, images: map[string]drawing.Image{}}
	main := p.Part(name)
	return p, main, p.Err
}

// Fail keeps err, unless there is a fault already.
func (p *Package) Fail(err error) {
	if p.Err == nil {
		p.Err = err
	}
}

// Links reads the links of a part that is streamed.
func (p *Package) Links(name string) opc.Relations {
	links, err := p.Relations(name)
	p.Fail(err)
	return links
}

// Part reads a part, or gives an empty one for "".
func (p *Package) Part(name string) *Part {
	if p.Fail(p.in.Context.Err()); name == "" || p.Err != nil {
		return &Part{}
	}
	root, err := p.Tree(name)
	p.Fail(err)
	return &Part{root, p.Links(name)}
}

// Optional is Part for one that apps do without when it is missing.
func (p *Package) Optional(name string) *Part {
	if !p.Has(name) {
		return &Part{}
	}
	return p.Part(name)
}

// Shared is Optional for a part that many others use. It is read once.
func (p *Package) Shared(name string) *Part {
	if p.shared[name] == nil {
		p.shared[name] = p.Optional(name)
	}
	return p.shared[name]
}

// Image describes the file that a blip element embeds.
func (p *Package) Image(from *Part, blip *xmlpull.Node) drawing.Image {
	link := from.ByID(blip.Attr(":embed"))
	image, known := p.images[link.Target]
	if !known && !link.External && p.Has(link.Target) && p.Err == nil {
		file, err := p.Read(link.Target)
		p.Fail(err)
		image = drawing.NewImage(file)
		p.images[link.Target] = image
	}
	return image
}

// Points converts the unit of drawings, the EMU.
func Points(emu float64) float64 { return drawing.Round(emu / 12700) }
