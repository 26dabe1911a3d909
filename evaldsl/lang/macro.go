package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"deskstudio/model"
)

// macro is a function that is written in the language. Each call is replaced by its body, and typed there.
type macro struct {
	head     string // as it was declared: "total(sheet, column)"
	params   []string
	text     string
	body     ast.Node
	problems model.Problems
}

// define adds the task's own functions, and the shared ones whose names are still free.
func (s *Scope) define(own, shared []model.Binding) (problems model.Problems) {
	var mine []*macro
	for i, definition := range slices.Concat(own, shared) {
		name, m, why := parseHead(definition.Name)
		if why == "" {
			why = s.refuse(name)
		}
		switch {
		case why == "":
			m.text, s.macros[name] = definition.Expr, m
			if i < len(own) {
				mine = append(mine, m)
			}
		case i < len(own):
			problems = append(problems, model.Problem{Field: "functions." + definition.Name, Message: why})
		}
	}
	calls := map[*macro][]*macro{}
	for _, m := range s.macros {
		calls[m] = s.parseBody(m)
	}
	for _, name := range slices.Sorted(maps.Keys(s.macros)) {
		if m := s.macros[name]; leadsTo(calls, m, m, map[*macro]bool{}) {
			m.problems = append(m.problems, model.Problem{Message: name + " calls itself, which a function cannot do", Fix: "go through a list with map or reduce"})
		}
	}
	for _, m := range mine {
		problems = append(problems, InField("functions."+m.head, m.problems)...)
	}
	return problems
}

func parseHead(head string) (name string, m *macro, why string) {
	name, rest, opened := strings.Cut(head, "(")
	params, closed := strings.CutSuffix(strings.TrimSpace(rest), ")")
	if !opened || !closed {
		return "", nil, "a function is named with its parameters, as in total(sheet, column)"
	}
	m = &macro{head: head}
	if strings.TrimSpace(params) == "" {
		return strings.TrimSpace(name), m, ""
	}
	for param := range strings.SplitSeq(params, ",") {
		param = strings.TrimSpace(param)
		if why := reserved(param); why != "" {
			return "", nil, why
		}
		if slices.Contains(m.params, param) {
			return "", nil, fmt.Sprintf("the parameter %s is there twice", param)
		}
		m.params = append(m.params, param)
	}
	return strings.TrimSpace(name), m, ""
}

// mentions collects the names that a tree uses, and those that it declares.
type mentions struct {
	used     []*ast.IdentifierNode
	declared []string
	called   map[ast.Node]bool
}

func (v *mentions) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		v.used = append(v.used, n)
	case *ast.VariableDeclaratorNode:
		v.declared = append(v.declared, n.Name)
	case *ast.CallNode:
		v.called[n.Callee] = true
	}
}

// parseBody checks what can be without the types of the arguments, and gives the functions that the body calls.
func (s *Scope) parseBody(m *macro) (calls []*macro) {
	tree, err := parser.Parse(m.text)
	if err != nil {
		m.problems = model.Problems{syntaxProblem(m.text, err)}
		return nil
	}
	found := &mentions{called: map[ast.Node]bool{}}
	ast.Walk(&tree.Node, found)
	c := &compiler{scope: s, source: &source{text: m.text, root: tree.Node}}
	known := slices.Concat(m.params, found.declared, s.names())
	for _, n := range found.used {
		if callee := s.macros[n.Value]; callee != nil && found.called[n] {
			calls = append(calls, callee)
		} else if !slices.Contains(known, n.Value) {
			c.unknown(n, "unknown name "+n.Value, n.Value, known)
		}
	}
	m.body, m.problems = tree.Node, c.problems
	return calls
}

func leadsTo(calls map[*macro][]*macro, from, to *macro, seen map[*macro]bool) bool {
	seen[from] = true
	return slices.ContainsFunc(calls[from], func(next *macro) bool { return next == to || !seen[next] && leadsTo(calls, next, to, seen) })
}

// expand writes a function out in place of its call. Each argument is evaluated once, before the body,
// unless the body only needs to know where it points.
func (c *compiler) expand(n *ast.CallNode, m *macro, lower func(ast.Node) term) term {
	switch {
	case m.problems != nil:
		return c.problem(n.Callee, "", "%s has a problem of its own: %s", m.head, m.problems[0].Message)
	case len(n.Arguments) != len(m.params):
		return c.problem(n, "", "%s cannot take %d arguments", m.head, len(n.Arguments))
	}
	known := len(c.problems)
	params := make([]*local, len(m.params))
	for i, name := range m.params {
		params[i] = c.newLocal(name, c.lowerAside(n.Arguments[i]))
	}
	if len(c.problems) > known {
		return term{node: &ast.NilNode{}, from: n, typ: anyType}
	}
	body := c.within(&source{text: m.text, root: m.body, call: n, caller: c.source}, params, func() term { return lower(m.body) })
	if len(c.problems) > known {
		inner := c.problems[known]
		c.problems = c.problems[:known]
		return c.problem(n, inner.Fix, "in %s: %s", m.head, inner.Message)
	}
	hidden := body.site != nil && !body.site.shown
	if body.site != nil {
		body.site.shown = false // the call stands for it
	}
	whole := body
	for _, l := range slices.Backward(params) {
		if l.read {
			whole = joined(n, &ast.VariableDeclaratorNode{Name: l.variable, Value: l.value.node, Expr: whole.node}, body.typ, whole)
		}
	}
	t := c.apply(n, body.typ, func(_ *frame, args []any) (any, error) { return args[0], nil }, whole)
	t.text, t.site.shown = body.text, t.varies && !hidden
	return t
}

// Macros lists the functions that are written in the language, sorted, each named with its parameters.
func (s *Scope) Macros() (macros []model.Binding) {
	for _, name := range slices.Sorted(maps.Keys(s.macros)) {
		macros = append(macros, model.Binding{Name: s.macros[name].head, Expr: s.macros[name].text})
	}
	return macros
}
