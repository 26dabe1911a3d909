package lang

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/file"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// withheld reports whether a builtin's answer depends on the machine that judges.
func withheld(name string) bool { return name == "now" || name == "timezone" }

// Builtins lists the functions that the language has from expr.
func Builtins() []string { return slices.DeleteFunc(slices.Clone(builtin.Names), withheld) }

func (c *compiler) builtin(n *ast.BuiltinNode, mode asking) term {
	fn := builtin.Builtins[builtin.Index[n.Name]]
	switch {
	case withheld(n.Name):
		return c.problem(n, "", "%s is not available: the same inputs must always give the same verdict", n.Name)
	case fn.Predicate:
		return c.loop(n)
	case n.Name == "get" && len(n.Arguments) == 2:
		return c.member(n, n.Arguments[0], n.Arguments[1], true, mode)
	case (n.Name == "first" || n.Name == "last") && len(n.Arguments) == 1:
		position := &ast.IntegerNode{Value: map[string]int{"first": 0, "last": -1}[n.Name]}
		position.SetLocation(n.Location())
		return c.member(n, n.Arguments[0], position, false, mode)
	}
	args := c.lowerAll(n.Arguments)
	typ, err := builtinType(n.Name, args)
	if at, ok := errors.AsType[*file.Error](err); ok {
		return c.problem(n, "", "%s: %s", n.Name, at.Message)
	}
	do := replacement(n.Name)
	if do == nil {
		do = func(f *frame, args []any) (any, error) { return original(f, fn, args) }
	}
	return c.apply(n, typ, do, args...)
}

func builtinType(name string, args []term) (reflect.Type, error) {
	standIns := make([]ast.Node, len(args))
	for i, arg := range args {
		standIns[i] = standIn(arg)
	}
	if len(args) == 1 && (name == "keys" || name == "values") && facts.KeyOf(facts.ElemOf(args[0].typ)) != nil {
		standIns[0].SetType(reflect.TypeFor[map[string]any]())
	}
	typ, err := typeOf(&ast.BuiltinNode{Name: name, Arguments: standIns})
	if err != nil {
		return typ, err
	}
	switch name {
	case "values", "reverse", "uniq", "take", "sort":
		if args[0].kind() != facts.KindStruct {
			typ = reflect.SliceOf(facts.ElemOf(args[0].typ))
		}
	case "concat":
		typ = reflect.SliceOf(facts.ElemOf(common(args...)))
	case "max", "min":
		typ = anyType
	}
	return typ, nil
}

// original calls expr's own implementation.
func original(f *frame, fn *builtin.Function, args []any) (result any, err error) {
	args = slices.Clone(args)
	for i, arg := range args {
		if facts.KindOf(arg) != facts.KindList {
			continue
		}
		items, err := facts.Items(arg)
		if err != nil {
			return nil, err
		}
		if args[i] = items; len(items) == 0 && slices.Contains([]string{"max", "min", "mean", "median"}, fn.Name) {
			return nil, fault.Absent("the list is empty")
		}
	}
	switch {
	case fn.Fast != nil:
		result = fn.Fast(args[0])
	case fn.Safe != nil:
		result, _, err = fn.Safe(uint(f.run.limits.Items-f.items), args...)
	default:
		result, err = fn.Func(args...)
	}
	if err != nil {
		return nil, err
	}
	switch made := result.(type) {
	case string:
		err = f.spend(len(made) / bytesPerItem)
	case []any:
		err = f.spend(len(made))
	case []string:
		err = f.spend(len(made))
	}
	return result, err
}

// replacement is our own version of a builtin that would see a document's Go form, count bytes, or have no stable order.
func replacement(name string) operation {
	switch name {
	case "len":
		return length
	case "keys", "values", "toPairs":
		return func(f *frame, args []any) (any, error) { return entries(f, name, args[0]) }
	case "uniq":
		return unique
	case "string":
		return func(f *frame, args []any) (any, error) {
			if text, ok := args[0].(string); ok {
				return text, nil
			}
			text := facts.Literal(args[0])
			return text, f.spend(len(text) / bytesPerItem)
		}
	case "toJSON":
		return func(f *frame, args []any) (any, error) {
			plain, err := facts.Plain(args[0])
			if err != nil {
				return nil, err
			}
			return original(f, builtin.Builtins[builtin.Index[name]], []any{plain})
		}
	case "indexOf", "lastIndexOf":
		return func(f *frame, args []any) (any, error) {
			at, err := original(f, builtin.Builtins[builtin.Index[name]], args)
			if err != nil || at.(int) < 0 {
				return at, err
			}
			return utf8.RuneCountInString(args[0].(string)[:at.(int)]), nil
		}
	}
	return nil
}

func length(_ *frame, args []any) (any, error) {
	if text, ok := args[0].(string); ok {
		return utf8.RuneCountInString(text), nil
	}
	if v := reflect.ValueOf(args[0]); v.Kind() == reflect.Map || facts.KindOf(args[0]) == facts.KindList {
		return v.Len(), nil
	}
	if keys, ok := facts.Keys(args[0]); ok {
		return len(keys), nil
	}
	return nil, fmt.Errorf("%s has no length", facts.Brief(args[0]))
}

func entries(f *frame, name string, value any) (any, error) {
	list, ok := facts.Keys(value)
	if !ok {
		return nil, fmt.Errorf("%s has no keys", facts.Brief(value))
	}
	for i := 0; i < len(list) && name != "keys"; i++ {
		key := list[i]
		if facts.KindOf(value) == facts.KindList {
			key = i // names may repeat
		}
		item, err := facts.Member(f.run.ctx, value, key)
		if err != nil {
			return nil, err
		}
		if name == "toPairs" {
			item = []any{list[i], item}
		}
		list[i] = item
	}
	return list, f.spend(len(list))
}

func unique(f *frame, args []any) (any, error) {
	items, err := facts.Items(args[0])
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	kept := []any{}
	for _, item := range items {
		if id := facts.Literal(item); !seen[id] {
			seen[id], kept = true, append(kept, item)
		}
	}
	return kept, f.spend(len(kept))
}
