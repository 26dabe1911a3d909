package lang

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"

	"deskstudio/evaldsl/facts"
)

// typeOf asks expr's checker about one node whose operands are stand-ins.
func typeOf(node ast.Node) (reflect.Type, error) {
	typ, err := checker.Check(&parser.Tree{Node: node}, &conf.Config{})
	if err != nil {
		return anyType, err
	}
	return facts.Shown(typ), nil
}

// standIn is a node that has the term's type, as far as expr's checker needs to know it.
func standIn(t term) ast.Node {
	typ := t.typ
	switch t.kind() {
	case facts.KindList:
		typ = reflect.TypeFor[[]any]()
	case facts.KindMap, facts.KindStruct:
		typ = reflect.TypeFor[map[string]any]()
	}
	node := &ast.CallNode{Callee: &ast.IdentifierNode{Value: dispatcher}}
	node.SetType(typ)
	return node
}

func (c *compiler) unary(n *ast.UnaryNode) term {
	operand := c.lowerAside(n.Node)
	if n.Operator == "not" || n.Operator == "!" {
		if inner, ok := n.Node.(*ast.BinaryNode); ok && operand.site != nil && n.Location() == inner.Location() {
			operand.site.shown = false // `a not in b` has no text of its own for `a in b`
		}
		return c.apply(n, boolType, func(_ *frame, args []any) (any, error) { return !args[0].(bool), nil }, c.boolean(operand))
	}
	if !operand.may(facts.KindNumber) {
		return c.problem(n, "", "%s needs a number, not %s", n.Operator, facts.TypeName(operand.typ))
	}
	return c.apply(n, operand.typ, func(f *frame, args []any) (any, error) {
		if _, ok := facts.Number(args[0]); !ok {
			return nil, notA("a number", args, 0)
		}
		return arithmetic(f, n.Operator, []any{0, args[0]})
	}, operand)
}

func (c *compiler) binary(n *ast.BinaryNode) term {
	switch n.Operator {
	case "and", "&&", "or", "||":
		first := len(c.sites)
		left, right := c.boolean(c.lower(n.Left)), c.boolean(c.lower(n.Right))
		t := joined(n, &ast.BinaryNode{Operator: n.Operator, Left: left.node, Right: right.node}, boolType, left, right)
		if n.Operator == "or" || n.Operator == "||" {
			return c.excusing(t, first)
		}
		return t
	case "??":
		left, right := c.closed(c.access(n.Left, everyStep)), c.lower(n.Right)
		typ := common(left, right)
		if right.kind() == left.kind() && right.kind() == facts.KindList && !right.varies {
			typ = left.typ
		}
		return joined(n, &ast.BinaryNode{Operator: "??", Left: left.node, Right: right.node}, typ, left, right)
	case "==", "!=":
		return c.equality(n)
	}
	left, right := c.lower(n.Left), c.lower(n.Right)
	switch n.Operator {
	case "in":
		return c.comparing(c.membership(n, left, right), n.Operator, left, right)
	case "contains", "startsWith", "endsWith", "matches":
		return c.comparing(c.textual(n, left, right), n.Operator, left, right)
	}
	operands := []ast.Node{standIn(left), standIn(right)}
	for i, t := range []term{left, right} {
		if t.typ == floatType && (n.Operator == "%" || n.Operator == "..") {
			operands[i].SetType(intType) // a whole number of any type will do
		}
	}
	typ, err := typeOf(&ast.BinaryNode{Operator: n.Operator, Left: operands[0], Right: operands[1]})
	if err != nil {
		return c.problem(n, "", "%s cannot join %s and %s", n.Operator, facts.TypeName(left.typ), facts.TypeName(right.typ))
	}
	do := func(f *frame, args []any) (any, error) { return arithmetic(f, n.Operator, args) }
	switch n.Operator {
	case "<", "<=", ">", ">=":
		do = func(_ *frame, args []any) (any, error) { return order(n.Operator, args) }
		return c.comparing(c.apply(n, typ, do, left, right), n.Operator, left, right)
	case "..":
		typ, do = reflect.SliceOf(intType), integers
	}
	t := c.apply(n, typ, do, left, right)
	if n.Operator == "+" && left.text != nil && right.text != nil && len(*left.text)+len(*right.text) < 1<<16 {
		t.text = new(*left.text + *right.text)
	}
	return t
}

// canEqual reports whether values of the two types can ever be equal.
func canEqual(a, b reflect.Type) bool {
	ka, kb := facts.KindOfType(a), facts.KindOfType(b)
	if ka == facts.KindList && kb == ka {
		return canEqual(facts.ElemOf(a), facts.ElemOf(b))
	}
	return ka == kb || ka == facts.KindAny || kb == facts.KindAny || min(ka, kb) >= facts.KindMap
}

func (c *compiler) equality(n *ast.BinaryNode) term {
	operand := func(node, other ast.Node) term {
		search, ok := node.(*ast.BuiltinNode)
		if _, withNil := other.(*ast.NilNode); ok && withNil && strings.HasPrefix(search.Name, "find") {
			return c.closed(c.access(node, lastStep)) // find(...) == nil asks on purpose
		}
		return c.lower(node)
	}
	left, right := operand(n.Left, n.Right), operand(n.Right, n.Left)
	if !canEqual(left.typ, right.typ) {
		fix := ""
		if facts.FieldOf(left.typ, "value") != nil || facts.FieldOf(right.typ, "value") != nil {
			fix = "compare its .value"
		}
		return c.problem(n, fix, "%s never equals %s", describe(left.typ), describe(right.typ))
	}
	if view := facts.FieldOf(left.typ, "values"); view != nil && view.Derived && left.typ == right.typ {
		return c.problem(n, "compare its .values", "%s only says where to look", describe(left.typ))
	}
	return c.comparing(c.apply(n, boolType, func(_ *frame, args []any) (any, error) {
		same, err := facts.Same(args[0], args[1])
		return same == (n.Operator == "=="), err
	}, left, right), n.Operator, left, right)
}

func describe(t reflect.Type) string {
	if elem := facts.ElemOf(t); facts.KindOfType(t) == facts.KindList && elem != anyType {
		return "a list in which each item is " + describe(elem)
	}
	return facts.TypeName(t)
}

func (c *compiler) membership(n *ast.BinaryNode, left, right term) term {
	elem := facts.ElemOf(right.typ)
	byName := facts.KeyOf(elem) != nil && left.may(facts.KindText)
	switch {
	case right.kind() == facts.KindText:
		return c.problem(n, "write: text contains part", "in looks in a list or a map, not in text")
	case !right.may(facts.KindList, facts.KindMap), right.kind() == facts.KindList && !byName && !canEqual(left.typ, elem):
		return c.problem(n, "", "%s is never in %s", describe(left.typ), describe(right.typ))
	}
	return c.apply(n, boolType, func(_ *frame, args []any) (any, error) {
		found, err := facts.Has(args[1], args[0])
		if err != nil {
			return nil, &operandError{1, err}
		}
		return found, nil
	}, left, right)
}

func (c *compiler) textual(n *ast.BinaryNode, left, right term) term {
	if i := slices.IndexFunc([]term{left, right}, func(t term) bool { return !t.may(facts.KindText) }); i >= 0 {
		wrong, fix := []term{left, right}[i], ""
		if wrong.kind() == facts.KindList {
			fix = "write: item in list"
		}
		return c.problem(wrong.from, fix, "%s needs text, not %s", n.Operator, facts.TypeName(wrong.typ))
	}
	test := map[string]func(string, string) bool{
		"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix,
	}[n.Operator]
	if test == nil && right.text != nil {
		pattern, err := regexp.Compile(*right.text)
		if err != nil {
			return c.problem(n.Right, "", "%v", err)
		}
		test = func(text, _ string) bool { return pattern.MatchString(text) }
	}
	return c.apply(n, boolType, func(_ *frame, args []any) (any, error) {
		for i, arg := range args {
			if _, ok := arg.(string); !ok {
				return nil, notA("text", args, i)
			}
		}
		if test == nil {
			return regexp.MatchString(args[1].(string), args[0].(string))
		}
		return test(args[0].(string), args[1].(string)), nil
	}, left, right)
}
