package lang

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"

	"deskstudio/evaldsl/facts"
)

// local is a name that the expression itself declares with `let x = ...;`.
type local struct {
	name  string
	value term
	loops int // how many loops were open where it was declared

	variable string  // its name in the compiled tree, where functions have been written out inside each other
	source   *source // of its value
	outer    []*local
	read     bool // its value is needed, and not only its address
}

func (c *compiler) newLocal(name string, value term) *local {
	c.declared++
	return &local{
		name: name, value: value, loops: len(c.loops),
		variable: fmt.Sprint(name, "$", c.declared), source: c.source, outer: slices.Clip(c.locals),
	}
}

// within lowers a node that was written somewhere else.
func (c *compiler) within(s *source, locals []*local, lower func() term) term {
	outerSource, outerLocals := c.source, c.locals
	c.source, c.locals = s, locals
	defer func() { c.source, c.locals = outerSource, outerLocals }()
	return lower()
}

// lower types and rewrites a node.
func (c *compiler) lower(node ast.Node) term { return c.closed(c.access(node, strict)) }

func (c *compiler) lowerAll(nodes []ast.Node) []term {
	terms := make([]term, len(nodes))
	for i, node := range nodes {
		terms[i] = c.lower(node)
	}
	return terms
}

func nodesOf(terms []term) []ast.Node {
	nodes := make([]ast.Node, len(terms))
	for i, t := range terms {
		nodes[i] = t.node
	}
	return nodes
}

// plain lowers the nodes that read nothing themselves.
func (c *compiler) plain(node ast.Node) term {
	switch n := node.(type) {
	case *ast.NilNode:
		return literal(n, nil)
	case *ast.BoolNode:
		return literal(n, n.Value)
	case *ast.IntegerNode:
		return literal(n, n.Value)
	case *ast.FloatNode:
		return literal(n, n.Value)
	case *ast.StringNode:
		return literal(n, n.Value)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.PointerNode:
		return c.pointer(n)
	case *ast.ArrayNode:
		return c.array(n)
	case *ast.MapNode:
		return c.mapping(n)
	case *ast.VariableDeclaratorNode:
		return c.declare(n)
	case *ast.ConditionalNode:
		cond, yes, no := c.boolean(c.lowerAside(n.Cond)), c.lower(n.Exp1), c.lower(n.Exp2)
		t := joined(n, &ast.ConditionalNode{Cond: cond.node, Exp1: yes.node, Exp2: no.node}, common(yes, no), yes, no)
		t.varies = t.varies || cond.varies
		return t
	case *ast.SequenceNode:
		return c.problem(n.Nodes[0], "join conditions with and", "the value before ; would be thrown away")
	}
	return c.problem(node, "", "this syntax is not part of the check language")
}

func literal(from ast.Node, value any) term {
	t := joined(from, &ast.ConstantNode{Value: value}, anyType)
	if value != nil {
		t.typ = reflect.TypeOf(value)
	}
	if text, ok := value.(string); ok {
		t.text = &text
	}
	return t
}

// common is the type that all the terms have, or any.
func common(terms ...term) reflect.Type {
	if len(terms) == 0 || slices.ContainsFunc(terms, func(t term) bool { return t.typ != terms[0].typ }) {
		return anyType
	}
	return terms[0].typ
}

// boolean insists on true or false, which expr's own operators do not.
func (c *compiler) boolean(t term) term {
	if !t.may(facts.KindBool) {
		return c.problem(t.from, "compare it with something", "this is %s, where true or false is needed", facts.TypeName(t.typ))
	}
	return c.guard(t, boolType, func(_ *frame, args []any) (any, error) {
		if _, ok := args[0].(bool); !ok {
			return nil, fmt.Errorf("%s is not true or false", facts.Brief(args[0]))
		}
		return args[0], nil
	})
}

func (c *compiler) array(n *ast.ArrayNode) term {
	items := c.lowerAll(n.Nodes)
	list := joined(n, &ast.ArrayNode{Nodes: nodesOf(items)}, reflect.SliceOf(common(items...)), items...)
	return c.guard(list, list.typ, bounded)
}

func (c *compiler) mapping(n *ast.MapNode) term {
	var operands []term
	built := &ast.MapNode{}
	for _, node := range n.Pairs {
		pair := node.(*ast.PairNode)
		key, value := c.lower(pair.Key), c.lower(pair.Value)
		if !key.may(facts.KindText) {
			c.problem(pair.Key, "", "a map's key is text, not %s", facts.TypeName(key.typ))
		}
		operands = append(operands, key, value)
		built.Pairs = append(built.Pairs, &ast.PairNode{Key: key.node, Value: value.node})
	}
	t := c.guard(joined(n, built, anyType, operands...), reflect.TypeFor[map[string]any](), bounded)
	t.site.mark(built)
	return t
}

func (c *compiler) declare(n *ast.VariableDeclaratorNode) term {
	why := reserved(n.Name)
	if c.source.caller == nil { // a function cannot know the names of the tasks that use it
		why = c.scope.refuse(n.Name)
	}
	if why != "" {
		c.problem(token(n), "choose another name", "%s", why)
	} else if c.local(n.Name) != nil {
		c.problem(token(n), "choose another name", "%q is already defined", n.Name)
	}
	value := c.lower(n.Value)
	l := c.newLocal(n.Name, value)
	c.locals = append(c.locals, l)
	body := c.lower(n.Expr)
	c.locals = l.outer
	t := joined(n, &ast.VariableDeclaratorNode{Name: l.variable, Value: value.node, Expr: body.node}, body.typ, body)
	t.text = body.text
	return t
}

func (c *compiler) local(name string) *local {
	if i := slices.IndexFunc(c.locals, func(l *local) bool { return l.name == name }); i >= 0 {
		return c.locals[i]
	}
	return nil
}

// name lowers a local, or a let name of the task, which is evaluated when it is first used.
func (c *compiler) name(n *ast.IdentifierNode) term {
	if l := c.local(n.Value); l != nil {
		l.read = true
		t := joined(n, &ast.IdentifierNode{Value: l.variable}, l.value.typ, l.value)
		t.text = l.value.text
		return t
	}
	if c.scope.lets[n.Value] == nil {
		return c.unknownName(n)
	}
	b := c.scope.resolve(n.Value)
	switch {
	case b.compiling:
		return c.problem(n, "", "%s is defined in terms of itself", n.Value)
	case b.compiled == nil:
		return c.problem(n, "", "%s has a problem of its own: %s", n.Value, b.problems[0].Message)
	}
	t := c.apply(n, b.compiled.Type, func(f *frame, _ []any) (any, error) { return f.let(b.compiled) })
	t.text = b.compiled.root.text
	return t.reading(b.compiled.root.origin)
}

func (c *compiler) unknownName(n *ast.IdentifierNode) term {
	names := c.scope.names()
	switch {
	case sides[n.Value] != 0:
		return c.problem(n, "", "%s goes in front of a reader, as in %s.file(path)", n.Value, n.Value)
	case slices.Contains(names, n.Value):
		return c.problem(n, "", "%s is a function: call it, as in %s(...)", n.Value, n.Value)
	case n.Value == "null" || n.Value == "None":
		return c.problem(n, "", "unknown name %s; did you mean nil?", n.Value)
	}
	for _, l := range c.locals {
		names = append(names, l.name)
	}
	if near := facts.Nearest(n.Value, append(names, "true", "false", "nil")); near != "" {
		return c.problem(n, "", "unknown name %s; did you mean %s?", n.Value, near)
	}
	return c.problem(n, "text goes in quotes, and a name under let:", "unknown name %s", n.Value)
}
