package pptx

import (
	"cmp"

	"deskstudio/evaldsl/documents/slides"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

func (p *page) shapes(parent *xmlpull.Node, at placement) []*slides.Shape {
	var shapes []*slides.Shape
	for n := range ooxml.Children(parent) {
		names := n.Find("", "cNvPr")
		if names == nil {
			continue
		}
		s := &slides.Shape{Name: names.Attr("name")}
		lineage, text := p.lineage(n)
		transform := cmp.Or(n.Find("xfrm"), n.Find("grpSpPr", "xfrm"), lineage.In("spPr").Find("xfrm"))
		at.place(s, transform)
		switch n.Local() {
		case "grpSp":
			inner := at.inside(transform)
			inner.fill = p.fill(xmlpull.Cascade{n.Find("grpSpPr")}, nil, at)
			s.Kind, s.Shapes = "group", p.shapes(n, inner)
		case "pic":
			image := p.Image(p.slide, n.Find("blipFill", "blip"))
			s.Kind, s.Image, s.Description = "picture", &image, names.Attr("descr")
			s.Geometry = geometry(lineage.In("spPr"))
			p.outline(s, lineage)
		case "graphicFrame":
			p.frame(s, n.Find("graphic", "graphicData"))
		default:
			if s.Body = p.text(n.Find("txBody"), text); len(s.Paragraphs) == 0 && placeholder(n) != nil {
				continue
			}
			p.drawn(s, lineage, at)
		}
		shapes = append(shapes, s)
	}
	return shapes
}

func (p *page) drawn(s *slides.Shape, lineage xmlpull.Cascade, at placement) {
	n, properties := lineage[0], lineage.In("spPr")
	switch holder, outline := placeholder(n), geometry(properties); {
	case holder != nil:
		s.Kind = role(holder)
	case n.Local() == "cxnSp" || outline == "line" || outline == "straightConnector1":
		s.Kind = "line"
	default:
		s.Kind, s.Geometry = "shape", outline
	}
	if p.outline(s, lineage); s.Kind != "line" {
		s.Fill = p.fill(properties, lineage.In("style").Find("fillRef"), at)
	}
	if s.Fill == "picture" && s.Kind == "shape" { // how LibreOffice saves a picture that is cut to a shape
		image := p.Image(p.slide, ooxml.FillOf(properties).Find("blip"))
		s.Kind, s.Image, s.Fill = "picture", &image, ""
	}
	body := lineage.In("txBody", "bodyPr")
	s.GrowsDown = body.Find("spAutoFit", "noAutofit", "normAutofit").Local() == "spAutoFit"
	s.GrowsAcross = s.GrowsDown && body.Attr("wrap") == "none"
}

func (p *page) fill(properties xmlpull.Cascade, reference *xmlpull.Node, at placement) string {
	fill, theme := ooxml.FillOf(properties), p.theme
	if fill == nil {
		fill, theme = theme.Style(reference)
	} else if fill.Local() == "grpFill" {
		return at.fill
	}
	return theme.Fill(fill)
}

func (p *page) outline(s *slides.Shape, lineage xmlpull.Cascade) {
	style, theme := p.theme.Style(lineage.In("style").Find("lnRef"))
	lines := append(lineage.In("spPr", "ln"), style)
	if s.Line = theme.Paint(ooxml.FillOf(lines)); s.Line != "" {
		s.LineWidth = cmp.Or(ooxml.Points(lines.Float("w")), slides.Hairline)
	}
}

func (p *page) frame(s *slides.Shape, data *xmlpull.Node) {
	switch {
	case data.Find("tbl") != nil:
		s.Kind, s.Table = "table", p.table(data.Find("tbl"))
		var width float64
		for column := range data.Find("tbl", "tblGrid").All("gridCol") {
			width += column.Float("w")
		}
		s.Width = ooxml.Points(width)
	case data.Find("chart") != nil:
		s.Kind, s.Chart = "chart", p.theme.Chart(p.Part(p.slide.ByID(data.Find("chart").Attr(":id")).Target).Root, false)
	default:
		s.Kind = "object"
	}
}

func geometry(properties xmlpull.Cascade) string {
	n := properties.Find("prstGeom", "custGeom")
	if n.Local() == "custGeom" {
		return "custom"
	}
	return cmp.Or(n.Attr("prst"), "rect")
}
