package spreadsheet

import (
	"strconv"
	"strings"
	"unicode"
)

// Formula gives a formula in the one spelling that survives a change of app: with its =, functions and references
// in capitals, no spaces but those that intersect ranges, and no prefixes or quotes that are not needed.
// Relative references are moved by shift, which is how a shared formula applies to each of its cells.
func Formula(text string, shift Ref) string {
	var out strings.Builder
	out.Grow(len(text) + 4)
	out.WriteByte('=')
	text = strings.TrimPrefix(text, "=")
	var previous byte
	for text != "" {
		token := text[:tokenLength(text)]
		text = text[len(token):]
		switch next := firstByte(text); {
		case isSpace(token[0]):
			if (isWord(previous) || previous == ')') && (isWord(next) || next == '\'') {
				out.WriteByte(' ')
			}
		case token[0] == '\'' && next == '!' && needsNoQuotes(strings.Trim(token, "'")):
			out.WriteString(token[1 : len(token)-1])
		case !isWord(token[0]) || next == '!':
			out.WriteString(token)
		case strings.EqualFold(token, "TRUE") || strings.EqualFold(token, "FALSE"):
			out.WriteString(strings.ToUpper(token))
			text = strings.TrimPrefix(text, "()")
		case next == '(':
			out.WriteString(strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(token), "_XLFN."), "_XLWS."))
		default:
			out.WriteString(operand(token, shift, previous == ':' || next == ':', next == '['))
		}
		previous = token[len(token)-1]
	}
	return out.String()
}

func firstByte(text string) byte {
	if text == "" {
		return 0
	}
	return text[0]
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func isWord(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '$' || c == '_' || c == '.' || c >= 0x80
}

func needsNoQuotes(sheet string) bool {
	_, likeCell := ParseRef(sheet)
	return sheet != "" && !likeCell && !unicode.IsDigit(rune(sheet[0])) &&
		!strings.ContainsFunc(sheet, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// tokenLength measures a quoted text, a bracketed column, a word, a run of spaces, or else one byte.
func tokenLength(text string) int {
	n := 1
	switch c := text[0]; {
	case c == '"' || c == '\'':
		for open := true; n < len(text) && (open || text[n] == c); n++ {
			open = open != (text[n] == c)
		}
	case c == '[':
		for depth := 1; n < len(text) && depth > 0; n++ {
			switch text[n] {
			case '[':
				depth++
			case ']':
				depth--
			}
		}
	case isWord(c) || isSpace(c):
		for n < len(text) && (isWord(c) && isWord(text[n]) || isSpace(c) && isSpace(text[n])) {
			n++
		}
	}
	return n
}

// operand respells a reference or a number, and leaves a name as it is.
func operand(word string, shift Ref, inRange, table bool) string {
	ref, ok := parseEdge(word)
	if !ok || table || !inRange && (ref.Row == 0 || ref.Column == 0) {
		if strings.Contains(word, ".") {
			if n, err := strconv.ParseFloat(word, 64); err == nil && n < 1e15 && n > 1e-9 {
				return strconv.FormatFloat(n, 'f', -1, 64)
			}
		}
		return word
	}
	if shift == (Ref{}) {
		return strings.ToUpper(word)
	}
	var column, row string
	if ref.Column > 0 {
		if word[0] == '$' {
			column, word = "$", word[1:]
		} else {
			ref.Column += shift.Column
		}
		if column += ColumnName(ref.Column); ref.Column < 1 || ref.Column > MaxColumns {
			return "#REF!"
		}
	}
	if ref.Row > 0 {
		if strings.Contains(word, "$") {
			row = "$"
		} else {
			ref.Row += shift.Row
		}
		if row += strconv.Itoa(int(ref.Row)); ref.Row < 1 || ref.Row > MaxRows {
			return "#REF!"
		}
	}
	return column + row
}

// Reference gives a range on a sheet in one spelling, and without dollars: Sales!B2:B5.
func Reference(text string) string {
	text = Formula(text, Ref{})[1:]
	cells := strings.LastIndexByte(text, '!') + 1
	area := strings.ReplaceAll(text[cells:], "$", "")
	if from, to, _ := strings.Cut(area, ":"); from == to {
		if _, ok := ParseRef(from); ok {
			area = from
		}
	}
	return text[:cells] + area
}
