// Package textdoc is the plain document that every word processor's format is read into.
// It imports facts, richtext and drawing.
package textdoc

import (
	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/facts"
)

// Document is a word processor's file, as it reads with its tracked changes accepted.
type Document struct {
	Paragraphs []*richtext.Paragraph `expr:"paragraphs" help:"The paragraphs of the body, without those in tables."`
	Tables     []*Table              `expr:"tables" fact:"sparse" help:"The tables of the body. One inside a cell reads as that cell's paragraphs."`
	Pictures   []*Picture            `expr:"pictures" fact:"sparse" help:"The pictures, those of headers and footers last."`
	Charts     []*drawing.Chart      `expr:"charts" fact:"sparse" help:"The charts."`
	TextBoxes  []*richtext.Body      `expr:"text_boxes" fact:"sparse" help:"The text of frames and shapes."`
	Section
	LaterSections []*Section        `expr:"later_sections" fact:"sparse" help:"The sections after the first, each with its own page, header and footer."`
	Styles        map[string]*Style `expr:"styles" help:"By name, the paragraph styles that some text has, with all that they inherit."`
	Footnotes     []string          `expr:"footnotes" fact:"sparse" help:"The text of the footnotes and endnotes, in the order of their marks."`
	Bookmarks     []string          `expr:"bookmarks" fact:"sparse" help:"The names of the bookmarks, without the app's own."`
	Comments      []*Comment        `expr:"comments" fact:"sparse" help:"The comments, in the order of the text."`
	Changes       []*Change         `expr:"changes" fact:"sparse" help:"The tracked insertions and deletions that are neither accepted nor rejected."`
	Tracking      bool              `expr:"tracking" fact:"sparse" help:"Whether changes are being recorded."`
	Title         string            `expr:"title" fact:"sparse" help:"The title in the file's properties."`

	_ facts.Method `expr:"text" help:"The body's text in reading order, tables included, a line for each paragraph."`
	_ facts.Method `expr:"runs" help:"The runs of visible text of the body, tables included."`
	_ facts.Method `expr:"headings" help:"The paragraphs that are headings."`
	_ facts.Method `expr:"body" help:"The paragraphs with text that are not a heading, the title or the subtitle."`
	_ facts.Method `expr:"paragraph" help:"The first paragraph that holds the given text."`
	_ facts.Method `expr:"under" help:"The paragraphs with text below the given heading, up to the next heading of its level or above."`
}

// Section is a stretch of pages with one set-up.
type Section struct {
	Page        drawing.Page  `expr:"page" help:"The paper and its margins."`
	Columns     int           `expr:"columns" help:"How many columns the text is set in."`
	Header      richtext.Body `expr:"header" help:"The page header."`
	Footer      richtext.Body `expr:"footer" help:"The page footer."`
	FirstHeader richtext.Body `expr:"first_header" help:"The first page's header, where it has its own."`
	FirstFooter richtext.Body `expr:"first_footer" help:"The first page's footer, where it has its own."`
	EvenHeader  richtext.Body `expr:"even_header" help:"The header of even pages, where they have their own."`
	EvenFooter  richtext.Body `expr:"even_footer" help:"The footer of even pages, where they have their own."`
}

// Style is a paragraph style.
type Style struct {
	richtext.Look
	richtext.Layout
}

// Table is a table with its place in the body.
type Table struct {
	After string `expr:"after" help:"The text of the nearest paragraph above it that has any."`
	richtext.Table

	Position int // how many of the body's paragraphs come before it
}

// Picture is a picture with its place in the text.
type Picture struct {
	After string `expr:"after" help:"The nearest text of the body that comes before it: of its own paragraph, or else of one above."`
	drawing.Picture
	Inline bool `expr:"inline" help:"Whether it sits in the line like a character."`
}

// Comment is a note in the margin.
type Comment struct {
	Text   string `expr:"text" fact:"id" help:"What it says."`
	On     string `expr:"on" help:"The text that it marks, or empty text where it marks a point."`
	Author string `expr:"author" fact:"incidental" help:"Who wrote it."`
}

// Change is a tracked change.
type Change struct {
	Kind   string `expr:"kind" help:"insert or delete."`
	Text   string `expr:"text" help:"The text inserted or deleted."`
	Author string `expr:"author" fact:"incidental" help:"Who made it."`
}
