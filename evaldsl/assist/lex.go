// Package assist is what an editor needs to know about expressions that are still being typed: their tokens,
// what may follow, help, and the facts to pick from. It imports evaldsl and what is below it, and no window.
package assist

import (
	"slices"
	"strings"
	"unicode"
)

// Kind is what a piece of an expression is.
type Kind int

// The kinds of token. A Field is any name after a dot, called or not.
const (
	Name Kind = iota
	Function
	Field
	Keyword
	Text
	Number
	Comment
	Pointer
	Operator
	Bracket
)

// Token is a piece of an expression, with its place in runes.
type Token struct {
	Kind     Kind
	From, To int
	Text     string
	Open     bool // quoted text that lacks its last quote
}

var keywords = []string{
	"and", "or", "not", "in", "contains", "startsWith", "endsWith", "matches", "let", "if", "else", "true", "false", "nil",
}

// IsWord reports whether r can be part of a name.
func IsWord(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Lex splits any text into tokens. Unlike expr's own lexer it never gives up, as most keys leave an expression unfinished.
func Lex(text []rune) (tokens []Token) {
	for at := 0; at < len(text); {
		if unicode.IsSpace(text[at]) {
			at++
			continue
		}
		t := Token{From: at}
		t.Kind, t.To, t.Open = scan(text, at)
		t.Text, at = string(text[t.From:t.To]), t.To
		switch {
		case t.Kind != Name:
		case len(tokens) > 0 && isDot(tokens[len(tokens)-1]):
			t.Kind = Field
		case slices.Contains(keywords, t.Text):
			t.Kind = Keyword
		case starts(text, at, "("):
			t.Kind = Function
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func isDot(t Token) bool { return t.Kind == Operator && (t.Text == "." || t.Text == "?.") }

func starts(text []rune, at int, prefix string) bool {
	return at+len(prefix) <= len(text) && string(text[at:at+len(prefix)]) == prefix
}

func scan(text []rune, at int) (kind Kind, end int, open bool) {
	until := func(from int, stop func(int) bool) int {
		for from < len(text) && !stop(from) {
			from++
		}
		return from
	}
	switch r := text[at]; {
	case r == '"' || r == '\'' || r == '`':
		return scanText(text, at)
	case starts(text, at, "//"):
		return Comment, until(at, func(i int) bool { return text[i] == '\n' }), false
	case starts(text, at, "/*"):
		return Comment, min(until(at+2, func(i int) bool { return starts(text, i, "*/") })+2, len(text)), false
	case unicode.IsDigit(r):
		return Number, until(at, func(i int) bool { return !IsWord(text[i]) && (text[i] != '.' || starts(text, i, "..")) }), false
	case r == '#':
		return Pointer, until(at+1, func(i int) bool { return !IsWord(text[i]) }), false
	case IsWord(r):
		return Name, until(at, func(i int) bool { return !IsWord(text[i]) }), false
	case strings.ContainsRune("()[]{}", r):
		return Bracket, at + 1, false
	case starts(text, at, "?.") || starts(text, at, "..") || starts(text, at, "||"):
		return Operator, at + 2, false
	}
	return Operator, at + 1, false
}

func scanText(text []rune, at int) (kind Kind, end int, open bool) {
	quote := text[at]
	for end = at + 1; end < len(text); end++ {
		switch {
		case text[end] == quote:
			return Text, end + 1, false
		case quote == '`':
		case text[end] == '\n':
			return Text, end, true
		case text[end] == '\\':
			end++
		}
	}
	return Text, len(text), true
}

func opens(t Token) bool { return t.Kind == Bracket && strings.ContainsAny(t.Text, "([{") }

// Partner is the index of the bracket that pairs with the one at i, or -1.
func Partner(tokens []Token, i int) int {
	step, depth := -1, 0
	if opens(tokens[i]) {
		step = 1
	}
	for ; i >= 0 && i < len(tokens); i += step {
		if tokens[i].Kind != Bracket {
			continue
		}
		if opens(tokens[i]) {
			depth++
		} else {
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}
