package checks

import (
	"fmt"

	"deskstudio/model"
)

// item is a let name, a function or a check: each is a name and an expression.
type item = model.Check

// kind is what differs between the lists of items.
type kind struct {
	noun, heading, hint string
	stem, example       string // for a new item
	judged              bool
	nameWidth           float32
	get                 func(*model.Task) []item
	set                 func(*model.Task, []item)
	field               func(i int, it item) string // as in a Problem
}

var letNames = bindings("let.", func(t *model.Task) *[]model.Binding { return &t.Let }, kind{
	noun: "name", heading: "Names", hint: "for expressions that checks share", nameWidth: 130,
	stem: "name%d", example: `xlsx("~/Documents/orders.xlsx").sheets["Orders"]`,
})

var functions = bindings("functions.", func(t *model.Task) *[]model.Binding { return &t.Functions }, kind{
	noun: "function", heading: "Functions", hint: "for what several checks do alike", nameWidth: 190,
	stem: "function%d(x)", example: `sum(x.column("Total"))`,
})

// bindings completes the kind of a list of named expressions.
func bindings(prefix string, list func(*model.Task) *[]model.Binding, k kind) kind {
	k.get = func(t *model.Task) (items []item) {
		for _, b := range *list(t) {
			items = append(items, item{Name: b.Name, Expr: b.Expr})
		}
		return items
	}
	k.set = func(t *model.Task, items []item) {
		*list(t) = nil
		for _, it := range items {
			*list(t) = append(*list(t), model.Binding{Name: it.Name, Expr: it.Expr})
		}
	}
	k.field = func(_ int, it item) string { return prefix + it.Name }
	return k
}

var namedChecks = kind{
	noun: "check", heading: "Checks", hint: "all must hold for a pass", judged: true,
	stem: "Check %d", example: `exists("~/Documents/report.pdf")`,
	get:   func(t *model.Task) []item { return t.Checks },
	set:   func(t *model.Task, items []item) { t.Checks = items },
	field: func(i int, _ item) string { return fmt.Sprintf("checks[%d]", i) },
}

// match finds each of was among now, and gives its index there or -1. An item that has changed is known by
// what it has kept: its name, its expression, or failing both its place in a list as long as before.
func match(was, now []item) []int {
	found, taken := make([]int, len(was)), make([]bool, len(now))
	for i := range found {
		found[i] = -1
	}
	for _, same := range []func(i, j int) bool{
		func(i, j int) bool { return was[i] == now[j] },
		func(i, j int) bool { return was[i].Name == now[j].Name },
		func(i, j int) bool { return was[i].Expr == now[j].Expr },
		func(i, j int) bool { return i == j && len(was) == len(now) },
	} {
		for i := range was {
			for j := 0; j < len(now) && found[i] < 0; j++ {
				if !taken[j] && same(i, j) {
					found[i], taken[j] = j, true
				}
			}
		}
	}
	return found
}
