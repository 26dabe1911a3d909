package suggest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
)

// draftChanges sorts a document's differences into cells, items that came, went or moved, and facts by their owners.
func (f *document) draftChanges(changes []facts.Change) {
	changes = f.lift(f.draftCells(changes))
	for _, c := range changes {
		if c.Kind == facts.Added && !c.Incidental && len(f.topics) < 100 && !among(stockLists, lastField(c.Path)) {
			f.topics = append(f.topics, topicsOf(c.Path, c.After)...)
		}
	}
	type owned struct{ owner, aside string }
	var order []owned
	byOwner := map[owned][]facts.Change{}
	for _, c := range changes {
		last := len(c.Path) - 1
		inList := last >= 0 && c.Path[last].Kind != facts.StepField && c.Path[last].Kind != facts.StepKey
		switch {
		case c.Incidental && (c.Kind != facts.Changed || lastField(c.Path) == "text" || !f.words.names(lastField(c.Path)) && !f.givesName(c.After)):
		case c.Kind == facts.Reordered:
			f.reordered(c)
		case c.Kind == facts.Added && (inList || facts.KindOf(c.After) >= facts.KindMap):
			f.added(c, inList)
		case c.Kind == facts.Removed && inList:
			f.removed(c)
		default:
			key := owned{ownerOf(c.Path).Address(""), f.asideFor(c)}
			if byOwner[key] == nil {
				order = append(order, key)
			}
			byOwner[key] = append(byOwner[key], c)
		}
	}
	for _, key := range order {
		f.edited(byOwner[key], key.aside)
	}
}

// lift replaces the changes inside a part that is checked as a whole with one change to that part.
func (f *document) lift(changes []facts.Change) (lifted []facts.Change) {
	wholes := map[string]bool{} // by address; true for an item that was made afresh
	for _, c := range changes {
		last := len(c.Path) - 1
		switch {
		case c.Incidental || last < 0 && c.Kind != facts.Reordered:
		case evaldsl.Remakes(c) && !f.words.says(c.Path[last-1].Name):
			wholes[c.Path[:last].Address("")] = true
		case c.Kind == facts.Reordered:
			if plainItems(c.After) || among(pieceLists, lastField(c.Path)) {
				wholes[c.Path.Address("")] = false
			}
		case c.Path[last].Kind != facts.StepIndex:
		case plainItems(f.after(c.Path[:last])) && plainItems(f.earlier(c.Path[:last])),
			c.Kind != facts.Changed && among(pieceLists, lastField(c.Path)):
			wholes[c.Path[:last].Address("")] = false
		}
	}
	done := map[string]bool{}
	for _, c := range changes {
		n := 0
		for ; n <= len(c.Path) && len(wholes) > 0; n++ {
			if _, ok := wholes[c.Path[:n].Address("")]; ok {
				break
			}
		}
		if len(wholes) == 0 || n > len(c.Path) || c.Kind == facts.Removed && n == len(c.Path) {
			lifted = append(lifted, c)
			continue
		}
		p, at := c.Path[:n], c.Path[:n].Address("")
		switch {
		case done[at]:
		case wholes[at]:
			gone := slices.Concat(p[:n-1], p.Earlier()[n-1:])
			lifted = append(lifted, facts.Change{Kind: facts.Removed, Path: gone, Before: f.earlier(p)}, facts.Change{Kind: facts.Added, Path: p, After: f.after(p)})
		default:
			traits := either(among(pieceLists, lastField(p)), facts.Traits{}, c.Traits)
			lifted = append(lifted, facts.Change{Kind: facts.Changed, Path: p, Before: f.earlier(p), After: f.after(p), Traits: traits})
		}
		done[at] = true
	}
	return lifted
}

// plainItems reports whether a list holds only scalars.
func plainItems(list any) bool {
	items, err := facts.Items(list)
	return err == nil && !slices.ContainsFunc(items, func(item any) bool { return facts.KindOf(item) >= facts.KindList })
}

// ownerOf is the thing that a person would say has the fact: the nearest item above it.
func ownerOf(p facts.Path) facts.Path {
	for i := len(p) - 2; i >= 0; i-- {
		if p[i].Kind != facts.StepField && !among(pieceLists, lastField(p[:i])) {
			return p[:i+1]
		}
	}
	if len(p) > 0 && p[0].Kind == facts.StepField {
		return p[:min(len(p)-1, 1)]
	}
	return p
}

// area is the part of the document that a path lies in, for a check that holds many changes.
func (f *document) area(p facts.Path) string {
	if len(p) > 1 && p[0].Kind == facts.StepField {
		return "the " + spaced(p[0].Name)
	}
	return path.Base(f.Source.Arg)
}

// edited drafts the facts of one owner that have changed.
func (f *document) edited(changes []facts.Change, aside string) {
	first := changes[0]
	owner := ownerOf(first.Path)
	a := &atom{doc: f, id: idOf(either(len(changes) == 1, first.Path, owner)), aside: aside, owner: f.at(owner), area: f.area(first.Path)}
	subject := f.subject(owner)
	var said []string
	replaced := map[string]bool{}
	for _, c := range changes {
		a.clauses = append(a.clauses, f.changed(c)...)
		old, now, isReplacement := replacement(c.Before, c.After)
		isKey := c.Field != nil && c.Field.Key && len(c.Path) == len(owner)+1
		switch {
		case isKey && c.Field.Name != "title":
			subject, said = Subject(f.base, owner.Earlier(), f.Source.Arg), append(said, "is renamed "+shown(c.After))
		case isReplacement && f.words.says(old) && f.words.says(now) && among("text title notes value after", lastField(c.Path)):
			replaced[quote(old)+" is replaced with "+quote(now)] = true
		case among(pieceLists, lastField(c.Path)):
			said = append(said, f.formatted(c))
		case c.Kind == facts.Removed && len(c.Path) == len(owner):
			said = append(said, "is removed")
		default:
			said = append(said, predicate(c.Path[len(owner):], c.After))
		}
	}
	for _, c := range changes {
		if aside != "" && !c.Incidental {
			f.free(c.Path)
		}
	}
	a.name, a.kin = subject+" "+sentence(said), lastField(owner)+" "+sentence(said)
	a.plural = func(n int) string { return "each of " + several(n, noun(lastField(owner))) + " " + sentence(said) }
	for text := range replaced {
		if len(replaced) == 1 && len(said) == 0 {
			a.name, a.kin = text+" in "+subject, text
			a.plural = func(n int) string { return text + " in " + several(n, "place") }
		} else if len(said) == 0 {
			a.name, a.kin = subject+" has its new text", ""
		}
	}
	f.add(a)
}

// sentence joins predicates without repeating their verb.
func sentence(predicates []string) string {
	parts := slices.Compact(slices.Clone(predicates))
	for i := len(parts) - 1; i > 0; i-- {
		if verb, rest, _ := strings.Cut(parts[i], " "); strings.HasPrefix(parts[i-1], verb+" ") {
			parts[i] = rest
		}
	}
	return listed(parts)
}

// formatted names the piece of a text that has been given a look of its own.
func (f *document) formatted(c facts.Change) string {
	pieces, _ := facts.Items(c.After) // no pieces, if it is no list
	for _, piece := range pieces {
		if text := textOf(piece, "text"); f.words.says(text) {
			return "has " + quote(text) + " formatted"
		}
	}
	return "has its formatting"
}

// changed writes the clauses for one fact, or for a part that is checked as a whole.
func (f *document) changed(c facts.Change) []clause {
	last := len(c.Path) - 1
	var cl clause
	switch kind := facts.KindOf(c.After); {
	case c.Kind == facts.Removed:
		cl.exact = facts.Literal(c.Path[last].Name) + " not in " + f.at(c.Path[:last])
		cl.atAll = cl.exact
	case c.Field != nil && c.Field.Key && last > 0 && c.Path[last-1].Kind == facts.StepNamed:
		cl.exact = facts.Literal(c.After) + " in " + f.at(c.Path[:last-1])
	case lastField(c.Path) == fingerprintField && hasLikeness(f.after(c.Path[:last])):
		cl = resemble(f.operand(c.Path[:last]))
	case kind >= facts.KindList && !isEmpty(c.After) && !plainItems(c.After):
		clauses := f.describe(c.Path, f.at(c.Path), c.After, c.Traits, among(pieceLists, lastField(c.Path)))
		if len(clauses) == 0 {
			clauses = []clause{{exact: f.at(c.Path) + " != nil"}}
		}
		clauses[0].edits = append([]Edit{f.editOf(c, false)}, clauses[0].edits...)
		return clauses
	case kind == facts.KindList && !isEmpty(c.After) && f.unorderedValues(c):
		cl.exact = fmt.Sprintf("same_items(%s, %s)", f.at(c.Path), f.operand(c.Path).literal(c.After))
	default:
		cl = f.compare(f.operand(c.Path), c.After, c.Traits)
		cl.shape = pattern(c.Path, 0).Address(f.name)
		if was := facts.Literal(c.Before); c.Kind == facts.Added {
			cl.atAll = facts.Literal(c.Path[last].Name) + " in " + f.at(c.Path[:last])
		} else if kind != facts.KindBool && len(was) <= longestLiteral {
			cl.atAll = f.at(c.Path) + " != " + was
		}
	}
	cl.edits = []Edit{f.editOf(c, false)}
	return []clause{cl}
}

// unorderedValues reports whether a list of texts has gained items whose place in it nobody has asked for.
func (f *document) unorderedValues(c facts.Change) bool {
	_, _, numeric := numbersIn(c.After)
	grown := lengthOf(c.After) > max(lengthOf(c.Before), 1)
	return !numeric && grown && (among(setLists, lastField(c.Path)) || c.Field == nil && !f.words.empty() && !f.words.has(orderWords...))
}
