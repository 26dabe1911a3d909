package lang

import (
	"slices"
	"strings"
	"sync"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// source finds the text of a node. expr locates only one token of each, so the rest is worked out when it is needed.
type source struct {
	text string
	root ast.Node

	// For the body of a function, the call that it was written out for, and the text of that.
	call   ast.Node
	caller *source

	once   sync.Once
	tokens []lexer.Token
}

// token stands for the one token at which expr locates node.
func token(node ast.Node) ast.Node {
	only := &ast.NilNode{}
	only.SetLocation(node.Location())
	return only
}

// extent collects the first and last token of the nodes that it visits.
type extent struct {
	tokens      []lexer.Token
	first, last int
}

func (e *extent) Visit(node *ast.Node) {
	i, found := slices.BinarySearchFunc(e.tokens, (*node).Location().From, func(t lexer.Token, at int) int { return t.From - at })
	if !found {
		return
	}
	first, last := i, i
	switch n := (*node).(type) {
	case *ast.ConditionalNode, *ast.PairNode:
		return // located at a token that is not theirs
	case *ast.VariableDeclaratorNode:
		first--
	case *ast.CallNode, *ast.BuiltinNode:
		last++
	case *ast.PointerNode:
		if n.Name != "" {
			last++
		}
	}
	e.first, e.last = min(e.first, first), max(e.last, last)
}

// span is the runes of the source that spell node.
func (s *source) span(node ast.Node) (from, to int) {
	s.once.Do(func() { s.tokens, _ = lexer.Lex(file.NewSource(s.text)) }) // it has been parsed
	e := extent{tokens: slices.DeleteFunc(slices.Clone(s.tokens), func(t lexer.Token) bool { return t.Kind == lexer.EOF })}
	e.first, e.last = len(e.tokens), -1
	if ast.Walk(&node, &e); e.last < 0 {
		return 0, 0
	}
	e.last = min(e.last, len(e.tokens)-1)
	depth, lowest := 0, 0
	for _, t := range e.tokens[e.first : e.last+1] {
		depth += nesting(t)
		lowest = min(lowest, depth)
	}
	for open := depth - lowest; open > 0 && e.last+1 < len(e.tokens); open += nesting(e.tokens[e.last]) {
		e.last++
	}
	for ; lowest < 0 && e.first > 0; lowest += nesting(e.tokens[e.first]) {
		e.first--
	}
	return e.tokens[e.first].From, e.tokens[e.last].To
}

func nesting(t lexer.Token) int {
	switch {
	case t.Kind != lexer.Bracket:
		return 0
	case strings.ContainsAny(t.Value, "([{"):
		return 1
	}
	return -1
}

// quote is the text of node, on one line.
func (s *source) quote(node ast.Node) string {
	from, to := s.span(node)
	lines := strings.Split(string([]rune(s.text)[from:to]), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}
