package suggest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// clause is one condition of a check.
type clause struct {
	exact   string
	roughly string // accepts what is near; "" is exact
	atAll   string // accepts any change; "" is nothing
	edits   []Edit
	facts   int    // how many edits it stands for, where it holds only a sample
	shape   string // where many clauses have one shape, a comparison of this pattern with the reference stands for them
}

// atom is the smallest change that gets a name.
type atom struct {
	doc     *document // nil for a change to files as such
	id      string
	name    string
	clauses []clause
	paths   []string
	aside   string

	owner  string             // how its clauses spell the item that they are about
	kin    string             // atoms that have the same are one change
	plural func(n int) string // the name of n of its kin
	area   string             // what it is part of, for a draft that has too many checks: "the slides"
}

func (d *drafter) add(a *atom) {
	if len(a.clauses) > 0 {
		d.atoms = append(d.atoms, a)
	}
}

// settleAsides drafts what was set aside after all, where nothing else happened.
func (d *drafter) settleAsides() {
	if slices.ContainsFunc(d.atoms, func(a *atom) bool { return a.aside == "" }) {
		return
	}
	for _, reason := range []string{asideUnasked, asideHidden, asideVolatile, asideIncidental} {
		found := false
		for _, a := range d.atoms {
			if a.aside == reason && (reason != asideIncidental || d.words.namesAny(a)) {
				a.aside, found = "", true
			}
		}
		if found {
			return
		}
	}
}

// The reasons to set a change aside.
const (
	asideUnasked    = "the instruction does not ask for it"
	asideHidden     = "it is in a hidden file that the instruction does not name"
	asideVolatile   = "saving alone changes it too"
	asideIncidental = "it differs between equally right results"
)

// verify keeps the clauses that hold on every right run, loosened where that is enough.
func (d *drafter) verify() {
	for _, a := range d.atoms {
		if len(a.clauses) <= mostClauses && d.agreed(conjunction(a.clauses, exactly)) {
			continue
		}
		var kept []clause
		for _, c := range a.clauses {
			switch {
			case !d.holds(c.exact, d.reference()):
				d.left = append(d.left, fmt.Sprintf("%s: this could not be shown on the reference: %.200s", a.name, c.exact))
				continue
			case d.agreedByOthers(c.exact):
			case c.roughly != "" && d.agreed(c.roughly):
				c.exact, c.shape, c.edits = c.roughly, "", nil
			default:
				d.left = append(d.left, fmt.Sprintf("%s: the right runs do not agree on %.200s", a.name, c.exact))
				continue
			}
			kept = append(kept, c)
		}
		a.clauses = kept
	}
	d.atoms = slices.DeleteFunc(d.atoms, func(a *atom) bool { return len(a.clauses) == 0 })
}

const (
	mostChecks  = 10
	mostClauses = 12 // of one shape in one check
)

// group joins kindred atoms, and then whole areas, largest first, until a draft is short enough to read.
func (d *drafter) group() []*Change {
	atoms := join(d.atoms, func(a *atom) string { return a.kin }, func(kin []*atom) string { return kin[0].plural(len(kin)) })
	room := max(mostChecks-1-len(slices.DeleteFunc(slices.Clone(d.files), func(f *document) bool { return f.Before == nil })), mostChecks/2)
	for {
		count, largest, drafted := map[string]int{}, "", 0
		for _, a := range atoms {
			if a.aside == "" {
				drafted++
				if count[a.area]++; a.area != "" && (largest == "" || count[a.area] > count[largest]) {
					largest = a.area
				}
			}
		}
		if drafted <= room || largest == "" || count[largest] < 2 {
			break
		}
		atoms = join(atoms, func(a *atom) string { return either(a.area == largest, largest, "") }, func(parts []*atom) string {
			return fmt.Sprintf("%s, and %s to %s", parts[0].name, several(len(parts)-1, "more change"), largest)
		})
	}
	slices.SortStableFunc(atoms, func(a, b *atom) int { return cmp.Compare(min(len(a.aside), 1), min(len(b.aside), 1)) })
	changes := make([]*Change, len(atoms))
	for i, a := range atoms {
		changes[i] = d.change(a)
	}
	return changes
}

// join makes one atom of those that have the same key, where the first of them stood.
func join(atoms []*atom, key func(*atom) string, name func([]*atom) string) (joined []*atom) {
	type family struct {
		doc        *document
		key, aside string
	}
	families := map[family][]*atom{}
	for _, a := range atoms {
		f := family{a.doc, key(a), a.aside}
		families[f] = append(families[f], a)
	}
	for _, a := range atoms {
		switch members := families[family{a.doc, key(a), a.aside}]; {
		case key(a) == "" || len(members) == 1:
			joined = append(joined, a)
		case members[0] == a:
			whole := &atom{doc: a.doc, id: a.id, name: name(members), aside: a.aside, area: a.area}
			for _, m := range members {
				whole.clauses, whole.paths = append(whole.clauses, m.clauses...), append(whole.paths, m.paths...)
			}
			if shared, ok := sharedClause(members); ok {
				whole.clauses = []clause{shared}
			}
			joined = append(joined, whole)
		}
	}
	return joined
}

// sharedClause says once, of all their items, what a few atoms each say of their own.
func sharedClause(members []*atom) (shared clause, ok bool) {
	test := func(a *atom, pick func(clause) string) string {
		return strings.ReplaceAll(strings.ReplaceAll(conjunction(a.clauses, pick), a.owner+".", "."), "\n", "\n  ")
	}
	var owners []string
	for _, m := range members {
		own := test(m, exactly)
		if m.owner == "" || !strings.HasSuffix(m.owner, "]") || len(members) > mostClauses || own != test(members[0], exactly) {
			return shared, false
		}
		owners = append(owners, m.owner)
		for _, c := range m.clauses {
			shared.edits = append(shared.edits, c.edits...)
		}
	}
	over := "all([" + strings.Join(owners, ", ") + "],\n  "
	shared.exact, shared.roughly = over+test(members[0], exactly)+")", over+test(members[0], roughly)+")"
	return shared, true
}

func (d *drafter) change(a *atom) *Change {
	c := &Change{ID: a.id, Aside: a.aside, Paths: a.paths}
	if a.doc != nil {
		c.File, c.ID = a.doc.Source.Arg, strings.TrimSuffix(path.Base(a.doc.Source.Arg)+"/"+a.id, "/")
	}
	for _, cl := range a.clauses {
		c.Edits, c.Facts = append(c.Edits, cl.edits...), c.Facts+max(cl.facts, len(cl.edits))
	}
	c.Check = model.Check{Name: a.name, Expr: conjunction(d.condense(a.clauses), exactly)}
	for _, form := range []struct {
		label string
		pick  func(clause) string
	}{
		{"Accept what is near", roughly},
		{"Accept any such change", func(c clause) string { return c.atAll }},
	} {
		looser := conjunction(a.clauses, form.pick)
		if looser != "" && looser != conjunction(a.clauses, exactly) && len(a.clauses) <= 2*mostClauses && d.holds(looser, d.reference()) {
			c.Looser = append(c.Looser, Alternative{form.label, model.Check{Name: a.name, Expr: looser}})
		}
	}
	return c
}

// condense replaces a long series of clauses of one shape with one comparison.
func (d *drafter) condense(clauses []clause) []clause {
	count := map[string]int{}
	for _, c := range clauses {
		count[c.shape]++
	}
	short := map[string]bool{}
	for shape, n := range count {
		short[shape] = shape != "" && n > mostClauses && d.agreed("like_reference("+shape+")")
	}
	clauses = slices.Clone(clauses)
	for i, c := range clauses {
		if short[c.shape] {
			clauses[i].exact = "like_reference(" + c.shape + ")"
		}
	}
	return clauses
}

func exactly(c clause) string { return c.exact }

func roughly(c clause) string { return cmp.Or(c.roughly, c.exact) }

// conjunction writes one form of each clause, once, a line each.
func conjunction(clauses []clause, pick func(clause) string) string {
	var lines []string
	seen := map[string]bool{"": true}
	for _, c := range clauses {
		if line := pick(c); !seen[line] {
			lines, seen[line] = append(lines, line), true
		}
	}
	return strings.Join(lines, " and\n")
}

// finish makes ids and names distinct, and gives each change the let names that it uses.
func (d *drafter) finish(changes []*Change) {
	ids, titles := map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		c.ID = unique(c.ID, "~%d", func(id string) bool { return ids[id] })
		c.Check.Name = unique(capital(c.Check.Name), " (%d)", func(name string) bool { return titles[name] })
		ids[c.ID], titles[c.Check.Name] = true, true
		expressions := []string{c.Check.Expr}
		for i := range c.Looser {
			c.Looser[i].Check.Name = c.Check.Name
			expressions = append(expressions, c.Looser[i].Check.Expr)
		}
		c.Let = used(d.names.lets, expressions...)
	}
}

// idOf spells a path for a person to read in a waiver.
func idOf(p facts.Path) string {
	parts := make([]string, len(p))
	for i, step := range p {
		parts[i] = fmt.Sprint(step.Key())
	}
	return strings.Join(parts, "/")
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
