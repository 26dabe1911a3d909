package lang

import (
	"cmp"
	"errors"
	"slices"

	"github.com/expr-lang/expr/ast"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// Address is where an argument points: a document, and a path in it whose keys may be patterns.
// It is the same on every side, which is what a comparison with the start needs.
type Address struct {
	Reader string
	Arg    string
	Path   facts.Path
	// Incidental says that the path names a field that comparisons leave out unless they are asked for it.
	Incidental bool
}

// Exceptions is the parts of documents that a comparison leaves out.
type Exceptions struct{ Addresses []Address }

// address lowers a chain of reads into the Address that it spells. Its type is that of the value there.
func (c *compiler) address(node ast.Node) term {
	if c.nodes++; c.nodes > maxSites {
		return c.problem(node, "", "too large")
	}
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return c.addressOfName(n)
	case *ast.MemberNode:
		return c.addressOfMember(n)
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			if f := c.scope.functions[name.Value]; f != nil && f.Document {
				return c.addressOfDocument(n, f)
			}
			if m := c.scope.macros[name.Value]; m != nil {
				return c.expand(n, m, c.address)
			}
		}
	}
	return c.notAddress(node)
}

func (c *compiler) notAddress(node ast.Node) term {
	return c.problem(node, `start with a reader and follow its fields, as in xlsx(path).sheets["Orders"].cells["E2:E11"]`,
		"this is not a part of a document")
}

func (c *compiler) addressOfDocument(n *ast.CallNode, f *Function) term {
	fn, _ := f.signature()
	args := c.arguments(n, f.Name+"("+f.Params+")", fn)
	c.use(f, Judged, args)
	c.use(f, cmp.Or(c.against, Before), args)
	t := c.apply(n, fn.Result, func(_ *frame, values []any) (any, error) {
		address := Address{Reader: f.Name}
		if len(values) > 0 {
			address.Arg = values[0].(string)
		}
		return address, nil
	}, args...).reading(Judged)
	t.site.shown = false
	return t
}

// addressOfName writes the name's own expression out in its place.
func (c *compiler) addressOfName(n *ast.IdentifierNode) term {
	if l := c.local(n.Value); l != nil {
		if l.loops != 0 && l.loops != len(c.loops) {
			return c.notAddress(n) // its # would mean another item here
		}
		return c.within(l.source, l.outer, func() term { return c.address(l.value.from) })
	}
	known := len(c.problems)
	if t := c.name(n); len(c.problems) > known {
		return t
	}
	inner := c.scope.lets[n.Value].compiled.source
	t := c.within(inner, nil, func() term { return c.address(inner.root) })
	if len(c.problems) > known {
		c.problems = c.problems[:known]
		return c.notAddress(n)
	}
	return t
}

func (c *compiler) addressOfMember(n *ast.MemberNode) term {
	base, key := c.address(n.Node), c.lower(n.Property)
	typ, field := facts.ElemOf(base.typ), (*facts.Field)(nil)
	if key.text == nil || *key.text != facts.Wildcard {
		typ, field = c.memberType(base, key)
	}
	if field != nil && field.Derived {
		return c.problem(n.Property, "name the facts that it is computed from", "%s is computed, not stored", field.Name)
	}
	t := c.apply(n, typ, func(_ *frame, args []any) (_ any, err error) {
		step := facts.Step{Kind: facts.StepKey}
		if name, ok := args[1].(string); !ok {
			step.Kind = facts.StepIndex
			if step.Index, err = whole(args[1]); step.Index < 0 {
				err = fault.Undecided(errors.New("a part is named by its position from the start, not from the end"))
			}
		} else if step.Name = name; field != nil {
			step.Kind = facts.StepField
		}
		address := args[0].(Address)
		address.Path = append(slices.Clip(address.Path), step)
		address.Incidental = address.Incidental || field != nil && (field.Incidental || field.Follows != "")
		return address, err
	}, base, key)
	t.site.shown = false
	return t
}
