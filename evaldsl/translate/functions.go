package translate

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"text/template"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// functions are what templates can call. A task's value enters an expression only through q, int or number.
func (c *catalog) functions() template.FuncMap {
	return template.FuncMap{
		"q":      func(value any) string { return facts.Literal(plain(value, true)) },
		"brief":  func(value any) string { return facts.Brief(plain(value, false)) },
		"number": number,
		"int": func(value any) (int, error) {
			n, err := number(value)
			return int(n), err
		},
		"refuse": func(why string) (string, error) { return "", refusal(why) },
		"part": func(name string, data any) (string, error) {
			text, ok := c.Parts[name]
			if !ok {
				return "", fmt.Errorf("there is no part %q", name)
			}
			return c.render(text, data)
		},

		"list": func(items ...any) []any { return append([]any{}, items...) },
		"dict": func(pairs ...any) map[string]any {
			named := map[string]any{}
			for i := 0; i+1 < len(pairs); i += 2 {
				named[fmt.Sprint(pairs[i])] = pairs[i+1]
			}
			return named
		},
		"kind": kindOf,

		"add": arithmetic(func(a, b float64) float64 { return a + b }),
		"sub": arithmetic(func(a, b float64) float64 { return a - b }),
		"mul": arithmetic(func(a, b float64) float64 { return a * b }),
		"div": arithmetic(func(a, b float64) float64 { return a / b }),

		"lower": strings.ToLower, "upper": strings.ToUpper, "trim": strings.TrimSpace, "split": strings.Split,
		"replace": strings.ReplaceAll, "contains": strings.Contains, "hasPrefix": strings.HasPrefix,
		"hasSuffix": strings.HasSuffix, "trimPrefix": strings.TrimPrefix, "trimSuffix": strings.TrimSuffix,
		"base": path.Base, "dir": path.Dir, "ext": path.Ext, "quoteMeta": regexp.QuoteMeta, "shellWord": model.ShellWord,
	}
}

func number(value any) (float64, error) {
	switch n := value.(type) {
	case int:
		return float64(n), nil
	case float64:
		return n, nil
	default:
		return 0, refuse("%s is not a number", facts.Brief(plain(value, false)))
	}
}

func arithmetic(op func(a, b float64) float64) func(a, b any) (float64, error) {
	return func(a, b any) (float64, error) {
		x, err := number(a)
		if err != nil {
			return 0, err
		}
		y, err := number(b)
		return op(x, y), err
	}
}

func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case string:
		return "text"
	case bool:
		return "flag"
	case int, float64:
		return "number"
	case []any:
		return "list"
	default:
		return "object"
	}
}
