package spreadsheet

import "strings"

// NumberFormat gives a format code in the one spelling that survives a change of app: dates in small letters, and
// no backslash or quotes around a character that stands for itself anyway.
func NumberFormat(code string) string {
	const plain = " -+():$€£¥/,."
	if code == "" || strings.EqualFold(code, "General") {
		return "General"
	}
	var out, literal strings.Builder
	dated := false
	endLiteral := func() {
		text := literal.String()
		literal.Reset()
		safe := plain
		if !dated {
			safe = strings.TrimRight(plain, "/,.") // in a number, these three have a meaning
		}
		start := len(text) - len(strings.TrimLeft(text, safe))
		core := strings.TrimRight(text[start:], safe)
		out.WriteString(text[:start])
		if core != "" {
			out.WriteString(`"` + core + `"`)
		}
		out.WriteString(text[start+len(core):])
	}
	for runes := []rune(code); len(runes) > 0; {
		r, length := runes[0], 1
		switch {
		case r == '\\' && len(runes) > 1 && runes[1] != '"':
			literal.WriteRune(runes[1])
			length = 2
		case r == '"':
			length = through(runes, '"')
			literal.WriteString(strings.Trim(string(runes[:length]), `"`))
		case r > 0x7f || strings.ContainsRune(" -+():$", r):
			literal.WriteRune(r)
		default:
			endLiteral()
			switch {
			case r == '[':
				length = through(runes, ']')
				out.WriteString(strings.ToUpper(string(runes[:length])))
			case strings.ContainsRune(`_*\`, r):
				length = min(2, len(runes))
				out.WriteString(string(runes[:length]))
			case strings.EqualFold(string(runes[:min(5, len(runes))]), "AM/PM"):
				length = 5
				out.WriteString("AM/PM")
			case strings.ContainsRune("ymdhsYMDHS", r):
				dated = true
				out.WriteRune(r | 0x20)
			default:
				out.WriteRune(r)
			}
		}
		runes = runes[length:]
	}
	endLiteral()
	return out.String()
}

// through measures from the first rune to the next closer, or to the end.
func through(runes []rune, closer rune) int {
	for i := 1; i < len(runes); i++ {
		if runes[i] == closer {
			return i + 1
		}
	}
	return len(runes)
}
