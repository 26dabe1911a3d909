package suggest

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// names is the let names of a draft: the task's own, then those that were made.
type names struct {
	lets     []model.Binding
	compiled *evaldsl.Program
	task     model.Task
}

func newNames(task *model.Task) *names {
	if task == nil {
		return &names{}
	}
	return &names{lets: slices.Clone(task.Let), task: model.Task{Functions: task.Functions, Date: task.Date}}
}

func (n *names) program() *evaldsl.Program {
	if n.compiled == nil {
		n.task.Let = n.lets
		n.compiled, _ = evaldsl.Compile(&n.task) // a name of the task's that does not compile is not used
	}
	return n.compiled
}

// of gives the name of an expression, making one from the first wish that is free.
func (n *names) of(expression string, wishes ...string) string {
	if i := slices.IndexFunc(n.lets, func(let model.Binding) bool { return sameExpression(let.Expr, expression) }); i >= 0 {
		return n.lets[i].Name
	}
	name := unique(identifier(wishes[len(wishes)-1]), "_%d", n.taken)
	for _, wish := range slices.Backward(wishes) {
		if wish = identifier(wish); !n.taken(wish) {
			name = wish
		}
	}
	n.lets, n.compiled = append(n.lets, model.Binding{Name: name, Expr: expression}), nil
	return name
}

func (n *names) taken(name string) bool {
	if slices.ContainsFunc(n.lets, func(let model.Binding) bool { return let.Name == name }) {
		return true
	}
	_, problems := evaldsl.Compile(&model.Task{Let: []model.Binding{{Name: name, Expr: "1"}}})
	return len(problems) > 0
}

// ofFile names a document after its file.
func (n *names) ofFile(source evaldsl.Source) string {
	base := path.Base(source.Arg)
	stem := strings.TrimSuffix(base, path.Ext(base))
	if identifier(stem) == fallbackName {
		return n.of(source.String(), source.Reader+"_file")
	}
	return n.of(source.String(), stem, base, stem+"_"+source.Reader)
}

const fallbackName = "part"

// identifier keeps the ASCII letters and digits of the first few words.
func identifier(text string) string {
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	for len(parts) > 0 && parts[0][0] <= '9' {
		parts = parts[1:]
	}
	if len(parts) == 0 {
		return fallbackName
	}
	return strings.Join(parts[:min(len(parts), 4)], "_")
}

func sameExpression(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

// tokens finds text literals, which it skips, and names with any dot before them.
var tokens = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\.?[A-Za-z_]\w*`) })

// used picks the let names that the expressions need, directly or through each other.
func used(lets []model.Binding, expressions ...string) []model.Binding {
	needed := map[string]bool{}
	for i := 0; i < len(expressions); i++ {
		for _, token := range tokens().FindAllString(expressions[i], -1) {
			if at := slices.IndexFunc(lets, func(let model.Binding) bool { return let.Name == token }); at >= 0 && !needed[token] {
				needed[token], expressions = true, append(expressions, lets[at].Expr)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(lets), func(let model.Binding) bool { return !needed[let.Name] })
}
