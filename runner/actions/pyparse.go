package actions

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// call is a statement of the only kind that is read: a function's name, and arguments that are literals.
// A value is a float64, a string, a []any, or nil for None and for names such as True and pyautogui.easeInQuad.
type call struct {
	name     string
	args     []any
	keywords map[string]any
}

const deepestList = 4

type pyTokens struct{ blank, space, skipped, name, keyword, number, quote *regexp.Regexp }

var tokens = sync.OnceValue(func() pyTokens {
	at := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) }
	return pyTokens{
		blank: at(`(?:[\s;]|#.*)*`), space: at(`(?:\s|#.*)*`), skipped: at(`import\s[^;\n]*|pyautogui\.[A-Z_]+ *= *[\w.]+`),
		name: at(`[A-Za-z_][\w.]*`), keyword: at(`\w+\s*=`), number: at(`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`),
		quote: at(`[rRuU]?(?:"""|'''|"|')`),
	}
})

type pyParser struct {
	pyTokens
	rest string
}

func (p *pyParser) take(token *regexp.Regexp) string {
	text := token.FindString(p.rest)
	p.rest = p.rest[len(text):]
	return text
}

func (p *pyParser) mark(mark string) (there bool) {
	p.take(p.space)
	p.rest, there = strings.CutPrefix(p.rest, mark)
	return there
}

func (p *pyParser) unexpected() error {
	return fmt.Errorf("cannot read %.40q: only calls with plain values are understood, and no code is run", p.rest)
}

func parsePython(code string) (calls []call, err error) {
	p := &pyParser{tokens(), code}
	for p.take(p.blank); p.rest != ""; p.take(p.blank) {
		if p.take(p.skipped) != "" {
			continue
		}
		statement := *p
		c := call{name: p.take(p.name), keywords: map[string]any{}}
		if c.name == "" || !p.mark("(") {
			return nil, statement.unexpected()
		}
		if c.args, err = p.values(")", c.keywords, 0); err != nil {
			return nil, err
		}
		calls = append(calls, c)
	}
	return calls, nil
}

// values reads a list up to its closing mark. Keywords is nil where there may be none.
func (p *pyParser) values(closing string, keywords map[string]any, depth int) ([]any, error) {
	values := []any{}
	for !p.mark(closing) {
		keyword, spread := "", keywords != nil && p.mark("*")
		if keywords != nil {
			keyword = strings.TrimRight(p.take(p.keyword), "= \t\r\n\f")
		}
		value, err := p.value(depth)
		switch list, isList := value.([]any); {
		case err != nil:
			return nil, err
		case keyword != "":
			keywords[keyword] = value
		case spread && isList:
			values = append(values, list...)
		default:
			values = append(values, value)
		}
		if !p.mark(",") && !strings.HasPrefix(p.rest, closing) {
			return nil, p.unexpected()
		}
	}
	return values, nil
}

func (p *pyParser) value(depth int) (any, error) {
	switch {
	case depth < deepestList && p.mark("["):
		return p.values("]", nil, depth+1)
	case depth < deepestList && p.mark("("):
		return p.values(")", nil, depth+1)
	}
	if opening := p.take(p.quote); opening != "" {
		return p.text(strings.TrimLeft(opening, "rRuU"), opening[0] == 'r' || opening[0] == 'R')
	}
	if number := p.take(p.number); number != "" {
		return strconv.ParseFloat(number, 64)
	}
	before := *p
	if name := p.take(p.name); name == "None" || name == "True" || name == "False" || strings.HasPrefix(name, "pyautogui.") {
		return nil, nil
	}
	return nil, before.unexpected()
}

// text reads a string up to its closing quote. As in Python, an unknown escape keeps its backslash.
func (p *pyParser) text(quote string, raw bool) (string, error) {
	var text strings.Builder
	for p.rest != "" {
		if rest, closed := strings.CutPrefix(p.rest, quote); closed {
			p.rest = rest
			return text.String(), nil
		}
		size := 1
		switch escape := p.rest[:min(2, len(p.rest))]; {
		case escape[0] != '\\' || len(escape) < 2:
			text.WriteByte(escape[0])
		case raw:
			size, _ = text.WriteString(escape)
		case escape[1] == '\n':
			size = 2
		case escape[1] == '"' || escape[1] == '\'':
			size = 2
			text.WriteByte(escape[1])
		default:
			r, _, tail, err := strconv.UnquoteChar(p.rest, 0)
			if err != nil || !utf8.ValidRune(r) {
				r, tail = '\\', p.rest[1:]
			}
			size = len(p.rest) - len(tail)
			text.WriteRune(r)
		}
		p.rest = p.rest[size:]
	}
	return "", errors.New("a string is not closed")
}
