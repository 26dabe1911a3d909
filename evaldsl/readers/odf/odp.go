package odf

import (
	"cmp"
	"math"
	"strings"
	"time"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/documents/slides"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

func readDeck(in *reader.Input) (*slides.Deck, error) {
	f, err := open(in)
	if err != nil {
		return nil, err
	}
	page, _ := f.pageOf(f.master)
	deck := &slides.Deck{Width: page.Width, Height: page.Height, Orientation: page.Orientation}
	f.content(func(p *xmlpull.Parser) {
		for depth := p.Depth(); p.Child(depth) && f.err == nil; {
			if string(p.Name()) == "page" {
				deck.Slides = append(deck.Slides, f.slide(p.Tree()))
				p.Forget()
			}
		}
	})
	return deck, f.err
}

// transitions gives PowerPoint's names for those of SMIL.
var transitions = map[string]string{
	"barWipe": "wipe", "pushWipe": "push", "slideWipe": "cover", "barnDoorWipe": "split", "pinWheelWipe": "wheel", "fanWipe": "wedge",
	"blindsWipe": "blinds", "checkerBoardWipe": "checker", "randomBarWipe": "randomBar", "ellipseWipe": "circle", "irisWipe": "zoom",
}

func (f *file) slide(n *xmlpull.Node) *slides.Slide {
	master := f.get("master-page", n.Attr("master-page-name"))
	own := f.chain("drawing-page", n.Attr("style-name")).In("drawing-page-properties")
	inherited := append(own, f.chain("drawing-page", master.Attr("style-name")).In("drawing-page-properties")...) //nolint:gocritic // own is not added to again
	advance, _ := time.ParseDuration(strings.ToLower(strings.TrimPrefix(own.Attr("duration"), "PT")))
	slide := &slides.Slide{
		Hidden: own.Attr("visibility") == "hidden", Background: cmp.Or(fill(inherited), "#FFFFFF"), Advance: advance.Seconds(),
		Transition: cmp.Or(transitions[own.Attr("smil:type")], own.Attr("smil:type")),
		Layout:     cmp.Or(master.Attr("display-name"), master.Attr("name")), Shapes: f.shapes(n),
	}
	for frame := range n.Find("notes").All("frame") {
		if frame.Attr("class") == "notes" {
			slide.Notes = strings.TrimSpace(f.plain(frame.Find("text-box")))
		}
	}
	return slide.Finish()
}

var (
	roles      = map[string]string{"title": "title", "subtitle": "body", "outline": "body", "footer": "footer", "date-time": "date", "page-number": "number"}
	geometries = map[string]string{
		"rect": "rect", "frame": "rect", "rectangle": "rect", "circle": "ellipse", "ellipse": "ellipse", "round-rectangle": "roundRect",
		"isosceles-triangle": "triangle", "diamond": "diamond", "right-arrow": "rightArrow", "star5": "star5", "ooxml-non-primitive": "custom",
	}
)

func (f *file) shapes(parent *xmlpull.Node) []*slides.Shape {
	var shapes []*slides.Shape
	for n := range parent.All("") {
		if !strings.HasPrefix(n.Name, "draw:") || n.Bool("placeholder") {
			continue
		}
		s := &slides.Shape{Name: n.Attr("name")}
		style := append(f.chain("presentation", n.Attr("presentation:style-name")), f.whole("graphic", n.Attr("draw:style-name"))...)
		switch place(s, n); {
		case n.Local() == "g" || n.Local() == "a":
			s.Kind, s.Shapes = "group", f.shapes(n)
		case n.Find("table") != nil:
			table := f.table(n.Find("table"), style, nil)
			s.Kind, s.Table = "table", &table
		case n.Find("object") != nil:
			if s.Kind, s.Chart = "chart", f.chart(n, false); s.Chart == nil {
				s.Kind = "object"
			}
		default:
			if f.drawn(s, n, style); len(s.Paragraphs) == 0 && roles[n.Attr("class")] != "" {
				continue
			}
		}
		shapes = append(shapes, s)
	}
	return shapes
}

func (f *file) drawn(s *slides.Shape, n *xmlpull.Node, style xmlpull.Cascade) {
	look := style.In("graphic-properties")
	if look.Attr("stroke") != "none" {
		if s.Line = color(look.Attr("stroke-color")); s.Line != "" {
			s.LineWidth = cmp.Or(points(look.Attr("stroke-width")), slides.Hairline)
		}
	}
	kind := cmp.Or(n.Find("enhanced-geometry").Attr("type"), n.Local())
	preset, isPreset := strings.CutPrefix(kind, "ooxml-")
	if !isPreset {
		preset = "custom"
	}
	s.Kind, s.Geometry, s.Fill = "shape", cmp.Or(geometries[kind], preset), fill(look)
	switch picture := n.Find("image"); {
	case picture != nil || s.Fill == "picture":
		image := f.image(cmp.Or(picture, f.get("fill-image", look.Attr("fill-image-name"))))
		s.Kind, s.Image, s.Fill, s.Description = "picture", &image, "", n.Find("desc").Text()
	case n.Attr("x1") != "" || preset == "line" || preset == "straightConnector1":
		s.Kind, s.Geometry, s.Fill = "line", "", ""
	case roles[n.Attr("class")] != "":
		s.Kind, s.Geometry = roles[n.Attr("class")], ""
	}
	text := flow{file: f, base: style}
	for _, parent := range style {
		if name, ok := strings.CutSuffix(parent.Attr("name"), "-outline1"); ok {
			text.outline = name + "-outline"
		}
	}
	text.blocks(cmp.Or(n.Find("text-box"), n), item{style: look.Find("list-style")})
	s.Body = richtext.NewBody(text.paragraphs)
	s.GrowsDown, s.GrowsAcross = look.Attr("auto-grow-height") == "true", look.Attr("auto-grow-width") == "true"
}

func place(s *slides.Shape, n *xmlpull.Node) {
	at := func(name string) float64 { return points(n.Attr(name)) }
	s.X, s.Y, s.Width, s.Height = at("x"), at("y"), at("width"), at("height")
	if n.Attr("x1") != "" {
		s.X, s.Y = min(at("x1"), at("x2")), min(at("y1"), at("y2"))
		s.Width, s.Height = drawing.Round(math.Abs(at("x2")-at("x1"))), drawing.Round(math.Abs(at("y2")-at("y1")))
	}
	// A turned shape is drawn at the origin, turned anticlockwise about that, and then moved.
	var angle float64
	words := strings.Fields(strings.NewReplacer("(", " ", ")", " ", ",", " ").Replace(n.Attr("transform")))
	for i, word := range words {
		if word == "rotate" && i+1 < len(words) {
			angle = -number(words[i+1])
		} else if word == "translate" && i+2 < len(words) {
			sin, cos := math.Sincos(angle)
			x, y := s.Width/2, s.Height/2
			s.X, s.Y = drawing.Round(points(words[i+1])+x*cos-y*sin-x), drawing.Round(points(words[i+2])+x*sin+y*cos-y)
		}
	}
	s.Rotation = drawing.Round(math.Mod(angle*180/math.Pi+720, 360))
}
