package odf

import (
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
)

// outside splits text at the separators that are not within quotes or brackets.
func outside(text, separators string) []string {
	var parts []string
	var quote byte
	depth, start := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			parts, start = append(parts, text[start:i]), i+1
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		}
	}
	return append(parts, text[start:])
}

// address respells $Sales.A1:.B2 as Sales!A1:B2.
func address(text string) string {
	var out strings.Builder
	var previous string
	for i, end := range outside(text, ":") {
		if i > 0 {
			out.WriteByte(':')
		}
		dot := strings.LastIndexByte(end, '.')
		if sheet := strings.TrimPrefix(end[:max(dot, 0)], "$"); sheet != "" && sheet != previous {
			out.WriteString(sheet + "!")
			previous = sheet
		}
		out.WriteString(end[dot+1:])
	}
	return out.String()
}

func reference(text string) string { return spreadsheet.Reference(address(text)) }

// formula respells OpenFormula as workbooks have it, with its =.
func formula(text string, shift spreadsheet.Ref) string {
	text = strings.TrimPrefix(text, "of:")
	var out strings.Builder
	for array := false; text != ""; {
		n := 1
		switch c := text[0]; {
		case c == '"':
			inner, _, _ := strings.Cut(text[1:], `"`)
			n = min(len(inner)+2, len(text))
			out.WriteString(text[:n])
		case c == '[':
			inner, _, _ := strings.Cut(text[1:], "]")
			out.WriteString(address(inner))
			n = min(len(inner)+2, len(text))
		case strings.HasPrefix(text, "COM.MICROSOFT."):
			n = len("COM.MICROSOFT.")
		case c == ';' || c == '~':
			out.WriteByte(',')
		case c == '|' && array:
			out.WriteByte(';')
		default:
			array = c == '{' || array && c != '}'
			out.WriteByte(c)
		}
		text = text[n:]
	}
	return spreadsheet.Formula(out.String(), shift)
}
