// Package richtext is formatted text as text documents and slides hold it. It imports facts only.
package richtext

import (
	"strings"

	"deskstudio/evaldsl/facts"
)

// Look is the effective formatting of characters.
type Look struct {
	Font      string  `expr:"font" help:"The font for Latin script. Empty text for a paragraph that mixes fonts."`
	FontSize  float64 `expr:"font_size" fact:"tol=0.1" help:"In points. 0 for a paragraph that mixes sizes."`
	Bold      bool    `expr:"bold" fact:"sparse" help:"Whether all the text is bold."`
	Italic    bool    `expr:"italic" fact:"sparse" help:"Whether all the text is italic."`
	Underline bool    `expr:"underline" fact:"sparse" help:"Whether all the text is underlined."`
	Strike    bool    `expr:"strike" fact:"sparse" help:"Whether all the text is struck through."`
	Caps      bool    `expr:"caps" fact:"sparse" help:"Whether all the text is shown in capitals or small capitals, however it was typed."`
	Color     string  `expr:"color" fact:"tol=3" help:"As #RRGGBB in capitals; automatic is #000000. Empty text for a paragraph that mixes colours."`
	Highlight string  `expr:"highlight" fact:"sparse,tol=3" help:"The colour behind the characters, as #RRGGBB, or empty text."`
	Script    string  `expr:"script" fact:"sparse" help:"superscript, subscript or empty text."`
	Link      string  `expr:"link" fact:"sparse" help:"The address that the text links to, or empty text."`
}

// Layout is the effective formatting of a paragraph as a whole.
type Layout struct {
	Align       string  `expr:"align" help:"left, center, right or justify."`
	LineSpacing float64 `expr:"line_spacing" fact:"tol=0.015" help:"In lines: 1 is single and 2 double. 0 where line_height is set."`
	LineHeight  float64 `expr:"line_height" fact:"sparse,tol=0.1" help:"A fixed or least height of each line, in points, or 0."`
	SpaceBefore float64 `expr:"space_before" fact:"sparse,tol=0.15" help:"The space above, in points."`
	SpaceAfter  float64 `expr:"space_after" fact:"sparse,tol=0.15" help:"The space below, in points."`
	Indent      float64 `expr:"indent" fact:"sparse,tol=0.15" help:"From the left, in points."`
	RightIndent float64 `expr:"right_indent" fact:"sparse,tol=0.15" help:"From the right, in points."`
	FirstIndent float64 `expr:"first_indent" fact:"sparse,tol=0.15" help:"Of the first line against the others, in points; negative where it hangs."`
	Fill        string  `expr:"fill" fact:"sparse,tol=3" help:"The paragraph's background, as #RRGGBB, or empty text."`
}

// Run is a stretch of text that looks the same throughout.
type Run struct {
	Text string `expr:"text" fact:"id" help:"Its characters."`
	Look
}

// Paragraph is one paragraph. Its Look is what all of its visible text has in common.
type Paragraph struct {
	Text    string   `expr:"text" fact:"id" help:"Its text. A line break is \\n, and a value that fills itself in is {PAGE}, {NUMPAGES}, {DATE} or {TIME}."`
	Style   string   `expr:"style" fact:"sparse" help:"The paragraph style by Word's name, such as Normal, Title or Heading 1. Slides have none."`
	Heading int      `expr:"heading" fact:"sparse" help:"The level of a heading, from 1, or 0."`
	List    string   `expr:"list" fact:"sparse" help:"bullet, decimal, lowerLetter, upperLetter, lowerRoman or upperRoman for a list's item, or empty text."`
	Level   int      `expr:"level" fact:"sparse" help:"How deep it is in its list, from 0."`
	NewPage bool     `expr:"new_page" fact:"sparse" help:"Whether a page break comes before it."`
	Fields  []string `expr:"fields" fact:"sparse" help:"The automatic fields in it, such as PAGE or TOC."`
	Look
	Layout
	Spans []*Run       `expr:"spans" fact:"sparse" help:"Its runs where their formatting differs, and otherwise empty."`
	_     facts.Method `expr:"runs" help:"Its runs of visible text. Neighbours that look the same are one run."`
}

// Runs lists the runs that hold more than spaces.
func (p *Paragraph) Runs() []*Run {
	if len(p.Spans) == 0 && !blank(p.Text) {
		return []*Run{{Text: p.Text, Look: p.Look}}
	}
	var runs []*Run
	for _, run := range p.Spans {
		if !blank(run.Text) {
			runs = append(runs, run)
		}
	}
	return runs
}

// IncidentalField says that the formatting of a paragraph with no text is incidental: it does not show, and apps rewrite it.
func (p *Paragraph) IncidentalField(name string) bool {
	return p.Text == "" && name != "text" && name != "new_page" && name != "align"
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
