// Package translate turns the evaluators of DeskCraft, OSWorld and WindowsAgentArena into checks, by the data in
// templates/translations. A metric is translated in full or not at all. It may import model, templates and evaldsl.
package translate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
)

// Result is an evaluator in the check language.
type Result struct {
	Let          []model.Binding
	Checks       []model.Check
	Infeasible   bool
	Gold         []Gold
	Untranslated []string // why, for each metric that has only a check which is an error if judged
}

// Gold is a file that the original compares with. It is the reference's version of a guest path.
type Gold struct {
	Cached string `json:"cached,omitempty"` // its name in the original's cache folder for the task
	URL    string `json:"url,omitempty"`
	Path   string `json:"path"`
}

// Call is one metric with its arguments: what a metric's templates see.
type Call struct {
	Result, Expected *Getter
	Options          *Values

	catalog *catalog
	entry   entry
	let     []model.Binding // the evaluator's so far
}

// Rules are the rules of an expected side of type rule.
func (c *Call) Rules() (*Values, error) {
	rules, ok := c.Expected.Or("rules", nil).(*Values)
	if !ok || !c.Expected.Is("rule") {
		return nil, refuse("it is given %s, and its translation needs rules", cmp.Or(c.Expected.kind, "nothing to expect"))
	}
	return rules, nil
}

// Let gives the name of one of the translation's own let entries, which is added to the task.
func (c *Call) Let(name string) (string, error) {
	text, ok := c.entry.Let[name]
	if !ok {
		return "", fmt.Errorf("there is no let entry %q", name)
	}
	expr, err := c.catalog.render(text, c)
	return c.Bind(name, expr), err
}

// Bind gives a let name for an expression: the one that it has already, or else one like name.
func (c *Call) Bind(name, expr string) string {
	if i := slices.IndexFunc(c.let, func(b model.Binding) bool { return b.Expr == expr }); i >= 0 {
		return c.let[i].Name
	}
	name = distinct(name, "%s%d", func(name string) bool {
		return slices.ContainsFunc(c.let, func(b model.Binding) bool { return b.Name == name })
	})
	c.let = append(c.let, model.Binding{Name: name, Expr: expr})
	return name
}

func distinct(name, numbered string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf(numbered, name, n)
	}
	return free
}

// Evaluator translates what it can. The error is for translations that cannot be read, never for the evaluator.
func Evaluator(e deskcraft.Evaluator) (Result, error) {
	c, err := builtIn()
	if err != nil {
		return Result{}, err
	}
	var r Result
	if len(e.Func) == 1 && e.Func[0] == "infeasible" {
		r.Infeasible = true
		return r, nil
	}
	for i, metric := range e.Func {
		call := &Call{catalog: c, let: slices.Clone(r.Let), Options: track(e.Options.Object(i))}
		call.Result, call.Expected = newGetter(call, e.Result.Object(i)), newGetter(call, e.Expected.Object(i))
		r.Gold = append(r.Gold, call.gold()...)
		name := fmt.Sprint(metric)
		checks, err := call.translate(name)
		if err == nil {
			r.Let = call.let
		} else {
			checks = r.leave(name, err)
		}
		for _, check := range checks {
			check.Name = distinct(check.Name, "%s (%d)", func(name string) bool {
				return slices.ContainsFunc(r.Checks, func(c model.Check) bool { return c.Name == name })
			})
			r.Checks = append(r.Checks, check)
		}
	}
	// With `or`, something absent in one alternative would fail the check although another holds.
	if e.Conj == "or" && len(e.Func) > 1 {
		r.Let, r.Checks = nil, r.leave("alternatives", refuse("metrics that are joined by or have no translation"))
	}
	return r, nil
}

// leave notes that something has no translation, and gives the check that stands for it.
func (r *Result) leave(name string, cause error) []model.Check {
	why := fmt.Sprintf("%s: %v", name, cause)
	r.Untranslated = append(r.Untranslated, why)
	return []model.Check{{Name: name, Expr: fmt.Sprintf("%s(%s)", evaldsl.Untranslated, facts.Literal(why))}}
}

func (c *Call) translate(metric string) ([]model.Check, error) {
	var known bool
	if c.entry, known = c.catalog.Metrics[metric]; c.entry.Like != "" {
		c.entry, known = c.catalog.Metrics[c.entry.Like]
	}
	if !known {
		return nil, refuse("it has no translation")
	}
	var checks []model.Check
	for _, text := range append([]check{{c.entry.Name, c.entry.Expr}}, c.entry.Checks...) {
		expr, err := c.catalog.render(text.Expr, c)
		if err != nil {
			return nil, err
		} else if expr == "" {
			continue
		}
		name, err := c.catalog.render(text.Name, c)
		if err != nil {
			return nil, err
		}
		checks = append(checks, model.Check{Name: cmp.Or(strings.Join(strings.Fields(name), " "), metric), Expr: expr})
	}
	if len(checks) == 0 {
		return nil, refuse("it asks for nothing")
	}
	ignored := slices.Concat(c.entry.Ignores, c.catalog.Getters[c.Result.kind].Ignores, c.catalog.Getters[c.Expected.kind].Ignores)
	if key, ok := unread([]any{c.Result.Values, c.Expected.Values, c.Options}, ignored); ok {
		return nil, refuse("its translation does not know %q", key)
	}
	if _, problems := evaldsl.Compile(&model.Task{Let: c.let, Checks: checks}); len(problems) > 0 {
		return nil, refuse("with these arguments it does not compile: %s", problems[0].Message)
	}
	return checks, nil
}
