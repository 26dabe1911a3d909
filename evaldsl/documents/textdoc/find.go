package textdoc

import (
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/richtext"
	"deskstudio/evaldsl/fault"
)

// all is the body in reading order.
func (d *Document) all() *richtext.Body {
	var all []*richtext.Paragraph
	done := 0
	for _, table := range d.Tables {
		next := min(max(table.Position, done), len(d.Paragraphs))
		all = append(append(all, d.Paragraphs[done:next]...), table.Paragraphs()...)
		done = next
	}
	return &richtext.Body{Paragraphs: append(all, d.Paragraphs[done:]...)}
}

// Text is all the body's text.
func (d *Document) Text() string { return d.all().Text() }

// Runs is all the body's runs.
func (d *Document) Runs() []*richtext.Run { return d.all().Runs() }

func those(paragraphs []*richtext.Paragraph, keep func(*richtext.Paragraph) bool) []*richtext.Paragraph {
	return slices.DeleteFunc(slices.Clone(paragraphs), func(p *richtext.Paragraph) bool {
		return strings.TrimSpace(p.Text) == "" || !keep(p)
	})
}

// Headings lists the headings.
func (d *Document) Headings() []*richtext.Paragraph {
	return those(d.Paragraphs, func(p *richtext.Paragraph) bool { return p.Heading > 0 })
}

// Body lists the running text.
func (d *Document) Body() []*richtext.Paragraph {
	return those(d.Paragraphs, func(p *richtext.Paragraph) bool { return p.Heading == 0 && p.Style != "Title" && p.Style != "Subtitle" })
}

// Paragraph finds a paragraph by a part of its text.
func (d *Document) Paragraph(text string) (*richtext.Paragraph, error) {
	for _, p := range d.all().Paragraphs {
		if strings.Contains(p.Text, text) {
			return p, nil
		}
	}
	return nil, fault.Absent("no paragraph holds %q", text)
}

// Under lists the paragraphs that a heading covers.
func (d *Document) Under(heading string) ([]*richtext.Paragraph, error) {
	at := slices.IndexFunc(d.Paragraphs, func(p *richtext.Paragraph) bool { return p.Heading > 0 && strings.TrimSpace(p.Text) == heading })
	if at < 0 {
		return nil, fault.Absent("there is no heading %q", heading)
	}
	rest := d.Paragraphs[at+1:]
	if end := slices.IndexFunc(rest, func(p *richtext.Paragraph) bool { return p.Heading > 0 && p.Heading <= d.Paragraphs[at].Heading }); end >= 0 {
		rest = rest[:end]
	}
	return those(rest, func(*richtext.Paragraph) bool { return true }), nil
}

// SetSections gives the document its sections, of which there is at least one.
func (d *Document) SetSections(sections []*Section) {
	d.Section, d.LaterSections = *sections[0], sections[1:]
}

// AddBookmark keeps a bookmark unless an app made it for its own links.
func (d *Document) AddBookmark(name string) {
	if name != "" && name[0] != '_' {
		d.Bookmarks = append(d.Bookmarks, name)
	}
}
