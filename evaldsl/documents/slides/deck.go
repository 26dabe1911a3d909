// Package slides is the plain document that every presentation format is read into. It imports facts, richtext and drawing.
package slides

import (
	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/facts"
)

// Hairline is the width of a line that sets none.
const Hairline = 0.75

// Deck is a presentation.
type Deck struct {
	Slides      []*Slide `expr:"slides" help:"The slides, by title or by position from 0. keys(...) gives their titles in order."`
	Width       float64  `expr:"width" fact:"tol=0.5" help:"Of a slide, in points."`
	Height      float64  `expr:"height" fact:"tol=0.5" help:"Of a slide, in points."`
	Orientation string   `expr:"orientation" help:"landscape or portrait."`
}

// Slide is one slide.
type Slide struct {
	Title      string   `expr:"title" fact:"key" help:"The text of title_shape, or empty text."`
	Hidden     bool     `expr:"hidden" fact:"sparse" help:"Whether the show skips it."`
	Background string   `expr:"background" fact:"tol=3" help:"Its own or its master's: #RRGGBB, gradient, picture or pattern."`
	Notes      string   `expr:"notes" fact:"sparse" help:"The speaker's notes."`
	Transition string   `expr:"transition" fact:"sparse" help:"How it comes in, such as fade, push, wipe or dissolve, or empty text."`
	Advance    float64  `expr:"advance" fact:"sparse,tol=0.01" help:"The seconds after which the show moves on by itself, or 0."`
	Layout     string   `expr:"layout" fact:"incidental" help:"The name of its layout or master, which LibreOffice rewrites."`
	Shapes     []*Shape `expr:"shapes" help:"Its shapes from back to front, without empty placeholders and those of its master."`

	_ facts.Method `expr:"title_shape" help:"The title placeholder, or else the first shape with text; nil if there is none."`
	_ facts.Method `expr:"body_shapes" help:"The other shapes with text, without the footer, the date and the slide number."`
	_ facts.Method `expr:"all_shapes" help:"Its shapes, with the members of groups in place of the groups."`
	_ facts.Method `expr:"tables" help:"Its tables."`
	_ facts.Method `expr:"pictures" help:"Its shapes that are pictures."`
	_ facts.Method `expr:"text" help:"The text of all its shapes and tables, a line for each paragraph."`
	_ facts.Method `expr:"runs" help:"The runs of visible text of all its shapes and tables."`
}

// Shape is anything on a slide.
type Shape struct {
	Kind        string  `expr:"kind" fact:"id" help:"title, body, footer, date or number for a placeholder; otherwise shape, line, picture, table, chart, group or object."`
	Name        string  `expr:"name" fact:"incidental" help:"Its name, which apps make up and change."`
	Geometry    string  `expr:"geometry" fact:"sparse" help:"The outline of a shape, such as rect, roundRect, ellipse or custom. A text box is a rect."`
	X           float64 `expr:"x" fact:"tol=1" help:"From the slide's left edge before rotation, in points, also inside a group."`
	Y           float64 `expr:"y" fact:"tol=1" help:"From the slide's top edge before rotation, in points."`
	Width       float64 `expr:"width" fact:"tol=1" help:"In points."`
	Height      float64 `expr:"height" fact:"tol=1" help:"In points."`
	Rotation    float64 `expr:"rotation" fact:"sparse,tol=0.1" help:"In degrees, clockwise. A group's is given to its members."`
	Fill        string  `expr:"fill" fact:"sparse,tol=3" help:"#RRGGBB, gradient, picture or pattern, or empty text for none."`
	Line        string  `expr:"line" fact:"sparse,tol=3" help:"The outline's colour, as #RRGGBB, or empty text for none."`
	LineWidth   float64 `expr:"line_width" fact:"sparse,tol=0.1" help:"In points."`
	Description string  `expr:"description" fact:"sparse" help:"A picture's alternative text."`
	richtext.Body
	Image  *drawing.Image  `expr:"image" fact:"sparse" help:"A picture's file, or nil."`
	Table  *richtext.Table `expr:"table" fact:"sparse" help:"A table's cells, or nil."`
	Chart  *drawing.Chart  `expr:"chart" fact:"sparse" help:"A chart's content, or nil."`
	Shapes []*Shape        `expr:"shapes" fact:"sparse" help:"A group's members."`

	GrowsDown, GrowsAcross bool // the app fits it to its text, in the fonts that it has
}

// IncidentalField says that a size which the app works out is incidental, as is the place that follows from it.
func (s *Shape) IncidentalField(name string) bool {
	switch name {
	case "height":
		return s.GrowsDown || s.Kind == "table" || s.Kind == "group"
	case "width":
		return s.GrowsAcross || s.Kind == "group"
	case "x", "y":
		return s.Kind == "group"
	case "description", "image": // of a picture that is cut to a shape, LibreOffice drops the one and redraws the other
		return s.Geometry != "rect"
	}
	return false
}
