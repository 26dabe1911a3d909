package yamledit

// endOfText is what lies past the last line.
const endOfText rune = -1

func (l *Layout) at(p position) rune {
	switch {
	case p.line < 0 || p.line >= len(l.lines) || p.column < 0:
		return endOfText
	case p.column >= len(l.lines[p.line]):
		return '\n'
	default:
		return l.lines[p.line][p.column]
	}
}

// from is the rest of p's line.
func (l *Layout) from(p position) []rune {
	if r := l.at(p); r == endOfText || r == '\n' {
		return nil
	}
	return l.lines[p.line][p.column:]
}

func (l *Layout) next(p position) position {
	if l.at(p) == '\n' {
		return position{p.line + 1, 0}
	}
	return position{p.line, p.column + 1}
}

func (l *Layout) skipSpace(p position) position {
	for isSpace(l.at(p)) {
		p = l.next(p)
	}
	return p
}

// skipProperty passes an anchor or a tag, and the space and comments after it.
func (l *Layout) skipProperty(p position) position {
	for r := l.at(p); r != endOfText && !isSpace(r) && r != ','; r = l.at(p) {
		p = l.next(p)
	}
	for p = l.skipSpace(p); l.at(p) == '#'; {
		p = l.skipSpace(position{p.line + 1, 0})
	}
	return p
}

// skipText passes a plain or block scalar. These differ from their text in white space alone.
func (l *Layout) skipText(p position, text string) position {
	for _, r := range text {
		if !isSpace(r) {
			p = l.next(l.skipSpace(p))
		}
	}
	return p
}

func (l *Layout) skipQuoted(p position) position {
	quote := l.at(p)
	for p = l.next(p); l.at(p) != endOfText; p = l.next(p) {
		r := l.at(p)
		switch {
		case quote == '"' && r == '\\', quote == '\'' && r == quote && l.at(l.next(p)) == quote:
			p = l.next(p)
		case r == quote:
			return l.next(p)
		}
	}
	return p
}
