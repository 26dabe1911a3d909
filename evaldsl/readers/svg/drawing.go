package svg

import (
	"regexp"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// Drawing is an SVG document. Lengths are px on the page, from its top left, whatever the units and transforms.
type Drawing struct {
	Width     float64    `expr:"width" fact:"tol=0.05" help:"The page's width in px, at 96 to the inch."`
	Height    float64    `expr:"height" fact:"tol=0.05" help:"The page's height in px."`
	Unit      string     `expr:"unit" fact:"incidental" help:"The unit in which the page's width is written, such as px or mm."`
	ViewBox   []float64  `expr:"view_box" fact:"incidental" help:"The page in user units: x, y, width and height."`
	PageColor string     `expr:"page_color" fact:"sparse" help:"Inkscape's page colour as #RRGGBB; empty where it is the usual white."`
	Title     string     `expr:"title" fact:"sparse" help:"The document's title."`
	Layers    []*Layer   `expr:"layers" fact:"sparse" help:"Inkscape's layers and sublayers, bottom first, by name or position."`
	Guides    []*Guide   `expr:"guides" fact:"sparse" help:"Inkscape's guides."`
	Elements  []*Element `expr:"elements" help:"Every shape, text, picture, clone and group, by id or position, in the order of painting: a group, then what it holds."`

	_ facts.Method `expr:"texts" help:"The words of each text element, in the order of painting."`
	_ facts.Method `expr:"inside" help:"inside(id): the elements in a group or layer, at any depth. A layer's name will do."`
	_ facts.Method `expr:"above" help:"above(a, b): whether the element with the id a is painted over the one with the id b."`

	plain bool
}

// Layer is a group that Inkscape shows as a layer.
type Layer struct {
	Name    string `expr:"name" fact:"key" help:"As the Layers dialog shows it."`
	ID      string `expr:"id" fact:"incidental" help:"Its id among the elements."`
	Parent  string `expr:"parent" fact:"sparse" help:"The name of the layer that holds a sublayer."`
	Visible bool   `expr:"visible" help:"Whether its eye is open."`
	Locked  bool   `expr:"locked" help:"Whether it is locked."`
}

// Guide is a guide line.
type Guide struct {
	Orientation string  `expr:"orientation" help:"horizontal, vertical or angled."`
	Position    float64 `expr:"position" fact:"tol=0.5" help:"The y of a horizontal guide, from the top of the page, or the x of any other."`
	Label       string  `expr:"label" fact:"sparse" help:"Its label."`
}

// Box is a rectangle on the page.
type Box struct {
	X      float64 `expr:"x" fact:"tol=0.25" help:"The left edge in px. The box of text is estimated, since fonts are not read."`
	Y      float64 `expr:"y" fact:"tol=0.25" help:"The top edge in px, down from the top of the page."`
	Width  float64 `expr:"width" fact:"tol=0.25" help:"The width in px."`
	Height float64 `expr:"height" fact:"tol=0.25" help:"The height in px."`
}

// Element is something that is drawn, or a group. Its box is the geometric one, without the stroke.
type Element struct {
	ID     string `expr:"id" fact:"key" help:"The id. One that looks made up by Inkscape, such as path214 or star-3, is incidental."`
	Tag    string `expr:"tag" help:"g, path, rect, circle, ellipse, line, polygon, polyline, text, image or use."`
	Label  string `expr:"label" fact:"sparse" help:"Inkscape's label."`
	Parent string `expr:"parent" fact:"incidental" help:"The id of the group or layer that holds it; empty at the top."`
	Within string `expr:"within" fact:"sparse" help:"The id of the nearest group around it whose id is not made up."`
	Depth  int    `expr:"depth" fact:"sparse" help:"How many groups and layers are around it."`
	Layer  string `expr:"layer" fact:"incidental" help:"The name of the nearest layer around it."`
	Group  string `expr:"group" fact:"incidental" help:"The id of the nearest group around it that is not a layer; empty when it is not grouped."`
	Z      int    `expr:"z" fact:"derived" help:"Its place among its siblings; 0 is the bottom."`
	Top    bool   `expr:"top" fact:"derived" help:"Whether it is above all its siblings."`
	Hidden bool   `expr:"hidden" fact:"sparse" help:"Whether it is itself hidden."`
	Shown  bool   `expr:"shown" fact:"derived" help:"Whether neither it nor anything around it is hidden."`
	Locked bool   `expr:"locked" fact:"sparse" help:"Whether it is itself locked."`

	Box
	Visual  Box     `expr:"visual" fact:"derived" help:"The box with half the stroke's width on each side."`
	Outline string  `expr:"outline" fact:"sparse,tol=2" help:"How its outline is spread over its box, in hex. It tells shapes, flips and turns apart, however they are written."`
	Nodes   int     `expr:"nodes" fact:"incidental" help:"How many nodes its outline is written with."`
	Parts   int     `expr:"parts" fact:"sparse" help:"How many separate subpaths its outline has."`
	Radius  float64 `expr:"radius" fact:"sparse,tol=0.25" help:"A rectangle's corner radius in px."`

	Rotation  float64   `expr:"rotation" fact:"sparse,tol=0.2" help:"The degrees clockwise, from -180 to 180, by which its transforms turn it, after any flip. Inkscape often moves a path's nodes instead."`
	Flipped   bool      `expr:"flipped" fact:"sparse" help:"Whether its transforms mirror it."`
	Transform []float64 `expr:"transform" fact:"derived" help:"Its own transform as the six numbers of a matrix."`

	Paint
	Text string `expr:"text" fact:"sparse" help:"The words of a text element, with a newline between lines."`
	Font
	Runs   []*Run `expr:"runs" fact:"sparse" help:"The differently styled parts of a text element; empty when it has one style."`
	Source string `expr:"source" fact:"sparse" help:"The id that a clone repeats or a text follows; a picture's file; or a hash of an embedded picture."`

	Style      map[string]string `expr:"style" fact:"derived" help:"The properties that are set on it or inherited, by their CSS names."`
	Attributes map[string]string `expr:"attributes" fact:"derived" help:"Its attributes as written."`

	madeUp, plain bool
}

var numberedID = regexp.MustCompile(`^(g|path|rect|circle|ellipse|line|polygon|polyline|text|flowRoot|image|use)\d+(-\d+)*$`)

// IncidentalField implements facts.Situational.
func (e *Element) IncidentalField(name string) bool {
	switch name {
	case "id":
		return e.madeUp
	case "x", "y", "width", "height": // a group's box is that of what it holds
		return e.Tag == "g"
	case "rotation", "flipped", "parts": // the outline says it, whether or not the transform was applied to the nodes
		return e.Tag == "g" || e.Outline != "" && name != "parts"
	}
	return false
}

// Lacks implements facts.Partial: Plain SVG has no place for what only Inkscape uses.
func (d *Drawing) Lacks(name string) bool {
	return d.plain && (name == "layers" || name == "guides" || name == "page_color")
}

// Lacks implements facts.Partial.
func (e *Element) Lacks(name string) bool { return e.plain && (name == "label" || name == "locked") }

// Texts lists the words on the page.
func (d *Drawing) Texts() []string {
	texts := []string{}
	for _, e := range d.Elements {
		if e.Tag == "text" {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

func (d *Drawing) place(id string) (int, error) {
	for i, e := range d.Elements {
		if e.ID == id {
			return i, nil
		}
	}
	return 0, fault.Absent("there is no element with the id %q", id)
}

// Inside lists what a group holds.
func (d *Drawing) Inside(id string) ([]*Element, error) {
	for _, layer := range d.Layers {
		if layer.Name == id {
			id = layer.ID
			break
		}
	}
	at, err := d.place(id)
	if err != nil {
		return nil, err
	}
	end := at + 1
	for end < len(d.Elements) && d.Elements[end].Depth > d.Elements[at].Depth {
		end++
	}
	return d.Elements[at+1 : end], nil
}

// Above compares the order of painting.
func (d *Drawing) Above(a, b string) (bool, error) {
	i, err := d.place(a)
	if err != nil {
		return false, err
	}
	j, err := d.place(b)
	return i > j, err
}
