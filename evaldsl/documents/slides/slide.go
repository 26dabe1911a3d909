package slides

import (
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/richtext"
)

// Finish names the slide, once it has its shapes.
func (s *Slide) Finish() *Slide {
	if title := s.TitleShape(); title != nil {
		s.Title = strings.TrimSpace(title.Text())
	}
	return s
}

func flatten(into, shapes []*Shape) []*Shape {
	for _, shape := range shapes {
		if shape.Kind == "group" {
			into = flatten(into, shape.Shapes)
		} else {
			into = append(into, shape)
		}
	}
	return into
}

// AllShapes opens the groups.
func (s *Slide) AllShapes() []*Shape { return flatten(nil, s.Shapes) }

func (s *Slide) worded() []*Shape {
	return slices.DeleteFunc(s.AllShapes(), func(shape *Shape) bool {
		return shape.Kind == "footer" || shape.Kind == "date" || shape.Kind == "number" || strings.TrimSpace(shape.Text()) == ""
	})
}

// TitleShape is the shape that names the slide.
func (s *Slide) TitleShape() *Shape {
	shapes := s.worded()
	if len(shapes) == 0 {
		return nil
	}
	return shapes[max(0, slices.IndexFunc(shapes, func(shape *Shape) bool { return shape.Kind == "title" }))]
}

// BodyShapes lists the text that is not the title.
func (s *Slide) BodyShapes() []*Shape {
	title := s.TitleShape()
	return slices.DeleteFunc(s.worded(), func(shape *Shape) bool { return shape == title })
}

// Pictures lists the pictures.
func (s *Slide) Pictures() []*Shape {
	return slices.DeleteFunc(s.AllShapes(), func(shape *Shape) bool { return shape.Kind != "picture" })
}

// Tables lists the tables.
func (s *Slide) Tables() []*richtext.Table {
	var tables []*richtext.Table
	for _, shape := range s.AllShapes() {
		if shape.Table != nil {
			tables = append(tables, shape.Table)
		}
	}
	return tables
}

func (s *Slide) all() *richtext.Body {
	var all richtext.Body
	for _, shape := range s.AllShapes() {
		if all.Paragraphs = append(all.Paragraphs, shape.Paragraphs...); shape.Table != nil {
			all.Paragraphs = append(all.Paragraphs, shape.Table.Paragraphs()...)
		}
	}
	return &all
}

// Text is all the slide's text.
func (s *Slide) Text() string { return s.all().Text() }

// Runs is all the slide's runs.
func (s *Slide) Runs() []*richtext.Run { return s.all().Runs() }
