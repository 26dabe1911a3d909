package pptx

import (
	"cmp"

	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// placeholder is the element that makes a shape one, or nil.
func placeholder(shape *xmlpull.Node) *xmlpull.Node { return shape.Find("", "nvPr", "ph") }

var roles = map[string]string{"title": "title", "ctrTitle": "title", "ftr": "footer", "dt": "date", "sldNum": "number", "hdr": "header", "sldImg": "slide"}

func role(holder *xmlpull.Node) string { return cmp.Or(roles[holder.Attr("type")], "body") }

// counterpart is the shape of a layout or master that a placeholder inherits from.
func counterpart(holder *xmlpull.Node, in *ooxml.Part, byIndex bool) *xmlpull.Node {
	var best *xmlpull.Node
	bestScore := 0
	for shape := range in.Root.Find("cSld", "spTree").All("sp") {
		other := placeholder(shape)
		if other == nil || role(other) != role(holder) {
			continue
		}
		score := 1
		if other.Attr("type") == holder.Attr("type") {
			score++
		}
		if byIndex && other.Int("idx") == holder.Int("idx") {
			score += 2
		}
		if score > bestScore {
			best, bestScore = shape, score
		}
	}
	return best
}

// lineage is a shape and those that it inherits from, and what its text inherits.
func (p *page) lineage(shape *xmlpull.Node) (xmlpull.Cascade, inherited) {
	shapes := xmlpull.Cascade{shape}
	text := inherited{font: shape.Find("style", "fontRef")}
	defaults := xmlpull.Cascade{p.main.Root.Find("defaultTextStyle")}
	if holder := placeholder(shape); holder != nil {
		shapes = append(shapes, counterpart(holder, p.layout, true), counterpart(holder, p.master, false))
		name := cmp.Or(map[string]string{"title": "titleStyle", "body": "bodyStyle"}[role(holder)], "otherStyle")
		defaults = append(xmlpull.Cascade{p.master.Root.Find("txStyles", name)}, defaults...)
	}
	text.lists = append(shapes[1:].In("txBody", "lstStyle"), defaults...)
	return shapes, text
}
