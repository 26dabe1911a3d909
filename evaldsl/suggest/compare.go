package suggest

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/helpers"
	"deskstudio/model"
)

const (
	longestLiteral   = 320 // past it, a check reads the value from the reference
	fingerprintField = "fingerprint"
	leastLikeness    = 0.97
)

// operand is something that a clause reads: how it is spelled, and how the same is read from the reference.
type operand struct {
	here     string
	expected func() string
}

// literal writes a value, or reads it from the reference where it is too long to be read by a person.
func (o operand) literal(value any) string {
	if text := facts.Literal(value); len(text) <= longestLiteral {
		return text
	}
	return o.expected()
}

// compare writes the clause that a fact, or a list of facts of one kind, has its value.
func (d *drafter) compare(o operand, value any, t facts.Traits) clause {
	field := ""
	if t.Field != nil {
		field = t.Field.Name
	}
	switch v := value.(type) {
	case bool:
		if t.Field != nil && facts.KindOfType(t.Field.Type) == facts.KindBool {
			return clause{exact: either(v, "", "not ") + o.here}
		}
	case string:
		if isPrint(v, t) {
			return clause{exact: fmt.Sprintf("alike(%s, %s, %s)", o.here, o.expected(), decimal(t.Tolerance))}
		}
		return d.compareText(o, v, field)
	}
	if n, ok := facts.Number(value); ok {
		return d.compareNumber(o, n, field, t.Tolerance)
	}
	if t.Field != nil && facts.KindOf(value) >= facts.KindList && isEmpty(value) {
		return clause{exact: "len(" + o.here + ") == 0"}
	}
	if numbers, nested, ok := numbersIn(value); ok && t.Tolerance > 0 {
		if nested {
			inner := o
			o = operand{"flatten(" + o.here + ")", func() string { return "flatten(" + inner.expected() + ")" }}
		}
		return allNear(o, numbers, t.Tolerance)
	}
	return clause{exact: o.here + " == " + o.literal(value)}
}

func allNear(o operand, numbers []float64, tolerance float64) clause {
	largest := 0.0
	for i, n := range numbers {
		numbers[i], largest = roundTo(n, tolerance/10), max(largest, math.Abs(n))
	}
	write := func(within float64) string {
		return fmt.Sprintf("all_near(%s, %s, %s)", o.here, o.literal(numbers), decimal(within))
	}
	return clause{exact: write(tolerance), roughly: write(roughTolerance(largest, tolerance))}
}

func roughTolerance(n, tolerance float64) float64 {
	wide := max(math.Abs(n)/20, 3*tolerance)
	return roundTo(wide, wide/10)
}

func (d *drafter) compareNumber(o operand, n float64, field string, tolerance float64) clause {
	if q, ok := d.words.bound(field, n); ok {
		return clause{exact: fmt.Sprintf("%s %s %s", o.here, q.bound, decimal(q.value))}
	}
	near := func(within float64) string {
		return fmt.Sprintf("near(%s, %s, %s)", o.here, decimal(roundTo(n, within/10)), decimal(within))
	}
	c := clause{exact: o.here + " == " + facts.NumberText(n)}
	if tolerance > 2 && d.words.names(field) && d.words.gives(n, 0) {
		tolerance = 2 // a wide tolerance is for a value that nobody chose
	}
	if tolerance > 0 {
		c.exact = near(tolerance)
	}
	if n != math.Trunc(n) || math.Abs(n) >= 10 || tolerance > 0 {
		c.roughly = near(roughTolerance(n, tolerance))
	}
	return c
}

func (d *drafter) compareText(o operand, text, field string) clause {
	c := clause{exact: o.here + " == " + o.literal(text)}
	switch plain := strings.ToLower(strings.TrimSpace(text)); {
	case field == "sha256":
		if holder := d.holderOf(model.Hash(text)); holder != "" {
			c.exact = o.here + " == " + holder + ".sha256"
		}
	case isColor(text):
		name := colorName(text)
		c.roughly = "color_name(" + o.here + ") == " + strconv.Quote(name)
		if !strings.Contains(d.words.prose, "#") && !d.words.has("rgb", "hex") && !d.words.gives(text, 0) && d.words.namesColor(name) {
			c.exact, c.roughly = c.roughly, ""
		}
	case len(text) > longestLiteral:
		c.roughly = "likeness(" + o.here + ", " + o.expected() + ") >= 0.9"
	case plain != "" && among("text title notes value name", field):
		c.roughly = "lower(" + o.here + ") contains " + strconv.Quote(strings.TrimRight(plain, "."))
	}
	return c
}

func colorName(color string) string {
	name, _ := helpers.ColorName(color) // text that only looks like a colour has none
	return name
}

func (w *words) namesColor(name string) bool {
	return w.says(name) || name == "gray" && w.says("grey")
}

// holderOf reads a file that has this content: a starting one, or else one that the task itself makes.
func (d *drafter) holderOf(hash model.Hash) string {
	for i, t := range []tree{d.was, d.is} {
		for _, e := range t.entries {
			if e.Hash == hash && hash != "" {
				return either(i == 0, "before.", "") + "file(" + quotedPath(e.Path) + ")"
			}
		}
	}
	return ""
}

// resemble writes the clause for a fingerprint, through the likeness of its owner.
func resemble(owner operand) clause {
	write := func(least float64) string {
		return fmt.Sprintf("%s.likeness(%s) >= %v", owner.here, owner.expected(), least)
	}
	return clause{exact: write(leastLikeness), roughly: write(0.9)}
}

// isPrint reports whether a fact is a run of measures, such as a picture's fingerprint or a shape's outline.
func isPrint(value any, t facts.Traits) bool {
	text, _ := value.(string)
	return t.Tolerance > 0 && len(text) > len("#RRGGBBAA") && text[0] == '#'
}

func hasLikeness(value any) bool {
	return value != nil && facts.FieldOf(reflect.TypeOf(value), "likeness") != nil
}

// numbersIn flattens lists that hold nothing but numbers.
func numbersIn(value any) (numbers []float64, nested, ok bool) {
	items, err := facts.Items(value)
	for _, item := range items {
		if n, ok := facts.Number(item); ok {
			numbers = append(numbers, n)
			continue
		}
		inner, _, ok := numbersIn(item)
		if !ok && (facts.KindOf(item) != facts.KindList || !isEmpty(item)) {
			return nil, false, false
		}
		numbers, nested = append(numbers, inner...), true
	}
	return numbers, nested, err == nil && len(numbers) > 0
}

// roundTo keeps the decimal places that a step needs.
func roundTo(n, step float64) float64 {
	if step <= 0 {
		return n
	}
	places := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', places, 64), 64) // it has just been written
	return rounded + 0
}

func decimal(n float64) string {
	if n == 0 || math.Abs(n) >= 1e15 {
		return facts.NumberText(n)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
