package lang

import (
	"fmt"
	"reflect"

	"github.com/expr-lang/expr/ast"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// asking is how far along a chain of reads an absence was asked about on purpose.
type asking int

const (
	strict    asking = iota
	lastStep         // before ?.
	everyStep        // before ??
)

// gone is the value of a read that was absent on purpose. It skips the rest of its chain, and then becomes nil.
type gone struct{}

// base is the mode for what a step reads from.
func (a asking) base(optional bool) asking {
	switch {
	case a == everyStep:
		return everyStep
	case optional:
		return lastStep
	}
	return strict
}

// access lowers a node that may be a link in a chain of reads.
func (c *compiler) access(node ast.Node, mode asking) term {
	if c.nodes++; c.nodes > maxSites {
		return c.problem(node, "", "too large")
	}
	var t term
	switch n := node.(type) {
	case *ast.ChainNode:
		return c.access(n.Node, mode)
	case *ast.IdentifierNode:
		t = c.name(n)
	case *ast.MemberNode:
		t = c.member(n, n.Node, n.Property, n.Optional, mode)
	case *ast.SliceNode:
		t = c.slice(n, mode)
	case *ast.CallNode:
		t = c.call(n, mode)
	case *ast.BuiltinNode:
		t = c.builtin(n, mode)
	default:
		return c.plain(node)
	}
	if mode != strict && t.site != nil {
		t.site.asks, t.open = true, true
	}
	return t
}

// closed ends a chain.
func (c *compiler) closed(t term) term {
	if !t.open {
		return t
	}
	return c.guard(t, t.typ, func(_ *frame, args []any) (any, error) {
		if args[0] == (gone{}) {
			return nil, nil
		}
		return args[0], nil
	})
}

// link is apply for a step that reads from base. A fault in it belongs to the state that base came from.
func (c *compiler) link(from ast.Node, typ reflect.Type, optional bool, do operation, base term, args ...term) term {
	if base.site != nil {
		base.site.shown = false
	}
	t := c.apply(from, typ, func(f *frame, values []any) (any, error) {
		if values[0] == (gone{}) || optional && values[0] == nil {
			return gone{}, nil
		}
		return do(f, values)
	}, append([]term{base}, args...)...)
	t.site.asks, t.open = optional, optional || base.open
	if base.origin != 0 {
		t.origin, t.site.origin = base.origin, base.origin
	}
	return t
}

func (c *compiler) member(from, owner, property ast.Node, optional bool, mode asking) term {
	base, key := c.access(owner, mode.base(optional)), c.lower(property)
	typ, field := c.memberType(base, key)
	if field != nil && field.Callable() {
		return c.problem(property, "", "%s is a function: call it, as in .%s(...)", field.Name, field.Name)
	}
	do := func(f *frame, args []any) (any, error) { return facts.Member(f.run.ctx, args[0], args[1]) }
	if field != nil {
		do = func(f *frame, args []any) (any, error) { return f.field(field, args[0], nil) }
	}
	t := c.link(from, typ, optional, do, base, key)
	t.site.subject = owner
	return t
}

// memberType is the type of base[key], and the field that it is when that is known.
func (c *compiler) memberType(base, key term) (reflect.Type, *facts.Field) {
	elem := facts.ElemOf(base.typ)
	switch base.kind() {
	case facts.KindAny, facts.KindMap:
		if !key.may(facts.KindText, facts.KindNumber, facts.KindBool) {
			c.problem(key.from, "", "a key is text or a number, not %s", facts.TypeName(key.typ))
		}
	case facts.KindList:
		if !key.may(facts.KindNumber) && (facts.KeyOf(elem) == nil || key.kind() != facts.KindText) {
			c.problem(key.from, "pick an item with [0], or go through them with all, any or map", "a list is indexed by position")
			return anyType, nil
		}
	case facts.KindStruct:
		if key.text == nil {
			return anyType, nil
		}
		if field := facts.FieldOf(base.typ, *key.text); field != nil {
			return field.Type, field
		}
		var names []string
		for _, field := range facts.Fields(base.typ) {
			names = append(names, field.Name)
		}
		c.unknown(key.from, fmt.Sprintf("%s has no field %s", facts.TypeName(base.typ), *key.text), *key.text, names)
	default:
		c.problem(key.from, "", "%s has no fields or items", facts.TypeName(base.typ))
	}
	return elem, nil
}

func (c *compiler) slice(n *ast.SliceNode, mode asking) term {
	base := c.access(n.Node, mode.base(n.Optional))
	if !base.may(facts.KindList, facts.KindText) {
		return c.problem(n, "", "%s cannot be sliced", facts.TypeName(base.typ))
	}
	bounds := []term{literal(n, 0), literal(n, nil)}
	for i, node := range []ast.Node{n.From, n.To} {
		if node == nil {
			continue
		}
		if bounds[i] = c.lower(node); !bounds[i].may(facts.KindNumber) {
			c.problem(node, "", "a position is a number, not %s", facts.TypeName(bounds[i].typ))
		}
	}
	return c.link(n, base.typ, n.Optional, func(_ *frame, args []any) (any, error) {
		if text, ok := args[0].(string); ok {
			runes := []rune(text)
			from, to, _, err := cut(len(runes), args[1], args[2], n.To == nil)
			return string(runes[from:to]), err
		}
		items, err := facts.Items(args[0])
		if err != nil {
			return nil, err
		}
		from, to, short, err := cut(len(items), args[1], args[2], n.To == nil)
		if short {
			return nil, fault.Absent("the list has only %d items", len(items))
		}
		return items[from:to:to], err
	}, base, bounds...)
}

// cut resolves a slice's bounds, and reports whether they reach past what there is.
func cut(length int, first, last any, toEnd bool) (from, to int, short bool, err error) {
	if toEnd {
		last = length
	}
	var bounds [2]int
	for i, bound := range []any{first, last} {
		n, err := whole(bound)
		if err != nil {
			return 0, 0, false, err
		}
		if n < 0 {
			n += length
		}
		bounds[i] = min(max(n, 0), length)
		short = short || bounds[i] != n
	}
	return min(bounds[0], bounds[1]), bounds[1], short, nil
}
