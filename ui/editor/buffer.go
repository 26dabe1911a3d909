package editor

import (
	"slices"
	"strings"
	"unicode"

	"deskstudio/evaldsl/assist"
)

const maxUndo = 500

// state is the text and the selection in it, which runs between the anchor and the caret. The text is never changed in place.
type state struct {
	text          []rune
	caret, anchor int
}

// buffer is a state with its history.
type buffer struct {
	state
	undone, done []state
	run          string // the kind of edit that the last undo step is gathering
}

func (s state) selection() (from, to int) { return min(s.caret, s.anchor), max(s.caret, s.anchor) }

func (s state) selected() string {
	from, to := s.selection()
	return string(s.text[from:to])
}

// replace puts text between from and to, and the caret after it. Edits of one run that follow each other are undone together.
func (b *buffer) replace(from, to int, text, run string) (changed bool) {
	if from == to && text == "" {
		return false
	}
	if run == "" || run != b.run {
		b.done = append(b.done[max(len(b.done)-maxUndo, 0):], b.state)
	}
	added := []rune(tidy(text))
	b.state = state{slices.Concat(b.text[:from], added, b.text[to:]), from + len(added), from + len(added)}
	b.undone, b.run = nil, run
	return true
}

// tidy gives pasted text the line ends that the editor shows.
func tidy(text string) string { return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) }

func (b *buffer) travel(from, to *[]state) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	*to = append(*to, b.state)
	b.state, *from, b.run = (*from)[last], (*from)[:last], ""
	return true
}

func (b *buffer) undo() bool { return b.travel(&b.done, &b.undone) }
func (b *buffer) redo() bool { return b.travel(&b.undone, &b.done) }

func (b *buffer) moveTo(at int, extend bool) {
	if b.caret, b.run = min(max(at, 0), len(b.text)), ""; !extend {
		b.anchor = b.caret
	}
}

// joins reports whether r is drawn as one with the rune before it.
func joins(r rune) bool { return unicode.In(r, unicode.Mn, unicode.Me) }

// beside is the place one character from at, in a direction of 1 or -1.
func (s state) beside(at, direction int) int {
	for at += direction; at > 0 && at < len(s.text) && joins(s.text[at]); {
		at += direction
	}
	return min(max(at, 0), len(s.text))
}

type class int

const (
	space class = iota
	word
	sign
)

func classOf(r rune) class {
	switch {
	case unicode.IsSpace(r):
		return space
	case assist.IsWord(r) || joins(r):
		return word
	}
	return sign
}

// past is the place after the runes of a class, in a direction.
func (s state) past(at, direction int, c class) int {
	for {
		if next := at + min(direction, 0); next < 0 || next >= len(s.text) || classOf(s.text[next]) != c {
			return at
		}
		at += direction
	}
}

// wordBeside is the place one word, or one run of signs, from the caret.
func (s state) wordBeside(direction int) int {
	at := s.past(s.caret, direction, space)
	if end := s.past(at, direction, word); end != at {
		return end
	}
	return s.past(at, direction, sign)
}

func (s state) wordAt(at int) (from, to int) {
	if len(s.text) == 0 {
		return 0, 0
	}
	c := classOf(s.text[min(at, len(s.text)-1)])
	if at > 0 && classOf(s.text[at-1]) == word {
		c = word
	}
	return s.past(at, -1, c), s.past(at, 1, c)
}

func (s state) lineAt(at int) (from, to int) {
	for from = at; from > 0 && s.text[from-1] != '\n'; {
		from--
	}
	for to = at; to < len(s.text) && s.text[to] != '\n'; {
		to++
	}
	return from, to
}

// indent is what a new line at the caret starts with: the space of this one, and more after an opening bracket.
func (s state) indent() string {
	caret, _ := s.selection()
	from, _ := s.lineAt(caret)
	indent := string(s.text[from:min(s.past(from, 1, space), caret)])
	if caret > 0 && strings.ContainsRune("([{", s.text[caret-1]) {
		indent += "  "
	}
	return indent
}
