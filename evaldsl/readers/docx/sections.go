package docx

import (
	"cmp"
	"math"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/documents/textdoc"
	"deskstudio/evaldsl/formats/xmlpull"
)

func (f *file) readSections(nodes []*xmlpull.Node, evenPages bool) {
	f.above = ""
	targets := map[string]string{} // a section keeps the headers and footers of the one before
	bodies := map[string]richtext.Body{}
	margin := func(name string) richtext.Body {
		target := targets[name]
		if _, done := bodies[target]; !done {
			f.part = f.Part(target)
			bodies[target] = f.body(f.part.Root, nil)
		}
		return bodies[target]
	}
	var sections []*textdoc.Section
	for _, n := range nodes {
		for _, kind := range []string{"header", "footer"} {
			for reference := range n.All(kind + "Reference") {
				targets[reference.Attr("type")+" "+kind] = f.main.ByID(reference.Attr(":id")).Target
			}
		}
		s := &textdoc.Section{Columns: max(n.Find("cols").Int("num"), 1), Header: margin("default header"), Footer: margin("default footer")}
		if on(n.Find("titlePg")) {
			s.FirstHeader, s.FirstFooter = margin("first header"), margin("first footer")
		}
		if evenPages {
			s.EvenHeader, s.EvenFooter = margin("even header"), margin("even footer")
		}
		s.Page = page(n, targets["default header"] != "", targets["default footer"] != "")
		sections = append(sections, s)
	}
	f.doc.SetSections(sections)
}

func page(section *xmlpull.Node, header, footer bool) drawing.Page {
	size, margins := section.Find("pgSz"), section.Find("pgMar")
	margin := func(side, inner string, occupied bool) float64 {
		if occupied {
			side = inner
		}
		return twips(math.Abs(margins.Float(side)))
	}
	p := drawing.Page{
		Width: cmp.Or(twips(size.Float("w")), 612), Height: cmp.Or(twips(size.Float("h")), 792),
		MarginTop: margin("top", "header", header), MarginBottom: margin("bottom", "footer", footer),
		MarginLeft: twips(margins.Float("left")), MarginRight: twips(margins.Float("right")),
	}
	p.Orientation = drawing.Orientation(p.Width, p.Height)
	return p
}
