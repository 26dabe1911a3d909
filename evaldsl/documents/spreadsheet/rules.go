package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Condition is a test of a cell's value.
type Condition struct {
	Operator string `expr:"operator" fact:"sparse" help:"between, notBetween, equal, notEqual, greaterThan, greaterThanOrEqual, lessThan or lessThanOrEqual; empty text where none applies."`
	Formula  string `expr:"formula" fact:"sparse" help:"The limit, source or expression, without =, as it reads for the range's first cell."`
	Formula2 string `expr:"formula2" fact:"sparse" help:"The upper limit of between and notBetween."`
}

// Validation limits what may be typed into some cells.
type Validation struct {
	Range string `expr:"range" fact:"id" help:"Its cells, such as C2:C20; several ranges are separated by spaces."`
	Type  string `expr:"type" help:"list, whole, decimal, date, time, textLength, custom or none."`
	Condition
	Choices     []string `expr:"choices" fact:"sparse" help:"The entries of a list that are written out."`
	AllowBlank  bool     `expr:"allow_blank" help:"Whether a cell may be empty."`
	OnError     string   `expr:"on_error" help:"stop, warning or information, or empty text where a wrong value is let through."`
	ErrorTitle  string   `expr:"error_title" fact:"sparse" help:"The title of the message for a wrong value."`
	Error       string   `expr:"error" fact:"sparse" help:"The message for a wrong value."`
	PromptTitle string   `expr:"prompt_title" fact:"sparse" help:"The title of the help that shows on a selected cell."`
	Prompt      string   `expr:"prompt" fact:"sparse" help:"The help that shows on a selected cell."`
}

// Rule is one conditional format.
type Rule struct {
	Range string `expr:"range" fact:"id" help:"Its cells, such as C2:C20; several ranges are separated by spaces."`
	Type  string `expr:"type" help:"cellIs, expression, colorScale, dataBar, iconSet, top10, bottom10, aboveAverage, belowAverage, duplicateValues, containsText and so on."`
	Condition
	Text   string   `expr:"text" fact:"sparse" help:"The text that is looked for, the rank (10 or 10%), the period or the icon set."`
	Bold   bool     `expr:"bold" fact:"sparse" help:"Whether it makes the text bold."`
	Italic bool     `expr:"italic" fact:"sparse" help:"Whether it makes the text italic."`
	Color  string   `expr:"color" fact:"sparse,tol=2" help:"The colour that it gives the text, as #RRGGBB; empty text for none or black."`
	Fill   string   `expr:"fill" fact:"sparse,tol=2" help:"The background that it gives, as #RRGGBB, or empty text."`
	Colors []string `expr:"colors" fact:"sparse,tol=2" help:"The colours of a scale, from the lowest value, or of a bar."`
}

// NewCondition spells a condition's formulas, and drops what its operator does not use.
func NewCondition(operator string, formulas ...string) Condition {
	c := Condition{Operator: operator}
	if len(formulas) > 0 {
		c.Formula = Formula(formulas[0], Ref{})[1:]
	}
	if len(formulas) > 1 && (operator == "between" || operator == "notBetween") {
		c.Formula2 = Formula(formulas[1], Ref{})[1:]
	}
	return c
}

// Ranges gives a list of ranges in one spelling: in order, and with neighbours joined.
func Ranges(text string) string {
	var areas []Area
	for word := range strings.FieldsSeq(text) {
		if area, ok := ParseArea(word); ok {
			areas = append(areas, area)
		}
	}
	areas = joinDown(joinDown(areas)) // each pass also swaps rows for columns
	words := make([]string, len(areas))
	slices.SortFunc(areas, func(x, y Area) int { return x.From.Compare(y.From) })
	for i, area := range areas {
		if words[i] = area.String(); area.From == area.To {
			words[i] = area.From.String()
		}
	}
	return strings.Join(words, " ")
}

func joinDown(areas []Area) []Area {
	slices.SortFunc(areas, func(x, y Area) int {
		return cmp.Or(cmp.Compare(x.From.Column, y.From.Column), cmp.Compare(x.To.Column, y.To.Column), cmp.Compare(x.From.Row, y.From.Row))
	})
	var joined []Area
	for _, a := range areas {
		a = Area{Ref{a.From.Column, a.From.Row}, Ref{a.To.Column, a.To.Row}}
		if n := len(joined) - 1; n >= 0 && joined[n].From.Row == a.From.Row && joined[n].To.Row == a.To.Row && a.From.Column <= joined[n].To.Column+1 {
			joined[n].To.Column = max(joined[n].To.Column, a.To.Column)
		} else {
			joined = append(joined, a)
		}
	}
	return joined
}

func start(ranges string) Ref {
	first, _, _ := strings.Cut(ranges, " ")
	area, _ := ParseArea(first)
	return area.From
}

// SortRules puts validations and conditional formats in the order of their cells, since apps store them in any.
func (s *Sheet) SortRules() {
	slices.SortStableFunc(s.Validations, func(x, y *Validation) int { return start(x.Range).Compare(start(y.Range)) })
	slices.SortStableFunc(s.Rules, func(x, y *Rule) int {
		return cmp.Or(start(x.Range).Compare(start(y.Range)), strings.Compare(x.Range, y.Range))
	})
}

func covering[T any](all []*T, address string, ranges func(*T) string) ([]*T, error) {
	at, ok := ParseRef(address)
	if !ok {
		return nil, fmt.Errorf("%q is not a cell such as B2", address)
	}
	return slices.DeleteFunc(slices.Clone(all), func(item *T) bool {
		return !slices.ContainsFunc(strings.Fields(ranges(item)), func(word string) bool {
			area, _ := ParseArea(word)
			return area.Contains(at)
		})
	}), nil
}

// ValidationAt is the validation of a cell, or nil.
func (s *Sheet) ValidationAt(address string) (*Validation, error) {
	found, err := covering(s.Validations, address, func(v *Validation) string { return v.Range })
	return cmp.Or(found...), err
}

// FormatsAt lists the conditional formats of a cell.
func (s *Sheet) FormatsAt(address string) ([]*Rule, error) {
	return covering(s.Rules, address, func(r *Rule) string { return r.Range })
}
