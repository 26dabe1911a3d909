package lang

import (
	"cmp"
	"strings"

	"github.com/expr-lang/expr/ast"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// mirrored is each operator as it reads with its operands exchanged.
var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=", "in": "has"}

// comparing has t remember its operands. It is about the one that comes from the judged state.
func (c *compiler) comparing(t term, operator string, left, right term) term {
	if t.site == nil {
		return t
	}
	t.site.operator, t.site.actual, t.site.aside = operator, left.from, c.aside
	if mirror := mirrored[operator]; mirror != "" && left.origin&Judged == 0 && right.origin&Judged != 0 {
		t.site.operator, t.site.actual, t.site.swapped = mirror, right.from, true
	}
	return t
}

// lowerAside lowers a node whose comparisons may well be false in a check that passes.
func (c *compiler) lowerAside(node ast.Node) term {
	outer := c.aside
	c.aside = true
	defer func() { c.aside = outer }()
	return c.lower(node)
}

// excusing keeps the comparisons inside t, whose sites begin at first, from being blamed when t is true.
func (c *compiler) excusing(t term, first int) term {
	last := len(c.sites)
	return c.guard(t, boolType, func(f *frame, args []any) (any, error) {
		for i := first; i < last; i++ {
			f.values[i].excused = args[0] == true
		}
		return args[0], nil
	})
}

// Mismatches gives the comparisons that were false where the expression needed them true.
func (r Result) Mismatches() (found []model.Mismatch) {
	const most = 20
	for _, s := range r.frame.expression.sites {
		seen := r.frame.values[s.id]
		if !seen.set || seen.value != false || seen.excused || s.aside || s.actual == nil {
			continue
		}
		for _, m := range seen.mismatches {
			m.Expr = cmp.Or(m.Expr, s.source.quote(s.actual))
			found = append(found, m)
		}
		if s.operator == "" {
			continue
		}
		actual, expected := seen.operands[0], seen.operands[1]
		if s.swapped {
			actual, expected = expected, actual
		}
		if names, keyed := facts.Keys(actual); keyed && s.operator == "has" {
			actual = names
		}
		found = append(found, model.Mismatch{
			Expr:     s.source.quote(s.actual),
			Expected: strings.TrimPrefix(s.operator+" "+facts.Brief(expected), "== "),
			Actual:   facts.Brief(actual),
		})
	}
	return found[:min(len(found), most)]
}
