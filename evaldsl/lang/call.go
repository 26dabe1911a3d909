package lang

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"

	"deskstudio/evaldsl/facts"
)

func (c *compiler) call(n *ast.CallNode, mode asking) term {
	member, ok := n.Callee.(*ast.MemberNode)
	if !ok {
		name := n.Callee.(*ast.IdentifierNode).Value
		if f := c.scope.functions[name]; f != nil {
			return c.function(n, f, Judged)
		}
		if m := c.scope.macros[name]; m != nil {
			return c.expand(n, m, c.lower)
		}
		c.lowerAll(n.Arguments)
		if c.scope.lets[name] != nil {
			return c.problem(n.Callee, "", "%s is not a function", name)
		}
		return c.unknown(n.Callee, "unknown function "+name, name, c.scope.names())
	}
	if owner, ok := member.Node.(*ast.IdentifierNode); ok && sides[owner.Value] != 0 {
		return c.onSide(n, member.Property.(*ast.StringNode), owner.Value)
	}
	return c.method(n, member, mode)
}

func (c *compiler) onSide(n *ast.CallNode, name *ast.StringNode, side string) term {
	if f := c.scope.functions[name.Value]; f != nil && f.Reads {
		return c.function(n, f, sides[side])
	}
	readers := slices.DeleteFunc(c.scope.names(), func(name string) bool {
		return c.scope.functions[name] == nil || !c.scope.functions[name].Reads
	})
	return c.unknown(name, side+" has no reader "+name.Value, name.Value, readers)
}

func (c *compiler) function(n *ast.CallNode, f *Function, side Side) term {
	fn, _ := f.signature()
	outer := c.against
	c.against = cmp.Or(f.Against, outer)
	args := c.arguments(n, f.Name+"("+f.Params+")", fn)
	c.against = outer
	if f.Date {
		return c.today(n)
	}
	return c.invoke(n, f, side, args)
}

func (c *compiler) today(n *ast.CallNode) term {
	date := c.scope.date
	if date == "" {
		return c.problem(n, "give the task one, as in date: 2031-03-04", "the task has no date, and a verdict cannot depend on the day of judging")
	}
	t := c.apply(n, reflect.TypeFor[string](), func(*frame, []any) (any, error) { return date, nil }).reading(0)
	t.text = &date
	return t
}

func (c *compiler) invoke(n *ast.CallNode, f *Function, side Side, args []term) term {
	fn, takesCall := f.signature()
	var t term
	t = c.apply(n, fn.Result, func(fr *frame, values []any) (any, error) {
		if !takesCall {
			return fn.Call(nil, values)
		}
		if f.Reads || f.Against != 0 || f.Method {
			defer fr.offClock()()
		}
		call := &Call{Context: fr.run.ctx, Side: side, Host: fr.run.host, frame: fr}
		defer func() { fr.values[t.site.id].mismatches = call.mismatches }()
		return fn.Call([]any{call}, values)
	}, args...)
	if t.site.aside = c.aside; len(args) > 0 {
		t.site.actual = args[0].from
	}
	t.site.bare = f.Reads
	if fn.Result == reflect.TypeFor[*Exceptions]() {
		t.site.shown = false
	}
	if !f.Reads {
		return t
	}
	c.use(f, side|f.Against, args)
	t.origin = 0
	return t.reading(side)
}

func (c *compiler) use(f *Function, side Side, args []term) {
	use := Use{Function: f.Name}
	if len(args) > 0 && args[0].text != nil {
		use.Arg = *args[0].text
	}
	for _, use.Side = range []Side{Judged, Before, Reference} {
		if side&use.Side != 0 {
			c.uses = append(c.uses, use)
		}
	}
}

func (c *compiler) method(n *ast.CallNode, member *ast.MemberNode, mode asking) term {
	base, key := c.access(member.Node, mode.base(member.Optional)), c.lower(member.Property)
	known := len(c.problems)
	if f := c.scope.functions[*key.text]; f != nil && f.Method && facts.FieldOf(base.typ, f.Name) == nil {
		if fn, _ := f.signature(); !fn.Takes(1 + len(n.Arguments)) {
			return c.problem(n, "", "%s cannot take %d arguments", f.Name, len(n.Arguments))
		}
		return c.invoke(n, f, Judged, append([]term{c.closed(base)}, c.lowerAll(n.Arguments)...))
	}
	_, field := c.memberType(base, key)
	switch {
	case len(c.problems) > known || base.kind() == facts.KindAny && known > 0:
		return term{node: key.node, from: n, typ: anyType}
	case field == nil:
		return c.problem(member.Property, "", "%s has no function %s", facts.TypeName(base.typ), *key.text)
	case !field.Callable():
		return c.problem(member.Property, "leave out the parentheses", "%s is not a function", field.Name)
	}
	t := c.link(n, field.Type, member.Optional, func(f *frame, args []any) (any, error) {
		return f.field(field, args[0], args[1:])
	}, base, c.arguments(n, field.Name, field.Func)...)
	t.site.operands = t.site.operands[1:]
	return t
}

func (c *compiler) arguments(n *ast.CallNode, name string, fn *facts.Func) []term {
	if !fn.Takes(len(n.Arguments)) {
		c.problem(n, "", "%s cannot take %d arguments", name, len(n.Arguments))
		return nil
	}
	args := make([]term, len(n.Arguments))
	for i, node := range n.Arguments {
		param := fn.Param(i)
		if param == reflect.TypeFor[Address]() {
			args[i] = c.address(node)
			continue
		}
		args[i] = c.lower(node)
		want := facts.KindOfType(param)
		wrongStruct := want == facts.KindStruct && args[i].kind() == want && args[i].typ != facts.Shown(param)
		if want != facts.KindAny && !args[i].may(want) || wrongStruct {
			c.problem(node, "", "%s needs %s here, not %s", name, facts.TypeName(param), facts.TypeName(args[i].typ))
		}
	}
	return args
}
