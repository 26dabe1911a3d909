package assist

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/expr-lang/expr/builtin"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// patience bounds the reading that one question may cause. What has been read by then stays cached.
const patience = 5 * time.Second

// Assistant answers for one task, from its types and from the documents of one of its runs.
type Assistant struct {
	task     *model.Task
	program  *evaldsl.Program
	evidence evaldsl.Evidence
}

// New returns an assistant. The evidence may be empty, and no command is ever run for it.
func New(task *model.Task, evidence evaldsl.Evidence) *Assistant {
	program, _ := evaldsl.Compile(task)
	evidence.Prober = nil
	return &Assistant{task, program, evidence}
}

// draft is an expression that is being typed.
type draft struct {
	text   []rune
	tokens []Token
}

func newDraft(text []rune) draft {
	return draft{text, slices.DeleteFunc(Lex(text), func(t Token) bool { return t.Kind == Comment })}
}

func (d draft) is(i int, text string) bool {
	return i >= 0 && i < len(d.tokens) && d.tokens[i].Text == text
}

// spell is the text of the tokens from one up to another.
func (d draft) spell(from, to int) string {
	if from >= to {
		return ""
	}
	return string(d.text[d.tokens[from].From:d.tokens[to-1].To])
}

func (d draft) endsValue(i int) bool {
	return i >= 0 && (d.tokens[i].Kind == Bracket && !opens(d.tokens[i]) ||
		slices.Contains([]Kind{Name, Function, Field, Text, Pointer}, d.tokens[i].Kind))
}

// chainStart is the first token of the chain of reads that ends just before end.
func (d draft) chainStart(end int) int {
	for d.endsValue(end - 1) {
		end--
		switch t := d.tokens[end]; {
		case t.Kind == Field:
			end--
		case t.Kind != Bracket:
			return end
		default:
			if end = Partner(d.tokens, end); end < 0 {
				return 0
			}
			if end > 0 && isDot(d.tokens[end-1]) {
				end--
			}
		}
	}
	return end
}

// chain is the expression that the token at i, a dot or a bracket, reads from. A dot that follows nothing reads from #.
func (d draft) chain(i int) string {
	if text := d.spell(d.chainStart(i), i); text != "" {
		return text
	}
	return "#"
}

// enclosing is the bracket that is still open at token i, or -1, and the commas that it has had by then.
func (d draft) enclosing(i int) (open int, commas []int) {
	for i--; i >= 0 && !opens(d.tokens[i]); i-- {
		if d.tokens[i].Kind == Bracket {
			i = Partner(d.tokens, i)
		} else if d.is(i, ",") {
			commas = slices.Insert(commas, 0, i)
		}
	}
	return max(i, -1), commas
}

// declarations spells the finished `let` statements between two tokens.
func (d draft) declarations(from, to int) (text string) {
	for i, start := from, -1; i < to && i >= 0; i++ {
		switch {
		case opens(d.tokens[i]):
			if i = Partner(d.tokens, i); i < 0 {
				return text
			}
		case d.is(i, "let"):
			start = i
		case d.is(i, ";") && start >= 0:
			text, start = text+d.spell(start, i+1)+" ", -1
		}
	}
	return text
}

// looped is the list that the call whose bracket is at open goes through, once its predicate has begun.
func (d draft) looped(open int, commas []int) string {
	if open < 1 {
		return ""
	}
	if i, ok := builtin.Index[d.tokens[open-1].Text]; !ok || !builtin.Builtins[i].Predicate {
		return ""
	}
	start := open - 1
	for d.is(start-1, "|") {
		start = d.chainStart(start - 1)
	}
	switch {
	case start < open-1:
		return d.spell(start, open-2)
	case len(commas) > 0:
		return d.spell(open+1, commas[0])
	}
	return ""
}

// standalone makes expr, which stands at token i, a whole expression: with the names declared before it,
// and for the first item of each loop around it.
func (d draft) standalone(expr string, i int) string {
	for {
		open, commas := d.enclosing(i)
		if expr = d.declarations(open+1, i) + expr; open < 0 {
			return expr
		}
		if list := d.looped(open, commas); list != "" {
			expr = "map(take(" + list + ", 1), " + expr + ")[0]"
		}
		i = open
	}
}

// typeOf is the type of expr, or nil where it does not compile.
func (a *Assistant) typeOf(expr string) reflect.Type {
	typ, _ := a.program.TypeOf(expr)
	return typ
}

// valueOf reports the value of expr on the run, if it has one.
func (a *Assistant) valueOf(ctx context.Context, expr string) (any, bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	value, err := a.program.Eval(ctx, expr, a.evidence)
	return value, err == nil
}
