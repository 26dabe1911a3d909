package yamledit

import (
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

const (
	quotedStyles = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle
	blockStyles  = yaml.LiteralStyle | yaml.FoldedStyle
	foldWidth    = 100
)

// NeedsEscape reports whether YAML refuses r, or changes it, unless it is an escape in double quotes.
func NeedsEscape(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || strings.ContainsRune("\u2028\u2029\uFEFF\uFFFE\uFFFF", r)
}

// standsPlain reports whether every YAML reader takes text, unquoted, for that very string.
func standsPlain(text string, inFlow bool) bool {
	switch {
	case text == "" || strings.TrimSpace(text) != text || strings.ContainsAny(text, "\n\t"):
		return false
	case strings.ContainsAny(text[:1], "-?:,[]{}#&*!|>'\"%@`") || strings.ContainsFunc(text, NeedsEscape):
		return false
	case strings.Contains(text+" ", ": ") || strings.Contains(text, " #"):
		return false
	case inFlow && strings.ContainsAny(text, ",[]{}?"):
		return false
	default:
		return (&yaml.Node{Kind: yaml.ScalarNode, Value: text}).ShortTag() == "!!str"
	}
}

// endsBlank reports whether text ends in empty lines, which a block scalar cannot tell from those that follow it.
func endsBlank(text string) bool {
	body := strings.TrimRight(text, " \t\n")
	return body == "" || strings.Contains(strings.TrimSuffix(text[len(body):], "\n"), "\n")
}

// wantsBlock reports whether the scalar is written as a block.
func (v *Value) wantsBlock(inFlow bool) bool {
	switch {
	case v.Bare || endsBlank(v.Text) || strings.ContainsFunc(v.Text, NeedsEscape):
		return false
	case v.Style&blockStyles != 0 || strings.Contains(v.Text, "\n"):
		return true
	default:
		return v.Prose && v.Style&quotedStyles == 0 && !standsPlain(v.Text, inFlow)
	}
}

// inline is the scalar on one line.
func (v *Value) inline(inFlow bool) string {
	switch {
	case v.Bare, v.Style&quotedStyles == 0 && standsPlain(v.Text, inFlow):
		return v.Text
	case v.Style&yaml.SingleQuotedStyle != 0 && !strings.Contains(v.Text, "\n") && !strings.ContainsFunc(v.Text, NeedsEscape):
		return "'" + strings.ReplaceAll(v.Text, "'", "''") + "'"
	default:
		return strconv.Quote(v.Text) // Go's escapes are all YAML's too
	}
}

// block is the header and lines of a block scalar whose key is at indent.
func (v *Value) block(indent int) (header string, lines []string) {
	body, newline := strings.CutSuffix(v.Text, "\n")
	header, lines = "|", strings.Split(body, "\n")
	switch {
	case strings.ContainsAny(body[:1], " \t\n"):
		header = "|2"
	case v.Style&yaml.FoldedStyle != 0 && len(lines) == 1:
		header, lines = ">", fold(body, foldWidth-indent)
	}
	if !newline {
		header += "-"
	}
	for i, line := range lines {
		if line != "" {
			lines[i] = spaces(indent+2) + line
		}
	}
	return header, lines
}

// fold breaks text at single spaces, which a folded scalar puts back.
func fold(text string, width int) []string {
	var lines []string
	start, last := 0, 0
	for i := 1; i < len(text); i++ {
		if i-start > width && last > start {
			lines = append(lines, text[start:last])
			start = last + 1
		}
		if text[i] == ' ' && i+1 < len(text) && text[i-1] > ' ' && text[i+1] > ' ' {
			last = i
		}
	}
	return append(lines, text[start:])
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
