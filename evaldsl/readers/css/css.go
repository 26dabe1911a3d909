// Package css reads style sheets, with one spelling for each selector and value. It imports facts and reader.
package css

import (
	"errors"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	token "github.com/tdewolff/parse/v2/css"

	"deskstudio/evaldsl/reader"
)

const (
	maxBytes = 4 << 20
	maxDepth = 32
	// maxWork bounds the text that lists of selectors and nesting multiply out to.
	maxWork = 32 << 20
)

var (
	errCutShort = errors.New("is cut short: a block, bracket or comment is never closed")
	errDepth    = errors.New("is nested more than 32 deep")
	errWork     = errors.New("is past the limit: its rules multiply out to more than 32 MB")
)

// Sheet is a style sheet, or what an at-rule holds.
type Sheet struct {
	Rules      map[string]*Declarations `expr:"rules" help:"The declarations by selector, spelt as in \"nav > a:hover\". Lists of selectors are split, and repeated ones merged."`
	AtRules    map[string]*Sheet        `expr:"at_rules" fact:"sparse" help:"What each at-rule holds, by its heading, as in \"@media (max-width: 600px)\" or \"@keyframes fade\"."`
	FontFaces  []*Declarations          `expr:"font_faces" fact:"sparse" help:"The @font-face rules."`
	Statements []string                 `expr:"statements" fact:"sparse" help:"The at-rules without a block, such as @import."`
}

// Reader is css(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "css", Format: "a style sheet", Extensions: []string{".css"},
		Help:    "A style sheet. Comments, spacing and order do not matter; colours are #RRGGBB, or #RRGGBBAA.",
		Example: `css("~/site/style.css").rules["nav a"]["color"] == "#FF0000"`,
	}, func(in *reader.Input) (*Sheet, error) {
		data, err := in.PlainText(maxBytes)
		if err != nil {
			return nil, err
		}
		in.Weight += 20 * int64(len(data))
		return Parse(string(data))
	})
}

// Parse reads a style sheet.
func Parse(text string) (*Sheet, error) {
	sheet := &Sheet{}
	return sheet, newParser(text).block(sheet, nil, 0)
}

// ParseStyle reads a style attribute, as far as it is whole.
func ParseStyle(text string) *Declarations {
	sheet := &Sheet{}
	_ = newParser(text).block(sheet, []string{""}, 0) // a browser, too, keeps what it could read
	return sheet.rule("")
}

func (s *Sheet) rule(selector string) *Declarations {
	if s.Rules == nil {
		s.Rules = map[string]*Declarations{}
	}
	if s.Rules[selector] == nil {
		s.Rules[selector] = &Declarations{values: map[string]string{}}
	}
	return s.Rules[selector]
}

func (s *Sheet) atRule(heading string) *Sheet {
	if s.AtRules == nil {
		s.AtRules = map[string]*Sheet{}
	}
	if s.AtRules[heading] == nil {
		s.AtRules[heading] = &Sheet{}
	}
	return s.AtRules[heading]
}

type word struct {
	kind token.TokenType
	text string
}

// depthChange is 1 for what opens a bracket, and -1 for what closes one.
func (w word) depthChange() int {
	switch w.kind {
	case token.FunctionToken, token.LeftParenthesisToken, token.LeftBracketToken:
		return 1
	case token.RightParenthesisToken, token.RightBracketToken:
		return -1
	}
	return 0
}

type parser struct {
	lexer *token.Lexer
	work  int
}

func newParser(text string) *parser {
	return &parser{lexer: token.NewLexer(parse.NewInputString(text))}
}

// phrase gives the words up to the next {, }, ; or the end, and which of those it was.
func (p *parser) phrase() (words []word, end token.TokenType, err error) {
	for depth := 0; ; {
		kind, data := p.lexer.Next()
		w := word{kind, string(data)}
		switch {
		case kind == token.ErrorToken && depth > 0, kind == token.CommentToken && !strings.HasSuffix(w.text, "*/"):
			return nil, kind, errCutShort
		case kind == token.CommentToken || kind == token.CDOToken || kind == token.CDCToken:
		case kind == token.ErrorToken,
			depth == 0 && (kind == token.LeftBraceToken || kind == token.RightBraceToken || kind == token.SemicolonToken):
			return trim(words), kind, nil
		case kind == token.WhitespaceToken && len(words) > 0 && words[len(words)-1].kind == kind:
		default:
			if depth = max(0, depth+w.depthChange()); depth > maxDepth {
				return nil, kind, errDepth
			}
			words = append(words, w)
		}
	}
}

func trim(words []word) []word {
	for len(words) > 0 && words[0].kind == token.WhitespaceToken {
		words = words[1:]
	}
	for len(words) > 0 && words[len(words)-1].kind == token.WhitespaceToken {
		words = words[:len(words)-1]
	}
	return words
}

// block reads to the end of a block, whose declarations belong to the selectors.
func (p *parser) block(sheet *Sheet, selectors []string, depth int) error {
	if depth > maxDepth {
		return errDepth
	}
	for {
		words, end, err := p.phrase()
		switch {
		case err != nil:
		case end == token.LeftBraceToken:
			err = p.nested(sheet, selectors, words, depth+1)
		case end == token.ErrorToken && (depth > 0 || len(words) > 0 && selectors == nil):
			err = errCutShort
		case len(words) > 0 && words[0].kind == token.AtKeywordToken:
			if text := heading(words); !strings.HasPrefix(text, "@charset") {
				sheet.Statements = append(sheet.Statements, text)
			}
		case depth == 0 && selectors == nil && (len(words) > 0 || end == token.RightBraceToken):
			err = errors.New("is not valid CSS: it has a declaration or a } outside any rule")
		default:
			err = p.declare(sheet, selectors, words)
		}
		if err != nil || end == token.ErrorToken || end == token.RightBraceToken {
			return err
		}
	}
}

func (p *parser) spend(n int) error {
	if p.work += n + 32; p.work > maxWork {
		return errWork
	}
	return nil
}

func (p *parser) nested(sheet *Sheet, outer []string, words []word, depth int) error {
	if len(words) > 0 && words[0].kind == token.AtKeywordToken {
		switch name := heading(words); {
		case name == "@font-face":
			face := &Sheet{}
			sheet.FontFaces = append(sheet.FontFaces, face.rule(""))
			return p.block(face, []string{""}, depth)
		case outer == nil:
			return p.block(sheet.atRule(name), []string{""}, depth) // as @page declares without a selector
		default:
			return p.block(sheet.atRule(name), outer, depth)
		}
	}
	if outer == nil {
		outer = []string{""}
	}
	var selectors []string
	for _, part := range split(words, token.CommaToken) {
		inner := selector(part)
		for _, parent := range outer {
			if err := p.spend(len(inner) + len(parent)*(1+strings.Count(inner, "&"))); err != nil {
				return err
			}
			if parent != "" && strings.Contains(inner, "&") {
				selectors = append(selectors, strings.ReplaceAll(inner, "&", parent))
			} else {
				selectors = append(selectors, strings.TrimSpace(parent+" "+inner))
			}
		}
	}
	return p.block(sheet, selectors, depth)
}

func (p *parser) declare(sheet *Sheet, selectors []string, words []word) error {
	colon := slices.IndexFunc(words, func(w word) bool { return w.kind == token.ColonToken })
	if colon < 0 || len(trim(words[:colon])) != 1 {
		return nil // a browser skips it
	}
	name := words[0].text
	if !strings.HasPrefix(name, "--") {
		name = strings.ToLower(name)
	}
	d := newDeclaration(name, trim(words[colon+1:]))
	for _, selector := range selectors {
		if err := p.spend(len(selector) + 32*len(d.longhands)); err != nil {
			return err
		}
		sheet.rule(selector).set(d)
	}
	return nil
}

// split cuts words at each separator that is in no bracket.
func split(words []word, separator token.TokenType) (parts [][]word) {
	start, depth := 0, 0
	for i, w := range words {
		if depth += w.depthChange(); depth == 0 && w.kind == separator {
			parts, start = append(parts, trim(words[start:i])), i+1
		}
	}
	return append(parts, trim(words[start:]))
}
