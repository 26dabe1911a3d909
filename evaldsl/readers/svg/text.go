package svg

import (
	"cmp"
	"strings"

	"golang.org/x/text/width"

	"deskstudio/evaldsl/formats/xmlpull"
)

// Font is how text is set. It is empty for other elements, and for mixed text that of its first words.
type Font struct {
	Family    string  `expr:"font" fact:"sparse" help:"The first font family."`
	Size      float64 `expr:"font_size" fact:"sparse,tol=0.05" help:"In px on the page. Inkscape shows points, which are three quarters of this."`
	Bold      bool    `expr:"bold" fact:"sparse" help:"Whether the weight is 600 or more."`
	Italic    bool    `expr:"italic" fact:"sparse" help:"Whether it is italic or oblique."`
	Underline bool    `expr:"underline" fact:"sparse" help:"Whether it is underlined."`
	Anchor    string  `expr:"anchor" fact:"sparse" help:"Its alignment: start, middle or end."`
	Spacing   float64 `expr:"letter_spacing" fact:"sparse,tol=0.05" help:"The extra px between letters."`
}

// Run is a part of a text in one style.
type Run struct {
	Text string `expr:"text" help:"Its words."`
	Fill string `expr:"fill" help:"#RRGGBB, none, gradient or pattern."`
	Font
}

// span is a run of characters, and the node that styles it.
type span struct {
	text    string
	node    *xmlpull.Node
	newLine bool
}

func (b *builder) spansOf(text *xmlpull.Node) (spans []span) {
	newLine, baseline := false, length(text.Attr("y"), 0)
	var visit func(*xmlpull.Node)
	visit = func(n *xmlpull.Node) {
		for _, child := range n.Children {
			b.spend(5 + len(child.Data)/8)
			switch child.Local() {
			case "":
				// White space alone is the file's indentation where it holds a line break.
				if strings.TrimSpace(child.Data) != "" || len(spans) > 0 && !strings.Contains(child.Data, "\n") {
					spans, newLine = append(spans, span{child.Data, n, newLine && len(spans) > 0}), false
				}
			case "tspan", "textPath", "a", "flowPara", "flowSpan", "flowDiv":
				y, placed := child.Lookup("y")
				newLine = newLine || child.Local() == "flowPara" || child.Attr("sodipodi:role") == "line" ||
					placed && length(y, 0) != baseline && b.styleOf(text)["white-space"] != "pre" || child.Attr("x") != "" && length(child.Attr("dy"), 0) != 0
				if placed {
					baseline = length(y, 0)
				}
				visit(child)
			}
		}
	}
	visit(text)
	return spans
}

// lead is the node that styles a text's first words.
func (b *builder) lead(text *xmlpull.Node) *xmlpull.Node {
	if spans := b.spansOf(text); len(spans) > 0 {
		return spans[0].node
	}
	return text
}

func (b *builder) wordsOf(text *xmlpull.Node) string {
	var all strings.Builder
	keepBreaks := strings.HasPrefix(b.styleOf(text)["white-space"], "pre")
	for _, s := range b.spansOf(text) {
		if s.newLine {
			all.WriteByte('\n')
		}
		if !keepBreaks {
			s.text = strings.ReplaceAll(s.text, "\n", " ")
		}
		all.WriteString(s.text)
	}
	lines := strings.Split(all.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func fontOf(s style, scale float64) Font {
	family, _, _ := strings.Cut(cmp.Or(s["font-family"], "sans-serif"), ",")
	return Font{
		Family: strings.Trim(family, `"' `), Size: round(s.number("font-size", 12) * scale),
		Bold:      strings.HasPrefix(s["font-weight"], "bold") || s.number("font-weight", 400) >= 600,
		Italic:    s["font-style"] == "italic" || s["font-style"] == "oblique",
		Underline: strings.Contains(s["text-decoration"]+s["text-decoration-line"], "underline"),
		Anchor:    cmp.Or(s["text-anchor"], "start"), Spacing: round(s.number("letter-spacing", 0) * scale),
	}
}

func (b *builder) readText(e *Element, n *xmlpull.Node, m matrix) {
	e.Text, e.Font = b.wordsOf(n), fontOf(b.styleOf(b.lead(n)), m.scale())
	e.Source = strings.TrimPrefix(n.Find("textPath").Attr("href"), "#")
	var runs []*Run
	var words [][]string
	for _, s := range b.spansOf(n) {
		run := &Run{Font: fontOf(b.styleOf(s.node), m.scale())}
		run.Fill, _, _ = b.source(b.styleOf(s.node), "fill", m)
		if last := len(runs) - 1; last < 0 || *runs[last] != *run && strings.TrimSpace(s.text) != "" {
			runs, words = append(runs, run), append(words, nil)
		} else if s.newLine {
			s.text = " " + s.text
		}
		words[len(words)-1] = append(words[len(words)-1], s.text)
	}
	for i, run := range runs {
		run.Text = strings.Join(strings.Fields(strings.Join(words[i], "")), " ")
	}
	if len(runs) > 1 {
		e.Runs = runs
	}
}

// drawText draws a box of about the text's size, from the proportions of a common sans-serif font.
func (b *builder) drawText(p *pen, n *xmlpull.Node) {
	const advance, ascent, leading = 0.58, 0.76, 1.25
	lead := b.lead(n)
	font, lines, longest := fontOf(b.styleOf(lead), 1), 0.0, 0.0
	for line := range strings.Lines(b.wordsOf(n)) {
		ems := 0.0
		for _, r := range strings.TrimSpace(line) {
			if ems += advance; width.LookupRune(r).Kind() == width.EastAsianWide {
				ems += 1 - advance
			}
		}
		lines, longest = lines+1, max(longest, ems*font.Size)
	}
	for lead != n && lead.Attr("x") == "" {
		lead = lead.Parent
	}
	x, y := b.x(lead, "x"), length(cmp.Or(lead.Attr("y"), n.Attr("y")), b.ViewBox[3])
	if frame := cmp.Or(b.target(b.styleOf(n)["shape-inside"]), n.Find("flowRegion", "rect")); frame != nil {
		p.rectangle(b.x(frame, "x"), b.y(frame, "y"), b.x(frame, "width"), b.y(frame, "height"), 0, 0)
		return
	}
	x -= longest * map[string]float64{"middle": 0.5, "end": 1}[font.Anchor]
	p.rectangle(x, y-ascent*font.Size, longest, font.Size*(ascent+leading*max(lines-1, 0)), 0, 0)
}
