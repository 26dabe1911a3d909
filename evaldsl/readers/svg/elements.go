package svg

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
)

// context is what an element takes from those around it.
type context struct {
	matrix                       matrix
	parent, within, layer, group string
	depth                        int
	shown                        bool
}

// tagOf is the tag under which a node is listed, or "" when it is not drawn.
func tagOf(n *xmlpull.Node) string {
	switch tag := n.Local(); tag {
	case "g", "a", "switch", "svg":
		return "g"
	case "text", "flowRoot":
		return "text"
	case "path", "rect", "circle", "ellipse", "line", "polygon", "polyline", "image", "use":
		return tag
	}
	return ""
}

// readChildren lists what a node holds, and gives its geometric and visual bounds.
func (b *builder) readChildren(parent *xmlpull.Node, c context) (geometric, visual bounds) {
	var last *Element
	z := 0
	for n := range parent.All("") {
		if tagOf(n) == "" || !b.spend(50) {
			continue
		}
		last = b.newElement(n, c)
		last.Z, z = z, z+1
		b.Elements = append(b.Elements, last)
		inner, outer := b.measure(last, n, c)
		last.Box, last.Visual = inner.box(), outer.box()
		geometric, visual = geometric.union(inner), visual.union(outer)
	}
	if last != nil {
		last.Top = true
	}
	return geometric, visual
}

func (b *builder) newElement(n *xmlpull.Node, c context) *Element {
	s, own := b.styleOf(n), transformOf(n.Attr("transform"))
	e := &Element{
		ID: n.Attr("id"), Tag: tagOf(n), Label: n.Attr("inkscape:label"), Style: s, Attributes: map[string]string{},
		Parent: c.parent, Within: c.within, Depth: c.depth, Layer: c.layer, Group: c.group, Transform: own[:],
		Hidden: s["display"] == "none" || s["visibility"] == "hidden", Locked: n.Bool("sodipodi:insensitive"),
		plain: b.plain,
	}
	e.madeUp, e.Shown = b.madeUp(e.ID), c.shown && !e.Hidden
	for _, a := range n.Attrs {
		e.Attributes[a.Name] = a.Value
	}
	m := c.matrix.times(own)
	e.Rotation, e.Flipped = m.rotation()
	e.Paint = b.paintOf(n, e.Tag, m)
	return e
}

func (b *builder) measure(e *Element, n *xmlpull.Node, c context) (geometric, visual bounds) {
	if e.Tag == "g" {
		return b.readChildren(n, b.enter(e, n, c))
	}
	o := &outline{}
	b.trace(o, n, c.matrix, nil)
	switch link, m := n.Attr("href"), c.matrix.times(matrix(e.Transform)); e.Tag {
	case "text":
		b.readText(e, n, m)
	case "use":
		e.Source = strings.TrimPrefix(link, "#")
	case "image":
		if e.Source = link; strings.HasPrefix(link, "data:") {
			e.Source = fmt.Sprintf("embedded %.8x", sha256.Sum256([]byte(strings.Join(strings.Fields(link), ""))))
		}
	default:
		e.Outline, e.Nodes, e.Parts = o.fingerprint(), o.nodes, len(o.lines)
		if e.Tag == "rect" {
			e.Radius = round(max(b.x(n, "rx"), b.y(n, "ry")) * m.scale())
		}
	}
	geometric = o.bounds()
	return geometric, geometric.grown(e.StrokeWidth / 2)
}

// enter gives the context inside a group, and lists the group if it is a layer.
func (b *builder) enter(e *Element, n *xmlpull.Node, c context) context {
	if n.Attr("inkscape:groupmode") == "layer" {
		layer := &Layer{Name: cmp.Or(e.Label, e.ID), ID: e.ID, Parent: c.layer, Visible: !e.Hidden, Locked: e.Locked}
		b.Layers, c.layer, e.Label = append(b.Layers, layer), layer.Name, ""
	} else {
		c.group = cmp.Or(e.ID, "g")
	}
	if !e.madeUp {
		c.within = e.ID
	}
	c.matrix, c.parent, c.depth, c.shown = c.matrix.times(b.inner(n)), e.ID, c.depth+1, e.Shown
	return c
}

// inner takes what a node holds to the coordinates around the node.
func (b *builder) inner(n *xmlpull.Node) matrix {
	m := transformOf(n.Attr("transform"))
	switch n.Local() {
	case "use":
		return m.times(translation(b.x(n, "x"), b.y(n, "y")))
	case "svg":
		return m.times(translation(b.x(n, "x"), b.y(n, "y"))).times(viewport(n, b.x(n, "width"), b.y(n, "height")))
	}
	return m
}

func (b *builder) x(n *xmlpull.Node, name string) float64 { return length(n.Attr(name), b.ViewBox[2]) }
func (b *builder) y(n *xmlpull.Node, name string) float64 { return length(n.Attr(name), b.ViewBox[3]) }

// trace adds what a node draws to an outline. Through is the clones that led here, which must not be followed again.
func (b *builder) trace(o *outline, n *xmlpull.Node, outer matrix, through []*xmlpull.Node) {
	const maxClones = 32
	m := outer.times(b.inner(n))
	switch tag := tagOf(n); {
	case !b.spend(10 + len(n.Attrs) + len(n.Children)):
	case tag == "g" || n.Local() == "symbol":
		for child := range n.All("") {
			if tagOf(child) != "" {
				b.trace(o, child, m, through)
			}
		}
	case tag == "use":
		source := b.target(n.Attr("href"))
		if source == nil || len(through) >= maxClones || slices.Contains(through, n) {
			return
		}
		if source.Local() == "symbol" {
			m = m.times(viewport(source, b.x(n, "width"), b.y(n, "height")))
		}
		b.trace(o, source, m, append(through, n))
	default:
		p := &pen{outline: o, matrix: m, spend: b.spend}
		b.draw(p, n, tag)
	}
}

func (b *builder) draw(p *pen, n *xmlpull.Node, tag string) {
	switch tag {
	case "path":
		p.path(n.Attr("d"))
	case "polyline":
		p.path("M" + n.Attr("points"))
	case "polygon":
		p.path("M" + n.Attr("points") + "Z")
	case "line":
		p.move(complex(b.x(n, "x1"), b.y(n, "y1")))
		p.line(complex(b.x(n, "x2"), b.y(n, "y2")))
	case "circle", "ellipse":
		rx, ry := cmp.Or(b.x(n, "r"), b.x(n, "rx"), b.y(n, "ry")), cmp.Or(b.x(n, "r"), b.y(n, "ry"), b.x(n, "rx"))
		p.rectangle(b.x(n, "cx")-rx, b.y(n, "cy")-ry, 2*rx, 2*ry, rx, ry)
	case "rect", "image":
		width, height := b.x(n, "width"), b.y(n, "height")
		rx, ry := cmp.Or(b.x(n, "rx"), b.y(n, "ry")), cmp.Or(b.y(n, "ry"), b.x(n, "rx"))
		p.rectangle(b.x(n, "x"), b.y(n, "y"), width, height, math.Min(rx, width/2), math.Min(ry, height/2))
	case "text":
		b.drawText(p, n)
	}
}
