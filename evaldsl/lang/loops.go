package lang

import (
	"reflect"
	"strings"

	"github.com/expr-lang/expr/ast"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// loop is a predicate that is being lowered.
type loop struct {
	name string
	list term
}

func (c *compiler) pointer(n *ast.PointerNode) term {
	l := c.loops[len(c.loops)-1]
	t := joined(n, &ast.PointerNode{Name: n.Name}, anyType, l.list)
	switch t.varies = true; {
	case n.Name == "":
		t.typ = facts.ElemOf(l.list.typ)
	case n.Name == "index":
		t.typ = intType
	case n.Name != "acc" || l.name != "reduce":
		return c.problem(n, "there are #, #index, and #acc in reduce", "#%s means nothing here", n.Name)
	}
	return t
}

// loop lowers a builtin that takes a predicate.
func (c *compiler) loop(n *ast.BuiltinNode) term {
	list := c.listFor(n)
	first := len(c.sites)
	item := c.apply(n, anyType, nil, term{node: &ast.PointerNode{}}, term{node: &ast.PointerNode{Name: "index"}})
	body := c.predicate(n, list)
	last := len(c.sites)
	item.site.shown, item.site.loop = true, n.Name
	item.site.do = func(f *frame, args []any) (any, error) {
		clear(f.values[first:last]) // so that a failure shows nothing of an earlier item
		return current{args[0], args[1].(int)}, nil
	}

	name, operands := n.Name, []term{list, body}
	if name == "sum" {
		name = "map"
	}
	inner := &ast.BuiltinNode{Name: name, Arguments: []ast.Node{
		list.node, &ast.PredicateNode{Node: &ast.SequenceNode{Nodes: []ast.Node{item.node, body.node}}},
	}}
	if len(n.Arguments) == 3 {
		extra := c.lower(n.Arguments[2])
		inner.Arguments, operands = append(inner.Arguments, extra.node), append(operands, extra)
	}
	t := c.apply(n, loopType(n.Name, list.typ, body.typ), func(f *frame, args []any) (any, error) {
		if decided := n.Name == "any" || (n.Name == "all" || n.Name == "none") && args[0] == false; !decided {
			clear(f.values[first:last])
		}
		switch {
		case n.Name == "sum":
			return total(f, args)
		case n.Name == "map":
			return bounded(f, args)
		case args[0] == nil && strings.HasPrefix(n.Name, "find"):
			return nil, fault.Absent("no item matches")
		}
		return args[0], nil
	}, joined(n, inner, anyType, operands...))
	t.site.mark(inner)
	return t
}

// listFor lowers what a loop goes through. For all, an empty list is an absence: it would pass whatever is asked of it.
func (c *compiler) listFor(n *ast.BuiltinNode) term {
	list := c.lower(n.Arguments[0])
	if !list.may(facts.KindList) {
		return c.problem(n.Arguments[0], "a map has keys(...) and values(...)", "%s needs a list, not %s", n.Name, facts.TypeName(list.typ))
	}
	return c.guard(list, list.typ, func(_ *frame, args []any) (any, error) {
		items, err := facts.Items(args[0])
		if err == nil && len(items) == 0 && n.Name == "all" {
			return nil, fault.Absent("the list is empty, so all has nothing to check")
		}
		return items, err
	})
}

func (c *compiler) predicate(n *ast.BuiltinNode, list term) term {
	c.loops = append(c.loops, loop{n.Name, list})
	defer func() { c.loops = c.loops[:len(c.loops)-1] }()
	var node ast.Node = &ast.PointerNode{}
	if node.SetLocation(n.Location()); len(n.Arguments) > 1 {
		predicate, ok := n.Arguments[1].(*ast.PredicateNode)
		if !ok {
			return c.problem(n, "", "%s needs a predicate", n.Name)
		}
		node = predicate.Node
	}
	lower := c.lowerAside
	if n.Name == "all" || n.Name == "any" {
		lower = c.lower
	}
	body := lower(node)
	switch n.Name {
	case "map", "groupBy", "sortBy", "reduce":
		return body
	case "sum":
		if !body.may(facts.KindNumber) {
			return c.problem(n, "", "sum needs numbers, not %s", facts.TypeName(body.typ))
		}
		return body
	}
	return c.boolean(body)
}

func loopType(name string, list, body reflect.Type) reflect.Type {
	elem := facts.ElemOf(list)
	switch name {
	case "all", "any", "none", "one":
		return boolType
	case "count", "findIndex", "findLastIndex":
		return intType
	case "sum":
		return floatType
	case "find", "findLast":
		return elem
	case "filter", "sortBy":
		return reflect.SliceOf(elem)
	case "map":
		return reflect.SliceOf(body)
	case "groupBy":
		return reflect.MapOf(anyType, reflect.SliceOf(elem))
	}
	return anyType
}
