package richtext

import (
	"strings"
	"unicode"
)

// Builder collects the text of a paragraph, however the file has cut it up.
type Builder struct {
	text   strings.Builder
	looks  []Look
	starts []int
	fields []string
}

// Len is how many bytes of text have been added.
func (b *Builder) Len() int { return b.text.Len() }

// String is the text so far.
func (b *Builder) String() string { return b.text.String() }

// Add appends text. Spaces alone join the run before them, since apps and people format them at will.
func (b *Builder) Add(text string, look Look) {
	if n := len(b.looks); !blank(text) && (n == 0 || b.looks[n-1] != look) {
		start := 0
		if n > 0 {
			start = b.text.Len() + len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
		}
		b.looks, b.starts = append(b.looks, look), append(b.starts, start)
	}
	b.text.WriteString(text)
}

// Field notes an automatic field, and reports whether its name stands in the text for its stored value,
// which depends on when and where the file was saved.
func (b *Builder) Field(name string, look Look) (replaced bool) {
	b.fields = append(b.fields, name)
	if replaced = name == "PAGE" || name == "NUMPAGES" || name == "DATE" || name == "TIME"; replaced {
		b.Add("{"+name+"}", look)
	}
	return replaced
}

// Into gives the paragraph its text. One with no visible text keeps the Look that it has.
func (b *Builder) Into(p *Paragraph) *Paragraph {
	p.Text, p.Fields = b.text.String(), b.fields
	ends := append(b.starts, len(p.Text)) //nolint:gocritic // the builder is done
	for i, look := range b.looks {
		if i == 0 {
			p.Look = look
		}
		if len(b.looks) > 1 {
			p.Look = common(p.Look, look)
			p.Spans = append(p.Spans, &Run{Text: p.Text[ends[i]:ends[i+1]], Look: look})
		}
	}
	return p
}

func common(a, b Look) Look {
	return Look{
		Font: shared(a.Font, b.Font), FontSize: shared(a.FontSize, b.FontSize),
		Bold: a.Bold && b.Bold, Italic: a.Italic && b.Italic, Underline: a.Underline && b.Underline,
		Strike: a.Strike && b.Strike, Caps: a.Caps && b.Caps,
		Color: shared(a.Color, b.Color), Highlight: shared(a.Highlight, b.Highlight),
		Script: shared(a.Script, b.Script), Link: shared(a.Link, b.Link),
	}
}

func shared[T comparable](a, b T) (none T) {
	if a == b {
		return a
	}
	return none
}

// Alignment gives the one name of a horizontal alignment, from that of any format.
func Alignment(name string) string {
	switch name {
	case "center", "ctr":
		return "center"
	case "right", "end", "r":
		return "right"
	case "both", "justify", "just", "distribute", "dist":
		return "justify"
	}
	return "left"
}

// StyleName gives the one name of a style, from that of Word or LibreOffice.
func StyleName(name string) string {
	words := strings.Fields(name)
	for i, word := range words {
		if word[0] >= 'a' && word[0] <= 'z' {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	switch name = strings.Join(words, " "); name {
	case "Standard", "Default Paragraph Style", "LO-normal":
		return "Normal"
	case "Text Body":
		return "Body Text"
	}
	return name
}
