package assist

import (
	"context"
	"slices"

	"deskstudio/evaldsl/facts"
)

var sideHelp = map[string]string{
	"before":    "Put in front of a reader, it reads this episode's own start.",
	"reference": "Put in front of a reader, it reads the last state of the reference run.",
}

// Help is about one name. The zero value says nothing.
type Help struct {
	Title   string // "near(a, b, tolerance)"
	Value   string // its type, or its value on the run
	Text    string
	Example string
}

// Help explains the name at the caret, or else the call that the caret is in.
func (a *Assistant) Help(ctx context.Context, text []rune, caret int) Help {
	d := newDraft(text)
	if i := slices.IndexFunc(d.tokens, func(t Token) bool {
		return t.From <= caret && caret <= t.To && (t.Kind <= Field || t.Kind == Pointer)
	}); i >= 0 {
		if help := a.explain(ctx, d, i); help.Title != "" {
			return help
		}
	}
	at, _ := slices.BinarySearchFunc(d.tokens, caret, func(t Token, at int) int { return t.From - at })
	for open, _ := d.enclosing(at); open > 0; open, _ = d.enclosing(open) {
		if d.is(open, "(") && d.tokens[open-1].Kind <= Field {
			return a.explain(ctx, d, open-1)
		}
	}
	return Help{}
}

func (a *Assistant) explain(ctx context.Context, d draft, i int) Help {
	t := d.tokens[i]
	help, expr := Help{Title: t.Text, Text: sideHelp[t.Text]}, t.Text
	switch {
	case t.Kind == Pointer:
		help.Text = "The item that the loop is at; #index is its position. The value here is that of the first item."
	case t.Kind == Field && sideHelp[d.chain(i-1)] == "":
		expr = d.spell(d.chainStart(i+1), i+1)
		if owner := a.typeOf(d.standalone(d.chain(i-1), i)); owner != nil && facts.FieldOf(owner, t.Text) != nil {
			field := facts.FieldOf(owner, t.Text)
			if help.Text = field.Help; field.Callable() {
				return Help{Title: t.Text + "(" + ParamsOf(field) + ")", Value: facts.TypeName(field.Type), Text: field.Help}
			}
		}
	case help.Text != "":
		return help
	default:
		for _, f := range a.functions() {
			if f.Name == t.Text {
				return Help{Title: f.Name + "(" + f.Params + ")", Text: f.Help, Example: f.Example}
			}
		}
		for _, let := range a.task.Let {
			if let.Name == t.Text {
				help.Text = let.Expr
			}
		}
	}
	expr = d.standalone(expr, i)
	typ := a.typeOf(expr)
	if typ == nil {
		return Help{}
	}
	help.Value = facts.TypeName(typ)
	if value, ok := a.valueOf(ctx, expr); ok && facts.KindOf(value) <= facts.KindList {
		help.Value = "= " + facts.Brief(value)
	}
	return help
}
