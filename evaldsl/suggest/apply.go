package suggest

import (
	"fmt"
	"slices"

	"deskstudio/model"
)

// Add puts a check, the change's own or a looser one, into a task with the let names that it uses.
// It replaces another form of the same change's check, and leaves all other checks as they are.
func (c *Change) Add(task *model.Task, check model.Check) error {
	var missing []model.Binding
	for _, let := range used(c.Let, check.Expr) {
		switch i := slices.IndexFunc(task.Let, func(own model.Binding) bool { return own.Name == let.Name }); {
		case i < 0:
			missing = append(missing, let)
		case !sameExpression(task.Let[i].Expr, let.Expr):
			return fmt.Errorf("the name %s has been given another meaning since this check was drafted", let.Name)
		}
	}
	task.Let = append(task.Let, missing...)
	if i := slices.IndexFunc(task.Checks, c.IsForm); i >= 0 {
		task.Checks[i].Expr = check.Expr
		return nil
	}
	check.Name = unique(check.Name, " (%d)", func(name string) bool {
		return slices.ContainsFunc(task.Checks, func(own model.Check) bool { return own.Name == name })
	})
	task.Checks = append(task.Checks, check)
	return nil
}

// IsForm reports whether a check is the one drafted for the change, or one of its looser forms.
func (c *Change) IsForm(check model.Check) bool {
	return sameExpression(check.Expr, c.Check.Expr) ||
		slices.ContainsFunc(c.Looser, func(a Alternative) bool { return sameExpression(check.Expr, a.Check.Expr) })
}

// unique numbers a name until it is not taken.
func unique(name, suffix string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + fmt.Sprintf(suffix, n)
	}
	return free
}
