package css

import (
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	token "github.com/tdewolff/parse/v2/css"
)

// speller joins words with at most one space between them, and none inside the ends of a bracket.
type speller struct {
	strings.Builder
	space, opened bool
}

func (s *speller) add(w word) {
	switch {
	case w.kind == token.WhitespaceToken:
		s.space = true
		return
	case s.space && s.Len() > 0 && !s.opened && w.depthChange() >= 0 && w.kind != token.CommaToken:
		s.WriteByte(' ')
	}
	s.WriteString(w.text)
	s.space, s.opened = w.kind == token.CommaToken, w.depthChange() > 0
}

// spaced adds a word with a space on both sides.
func (s *speller) spaced(w word) {
	s.space = true
	s.add(w)
	s.space = true
}

func unquote(text string) string {
	if len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return strings.ReplaceAll(text[1:len(text)-1], `\`+text[:1], text[:1])
	}
	return text
}

func quote(text string) string { return `"` + strings.ReplaceAll(unquote(text), `"`, `\"`) + `"` }

var (
	frames      = map[string]string{"from": "0%", "to": "100%"}
	oldElements = map[string]bool{"before": true, "after": true, "first-line": true, "first-letter": true}
)

func selector(words []word) string {
	var s speller
	inAttribute, inValue := false, false
	for i, w := range words {
		previous := func(n int) string {
			if i < n {
				return ""
			}
			return words[i-n].text
		}
		switch {
		case w.kind == token.LeftBracketToken || w.kind == token.RightBracketToken:
			inAttribute, inValue = w.kind == token.LeftBracketToken, false
		case inAttribute && w.kind == token.WhitespaceToken:
			continue
		case inValue:
			w.text, inValue = quote(w.text), false
		case inAttribute:
			inValue = strings.HasSuffix(w.text, "=")
		case w.text == ">" || w.text == "+" || w.text == "~":
			s.spaced(w)
			continue
		case (w.kind == token.IdentToken || w.kind == token.FunctionToken) && previous(1) != ".":
			if w.text = strings.ToLower(w.text); oldElements[w.text] && previous(1) == ":" && previous(2) != ":" {
				w.text = ":" + w.text
			}
		}
		s.add(w)
	}
	if frame := frames[s.String()]; frame != "" {
		return frame
	}
	return s.String()
}

// heading spells an at-rule's name and condition.
func heading(words []word) string {
	var s speller
	name := strings.ToLower(words[0].text)
	s.spaced(word{token.AtKeywordToken, name})
	for _, w := range words[1:] {
		if w = literal(w); w.kind == token.IdentToken && name == "@media" {
			w.text = strings.ToLower(w.text)
		}
		s.space = s.space && w.kind != token.ColonToken
		s.add(w)
		s.space = s.space || w.kind == token.ColonToken
	}
	return s.String()
}

// literal gives numbers, strings and addresses their one spelling.
func literal(w word) word {
	switch w.kind {
	case token.StringToken:
		w.text = quote(w.text)
	case token.URLToken:
		w.text = "url(" + quote(strings.TrimSpace(strings.TrimSuffix(w.text[strings.IndexByte(w.text, '(')+1:], ")"))) + ")"
	case token.FunctionToken:
		w.text = strings.ToLower(w.text)
	case token.NumberToken, token.PercentageToken, token.DimensionToken:
		if n, unit, ok := number(w.text); ok {
			if n == 0 && (unit == "px" || unit == "em" || unit == "rem" || unit == "pt") {
				unit = ""
			}
			w.text = strconv.FormatFloat(n, 'f', -1, 64) + unit
		}
	}
	return w
}

func number(text string) (n float64, unit string, ok bool) {
	digits := parse.Number([]byte(text))
	n, err := strconv.ParseFloat(text[:digits], 64)
	return n, strings.ToLower(text[digits:]), err == nil
}

func hasAny(property string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(property, part) {
			return true
		}
	}
	return false
}

var weights = map[string]string{"400": "normal", "700": "bold"}

// value spells what a property is set to.
func value(property string, words []word) string {
	custom := strings.HasPrefix(property, "--")
	// These hold names of the author's own, in which case may count and "red" is no colour.
	named := !custom && (property == "font" || hasAny(property, "font-family", "animation", "grid", "counter", "container"))
	var s speller
	for i := 0; i < len(words); i++ {
		w := literal(words[i])
		switch hex, length := color(words[i:]); {
		case length > 0 && !named:
			w, i = word{token.HashToken, hex}, i+length-1
		case w.kind == token.IdentToken && !named && !custom && !strings.HasPrefix(w.text, "--"):
			w.text = strings.ToLower(w.text)
		case w.kind == token.StringToken && (property == "font" || property == "font-family"):
			w.text = unquote(w.text)
		case w.text == "/" || w.text == "*":
			s.spaced(w)
			continue
		}
		s.add(w)
	}
	if weight := weights[s.String()]; weight != "" && property == "font-weight" {
		return weight
	}
	return s.String()
}
