package assist

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/lang"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

const maxItems = 200

// Completion is what could replace the runes of an expression from From to the caret, and Rest more after it.
type Completion struct {
	From, Rest int
	Items      []Item
}

// Item is one thing that could be typed.
type Item struct {
	Kind   Kind
	Label  string
	Insert string
	Detail string // its value, type or parameters
	Help   string

	key any // under which its value is found
}

// Filter keeps the items that hold what has been typed, those that start with it first.
func Filter(items []Item, typed string) []Item {
	var starting, holding []Item
	typed = strings.ToLower(typed)
	for _, item := range items {
		switch at := strings.Index(strings.ToLower(item.Label), typed); {
		case len(item.Label) == len(typed) && at == 0:
			starting = slices.Insert(starting, 0, item)
		case at == 0:
			starting = append(starting, item)
		case at > 0 && len(typed) > 1:
			holding = append(holding, item)
		}
	}
	return append(starting, holding...)
}

// Complete lists what may be typed at the caret: names, the fields of a type, and the keys and paths that the run has.
func (a *Assistant) Complete(ctx context.Context, text []rune, caret int) Completion {
	if slices.ContainsFunc(Lex(text), func(t Token) bool { return t.Kind == Comment && t.From < caret && caret <= t.To }) {
		return Completion{}
	}
	d := newDraft(text)
	i, _ := slices.BinarySearchFunc(d.tokens, caret, func(t Token, at int) int { return t.From - at })
	c, owner := Completion{From: caret}, any(nil)
	if i > 0 && d.tokens[i-1].To >= caret {
		switch t := d.tokens[i-1]; {
		case t.Kind == Text && (t.Open || caret < t.To):
			c, owner = a.inQuotes(ctx, d, i-1, caret)
			return finish(ctx, c, owner, string(text[min(c.From, caret):caret]))
		case t.Kind <= Keyword:
			i, c.From, c.Rest = i-1, t.From, t.To-caret
		case t.Kind != Operator && !opens(t):
			return Completion{}
		}
	}
	switch {
	case i > 0 && isDot(d.tokens[i-1]):
		c.Items, owner = a.members(ctx, d, i-1)
	case d.is(i-1, "[") && d.endsValue(i-2) && c.From == caret:
		owner, _ = a.valueOf(ctx, d.standalone(d.chain(i-1), i-1))
		c.Items = keyItems(owner, func(key string) string { return strconv.Quote(key) + unless(d.is(i, "]"), "]") })
	case d.endsValue(i-1) || i > 0 && d.tokens[i-1].Kind == Number:
		c.Items = keywordItems(keywords[:8])
	case !d.is(i-1, "let"):
		c.Items = a.names(d, i)
	}
	if starts(text, caret+c.Rest, "(") {
		for j := range c.Items {
			c.Items[j].Insert = c.Items[j].Label
		}
	}
	return finish(ctx, c, owner, string(text[c.From:caret]))
}

// finish narrows the items, and only then reads their values.
func finish(ctx context.Context, c Completion, owner any, typed string) Completion {
	c.Items = Filter(c.Items, typed)
	c.Items = c.Items[:min(len(c.Items), maxItems)]
	for i, item := range c.Items {
		if item.key == nil || owner == nil {
			continue
		}
		value, err := facts.Member(ctx, owner, item.key)
		if value != nil && facts.FieldOf(reflect.TypeOf(value), "value") != nil {
			value, err = facts.Member(ctx, value, "value")
		}
		if err == nil && facts.KindOf(value) < facts.KindList {
			c.Items[i].Detail = facts.Brief(value)
		}
	}
	return c
}

func unless(there bool, text string) string {
	if there {
		return ""
	}
	return text
}

func keywordItems(words []string) (items []Item) {
	for _, word := range words {
		items = append(items, Item{Kind: Keyword, Label: word, Insert: word})
	}
	return items
}

func callItem(name, params, help string) Item {
	return Item{Kind: Function, Label: name, Insert: name + "(" + unless(params != "", ")"), Detail: "(" + params + ")", Help: help}
}

func (a *Assistant) names(d draft, at int) (items []Item) {
	for i := 1; i < at; i++ {
		if name := d.tokens[i].Text; d.is(i-1, "let") {
			items = append(items, Item{Label: name, Insert: name})
		}
	}
	for _, let := range a.task.Let {
		item := Item{Label: let.Name, Insert: let.Name, Help: let.Expr}
		if typ := a.typeOf(let.Name); typ != nil {
			item.Detail = facts.TypeName(typ)
		}
		items = append(items, item)
	}
	for _, f := range a.functions() {
		items = append(items, callItem(f.Name, f.Params, f.Help))
	}
	items = append(items,
		Item{Kind: Keyword, Label: "before", Insert: "before.", Help: sideHelp["before"]},
		Item{Kind: Keyword, Label: "reference", Insert: "reference.", Help: sideHelp["reference"]})
	return append(items, keywordItems([]string{"not", "true", "false", "nil", "let", "if"})...)
}

// functions is all that can be called: the task's own first, and expr's last.
func (a *Assistant) functions() (all []*lang.Function) {
	for _, m := range a.program.Macros() {
		_, params, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(m.Name), ")"), "(")
		all = append(all, &lang.Function{Name: model.FunctionName(m.Name), Params: params, Help: m.Expr})
	}
	return slices.Concat(all, evaldsl.Functions(), lang.BuiltinHelp())
}

// members lists what may follow the dot at token i, and gives the value that it follows.
func (a *Assistant) members(ctx context.Context, d draft, dot int) (items []Item, owner any) {
	chain := d.chain(dot)
	if sideHelp[chain] != "" {
		for _, f := range evaldsl.Functions() {
			if f.Reads {
				items = append(items, callItem(f.Name, f.Params, f.Help))
			}
		}
		return items, nil
	}
	expr := d.standalone(chain, dot)
	typ := a.typeOf(expr)
	if typ == nil {
		return nil, nil
	}
	owner, _ = a.valueOf(ctx, expr)
	if facts.KindOfType(typ) != facts.KindStruct && facts.KindOf(owner) != facts.KindStruct {
		items = keyItems(owner, func(key string) string { return key })
		return slices.DeleteFunc(items, func(item Item) bool {
			tokens := Lex([]rune(item.Label))
			return len(tokens) != 1 || tokens[0].Kind != Name || tokens[0].Text != item.Label
		}), owner
	}
	for _, f := range facts.Fields(cmp.Or(reflect.TypeOf(owner), typ)) {
		item := Item{Kind: Field, Label: f.Name, Insert: f.Name, Detail: facts.TypeName(f.Type), Help: f.Help}
		if f.Callable() {
			item = callItem(f.Name, ParamsOf(f), f.Help)
		} else if !f.Derived && !f.Lazy {
			item.key = f.Name
		}
		items = append(items, item)
	}
	return items, owner
}

// ParamsOf spells a method's parameters by their types.
func ParamsOf(f *facts.Field) string {
	names := make([]string, len(f.Func.Params))
	for i, param := range f.Func.Params {
		names[i] = strings.TrimPrefix(strings.TrimPrefix(facts.TypeName(param), "a "), "an ")
	}
	return strings.Join(names, ", ") + unless(!f.Func.Variadic, "...")
}

func keyItems(value any, spell func(key string) string) (items []Item) {
	keys, _ := facts.Keys(value)
	for _, key := range keys {
		if name, ok := key.(string); ok && name != "" {
			items = append(items, Item{Kind: Text, Label: name, key: name})
		}
	}
	for i := range items {
		items[i].Insert = spell(items[i].Label)
	}
	return items
}

// inQuotes completes the text at token i: a key, a heading or a path.
func (a *Assistant) inQuotes(ctx context.Context, d draft, i, caret int) (c Completion, owner any) {
	t := d.tokens[i]
	if c.From = t.From + 1; t.Text[0] != '"' || i < 2 {
		return c, nil
	}
	closer := map[string]string{"[": "]", "(": ")"}[d.tokens[i-1].Text]
	// A new quote pairs up with the first of the next text on its line, so only a sound ending counts as this one's.
	if !t.Open && (i+1 == len(d.tokens) || d.is(i+1, closer) || d.is(i+1, ",")) {
		c.Rest, closer = t.To-caret, unless(i+1 < len(d.tokens), closer)
	} else if starts(d.text, caret, closer) {
		closer = ""
	}
	spell := func(key string) string { return strconv.Quote(key)[1:] + closer }
	switch callee := d.tokens[i-2]; {
	case d.is(i-1, "[") && d.endsValue(i-2):
		owner, _ = a.valueOf(ctx, d.standalone(d.chain(i-1), i-1))
		c.Items = keyItems(owner, spell)
	case d.is(i-1, "(") && callee.Text == "column" && callee.Kind == Field:
		owner, _ = a.valueOf(ctx, d.standalone(d.chain(i-3)+".records[0]", i-3))
		c.Items = keyItems(owner, spell)
	case d.is(i-1, "("):
		for _, file := range a.pathsFor(callee.Text) {
			c.Items = append(c.Items, Item{Kind: Text, Label: file.Path, Insert: spell(file.Path), Detail: unless(!file.Changed, "changed")})
		}
	}
	return c, owner
}

func (a *Assistant) pathsFor(function string) []File {
	r := evaldsl.ReaderNamed(function)
	if function != "exists" && (r == nil || r.Subject != reader.Content && r.Subject != reader.Path) {
		return nil
	}
	files := Files(a.evidence)
	if r == nil || len(r.Extensions) == 0 {
		return files
	}
	return slices.DeleteFunc(files, func(f File) bool { return !r.Claims(f.Path) })
}
