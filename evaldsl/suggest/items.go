package suggest

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
)

// size gives the clause on a list's length, the first time that it is asked.
func (f *document) size(list facts.Path) []clause {
	exact := fmt.Sprintf("len(%s) == %d", f.at(list), lengthOf(f.after(list)))
	if f.sized[exact] {
		return nil
	}
	f.sized[exact] = true
	return []clause{{exact: exact, atAll: exact}}
}

// where says which part a list belongs to, unless that is the document.
func (f *document) where(list facts.Path, preposition string) string {
	if len(list) < 2 {
		return ""
	}
	return " " + preposition + " " + f.subject(list[:len(list)-1])
}

// added drafts a new item: by its name if the instruction gives that, by its position if that shows, else by what it is.
func (f *document) added(c facts.Change, inList bool) {
	list, step := c.Path[:len(c.Path)-1], c.Path[len(c.Path)-1]
	field := lastField(list)
	a := &atom{doc: f, id: idOf(c.Path), area: f.area(c.Path)}
	what := describeItem(c.After, noun(field), -1)
	named := step.Kind == facts.StepNamed && (f.words.says(step.Name) || f.words.empty() && ordered(field, f.after(list)))
	switch {
	case !inList || named:
		present := facts.Literal(step.Name) + " in " + f.at(list)
		a.clauses = slices.DeleteFunc(f.describe(c.Path, f.at(c.Path), c.After, c.Traits, false), func(cl clause) bool {
			return len(cl.edits) == 1 && len(cl.edits[0].Path) == len(c.Path)+1 && cl.edits[0].Field != nil && cl.edits[0].Field.Key
		})
		a.clauses = append([]clause{{exact: present, atAll: present}}, a.clauses...)
		if what = strings.TrimPrefix(noun(field)+" ", "item ") + quote(step.Name); !inList {
			a.aside = f.asideFor(c)
		} else if ordered(field, f.after(list)) && (f.words.empty() || f.words.has(orderWords...)) {
			a.clauses = append(a.clauses, clause{exact: fmt.Sprintf("keys(%s)[%d] == %s", f.at(list), step.Index, facts.Literal(step.Name))})
		}
	case ordered(field, f.after(list)) && (field != "" || f.words.empty() || f.words.has(orderWords...) || facts.KindOf(c.After) != facts.KindMap):
		a.clauses = f.describePlaced(c)
	default:
		a.clauses = f.describeLoose(c)
	}
	if inList && !named {
		a.clauses = append(a.clauses, f.size(list)...)
	}
	if len(a.clauses) == 0 {
		return // its like has already been drafted, with the length of the list
	}
	a.clauses[0].edits = append([]Edit{f.editOf(c, false)}, a.clauses[0].edits...)
	if a.aside != "" {
		f.free(c.Path)
	}
	a.name = what + " is added" + f.where(list, "to") + holding(c.After)
	if inList && !named && lengthOf(f.after(list)) > 0 && ordered(field, f.after(list)) {
		a.kin = "added " + list.Address("")
		a.plural = func(n int) string { return several(n, noun(field)) + " are added" + f.where(list, "to") }
	}
	f.add(a)
}

// holding names the charts, pictures and so on that come with a new item.
func holding(item any) string {
	var parts []string
	for field := range strings.FieldsSeq(setLists) {
		if list, err := facts.Member(context.Background(), item, field); err == nil && facts.KindOf(list) == facts.KindList && !isEmpty(list) {
			parts = append(parts, several(lengthOf(list), noun(field)))
		}
	}
	return either(len(parts) == 0, "", ", with "+listed(parts))
}

func (f *document) describePlaced(c facts.Change) []clause {
	last := len(c.Path) - 1
	p := slices.Concat(c.Path[:last], byPosition(c.Path[last:]))
	return f.describe(p, f.at(p), c.After, c.Traits, false)
}

// describeLoose says that the list has such an item, wherever it stands and whatever it is called.
func (f *document) describeLoose(c facts.Change) []clause {
	list, grids := c.Path[:len(c.Path)-1], len(f.newGrids)
	parts := f.describe(c.Path, "#", c.After, c.Traits, false)
	if len(parts) == 0 {
		return nil
	}
	counted := func(pick func(clause) string) string {
		test := strings.ReplaceAll(conjunction(parts, pick), "\n", "\n  ")
		found, err := f.names.program().Eval(f.ctx, "count("+f.at(list)+", "+test+")", f.reference())
		if n, _ := facts.Number(found); err != nil || n == 0 {
			return ""
		} else if n > 1 {
			return fmt.Sprintf("count(%s,\n  %s) == %v", f.at(list), test, n)
		}
		return "one(" + f.at(list) + ",\n  " + test + ")"
	}
	whole := clause{exact: counted(exactly), roughly: counted(roughly)}
	if whole.exact == "" { // some other item cannot answer the same questions
		f.newGrids = f.newGrids[:grids]
		return f.describePlaced(c)
	}
	for _, part := range parts {
		whole.edits = append(whole.edits, part.edits...)
	}
	return []clause{whole}
}

// removed drafts an item that has gone.
func (f *document) removed(c facts.Change) {
	list, step := c.Path[:len(c.Path)-1], c.Path[len(c.Path)-1]
	field := lastField(list)
	a := &atom{doc: f, id: idOf(c.Path), area: f.area(c.Path), kin: "removed " + list.Address("")}
	a.name = describeItem(c.Before, noun(field), step.Index) + " is removed" + f.where(list, "from")
	a.plural = func(n int) string { return several(n, noun(field)) + " are removed" + f.where(list, "from") }

	var tests []string
	label, text := labelOf(c.Before)
	for _, name := range slices.Compact([]string{label, "kind", "tag"}) {
		if text := textOf(c.Before, name); text != "" && len(text) <= longestLiteral && (name == label || !f.words.says(step.Name)) {
			tests = append(tests, memberOf(c.Before, name)+" == "+facts.Literal(text))
		}
	}
	gone := "none(" + f.at(list) + ", " + strings.Join(tests, " and ") + ")"
	switch {
	case len(tests) == 1 && step.Kind == facts.StepNamed:
		gone = facts.Literal(text) + " not in " + f.at(list)
	case len(tests) == 0 && facts.KindOf(c.Before) == facts.KindList:
		gone = facts.Literal(c.Before) + " not in " + f.at(list)
	}
	// Where others share its label, the length and the guard say which one went.
	if len(gone) <= 2*longestLiteral && f.holds(gone, f.reference()) {
		a.clauses = []clause{{exact: gone, atAll: gone}}
	}
	if len(a.clauses) == 0 {
		delete(f.sized, fmt.Sprintf("len(%s) == %d", f.at(list), lengthOf(f.after(list))))
	}
	if len(a.clauses) == 0 || step.Kind != facts.StepNamed {
		a.clauses = append(a.clauses, f.size(list)...)
	}
	a.clauses[0].edits = []Edit{f.editOf(c, false)}
	f.add(a)
}

// memberOf reads a field or key of a predicate's item.
func memberOf(item any, name string) string {
	if facts.KindOf(item) == facts.KindStruct {
		return "." + name
	}
	return "#?.[" + facts.Literal(name) + "]"
}

// reordered drafts the order of the items that were there before.
func (f *document) reordered(c facts.Change) {
	field := lastField(c.Path)
	a := &atom{doc: f, id: idOf(c.Path) + "/order", area: f.area(slices.Concat(c.Path, facts.Path{every}))}
	a.name = "the " + either(field == "", "items", spaced(field)) + f.where(c.Path, "of") + " are in their new order"
	if among(setLists, field) && !f.words.has(orderWords...) {
		a.aside = asideUnasked
	}
	now, _ := facts.Items(c.After) // both are lists
	was, _ := facts.Items(c.Before)
	cl := clause{exact: "like_reference(" + f.at(c.Path) + ")"}
	if name := distinguishing(now); name != "" {
		spell := func(list string) string { return "map(" + list + ", " + memberOf(now[0], name) + ")" }
		if key := facts.KeyOf(reflect.TypeOf(now[0])); key != nil && key.Name == name {
			spell = func(list string) string { return "keys(" + list + ")" }
		}
		var labels, old []any
		for _, item := range now {
			label := textOf(item, name)
			if labels = append(labels, label); f.words.says(label) || slices.ContainsFunc(was, func(w any) bool { return textOf(w, name) == label }) {
				old = append(old, label)
			}
		}
		o := operand{spell(f.at(c.Path)), func() string { return spell(f.expected(c.Path)) }}
		if cl.exact = o.here + " == " + o.literal(labels); len(old) < len(labels) && !ordered(field, c.After) {
			cl.exact = "in_order(" + o.here + ", " + facts.Literal(old) + ")" // the new ones have made-up names
		}
	}
	cl.edits = []Edit{f.editOf(c, false)}
	a.clauses = []clause{cl}
	f.add(a)
}

// distinguishing is the label field in which most items differ.
func distinguishing(items []any) (best string) {
	most := 1
	first, _ := labelOf(items[0])
	for _, name := range append([]string{first}, labelFields...) {
		if f := facts.FieldOf(reflect.TypeOf(items[0]), name); f != nil && (f.Incidental || f.Callable()) {
			continue
		}
		seen := map[string]bool{}
		for _, item := range items {
			seen[textOf(item, name)] = true
		}
		if len(seen) > most {
			best, most = name, len(seen)
		}
	}
	return best
}
