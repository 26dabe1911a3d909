package evaldsl_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

func withFunctions(task *model.Task, pairs ...string) *model.Task {
	for i := 0; i < len(pairs); i += 2 {
		task.Functions = append(task.Functions, model.Binding{Name: pairs[i], Expr: pairs[i+1]})
	}
	return task
}

func TestFunctions(t *testing.T) {
	evidence := resavedEvidence(t)
	for _, expr := range []string{
		`near(total(orders, "Total"), 3413.6, 0.005)`,
		`all([1, 2], has([2, 1], #))`,
		`let a = 1; let b = 3; minus(b, a) == 2 and minus(minus(b, a), a) == 1`,
		`kept(orders, orders.cells["E1:E11"]) and unchanged(sheet("Orders").frozen_rows)`,
		`sheet("Orders").frozen_rows == orders.frozen_rows`,
	} {
		task := withFunctions(taskOf(expr, workbookNames...),
			"total(sheet, heading)", "sum(sheet.column(heading))",
			"has(list, x)", "any(list, # == x)",
			"minus(a, b)", "let orders = a - b; orders",
			"kept(part, but)", "unchanged(part, except(but))",
			"sheet(name)", "book.sheets[name]")
		got := judgeTask(t, task, evidence)
		assert.Equal(t, pass, got.Verdict, "%s: %s", expr, got.Reason)
	}

	got := judgeTask(t, withFunctions(taskOf("frozen(orders, 7)", workbookNames...), "frozen(s, n)", "s.frozen_rows == n"), evidence)
	assert.Equal(t, "it: s.frozen_rows is 1", got.Reason)

	program, _ := evaldsl.Compile(withFunctions(taskOf(`logged("a")`), "logged(name)", `exists("/var/log/" + name)`))
	assert.Equal(t, []string{"/var/log/a"}, program.Needs().Paths)
}

func TestFunctionsThatAreRefused(t *testing.T) {
	for want, task := range map[string]*model.Task{
		"f calls itself":                withFunctions(taskOf("true"), "f(n)", "g(n)", "g(n)", "f(n)"),
		"named with its parameters":     withFunctions(taskOf("true"), "f", "1"),
		"is reserved":                   withFunctions(taskOf("true"), "near(a)", "1"),
		"there twice":                   withFunctions(taskOf("true"), "f(a, a)", "1"),
		"did you mean sheet?":           withFunctions(taskOf("true"), "f(sheet)", "sheat.name"),
		"f(a) cannot take 2 arguments":  withFunctions(taskOf("f(1, 2)"), "f(a)", "a"),
		"in f(a): a number has no":      withFunctions(taskOf("f(1)"), "f(a)", "a.b"),
		"is defined in terms of itself": withFunctions(taskOf("a", model.Binding{Name: "a", Expr: "f()"}), "f()", "a"),
	} {
		_, problems := evaldsl.Compile(task)
		assert.ErrorContains(t, problems.Err(), want)
	}

	doubling := withFunctions(taskOf("f40(1) > 0"), "f0(n)", "n")
	for i := range 40 {
		withFunctions(doubling, fmt.Sprintf("f%d(n)", i+1), fmt.Sprintf("f%d(n) + f%[1]d(n)", i))
	}
	_, problems := evaldsl.Compile(doubling)
	assert.ErrorContains(t, problems.Err(), "too large")
}
