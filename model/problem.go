package model

import (
	"fmt"
	"strings"
)

// Problem is one diagnostic. The same value draws the terminal's caret and the editor's underline.
type Problem struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"` // from 1; zero when unknown
	Column  int    `json:"column,omitempty"`
	Field   string `json:"field,omitempty"` // such as "checks[1].expr" or "let.orders"
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`

	// For a problem inside an expression: its text, and the runes of it that are at fault.
	Source string `json:"source,omitempty"`
	From   int    `json:"from,omitempty"`
	To     int    `json:"to,omitempty"`
}

// Problems is everything that is wrong with an input, reported at once.
type Problems []Problem

// Err is the problems as an error, or nil when there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

func (p Problem) String() string {
	var b strings.Builder
	if p.File != "" {
		b.WriteString(p.File)
		if p.Line > 0 {
			fmt.Fprintf(&b, ":%d", p.Line)
		}
		b.WriteString(": ")
	}
	if p.Field != "" {
		b.WriteString(p.Field + ": ")
	}
	b.WriteString(p.Message)
	if p.Source != "" {
		b.WriteString(p.caret())
	}
	if p.Fix != "" {
		b.WriteString("\n    " + strings.ReplaceAll(p.Fix, "\n", "\n    "))
	}
	return b.String()
}

// caret draws the line of Source that holds From, with the fault marked under it.
func (p Problem) caret() string {
	from := p.From
	for line := range strings.SplitSeq(p.Source, "\n") {
		length := len([]rune(line))
		if from <= length {
			width := max(1, min(p.To-p.From, length-from))
			return "\n    | " + line + "\n    | " + strings.Repeat(" ", max(from, 0)) + strings.Repeat("^", width)
		}
		from -= length + 1
	}
	return ""
}
