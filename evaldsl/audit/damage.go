package audit

import (
	"fmt"
	"math/bits"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/suggest"
)

// testDamage harms what the reference left alone, in the documents that it edited and among the other files.
func (a *auditor) testDamage() {
	for _, d := range a.Analysis.Documents {
		switch {
		case d.Guard == nil:
		case d.Source.Reader == "file":
			a.damageText(d)
		default:
			a.damage(d)
		}
	}
	if i := slices.IndexFunc(a.Analysis.Changes, func(c *suggest.Change) bool { return c.Guard && c.File == "" }); i >= 0 {
		a.testOtherFiles(a.Analysis.Changes[i])
	}
	if len(a.Analysis.Documents) > 0 {
		a.skip("facts that a reader calls incidental, and those that the reference or saving alone changes and no check is drafted for")
	}
}

// harm is a fact to be changed, or an item to be removed.
type harm struct {
	fact   facts.Fact
	remove bool
}

func (a *auditor) damage(d *suggest.Document) {
	const mostHarms = 96
	harms, seen := candidates(d)
	tried := pick(harms, a.budget(d.Source.Arg, mostHarms))
	if len(tried) < seen {
		a.report.Sampled = append(a.report.Sampled, fmt.Sprintf("facts of %s that were left alone: %d, spread over %d kinds", d.Source.Arg, len(tried), len(harms)))
	}
	for _, h := range tried {
		var document any
		var err error
		what := place(d, h.fact.Path) + " is removed"
		if h.remove {
			document, err = facts.Without(d.After, h.fact.Path)
		} else {
			value := offValues(h.fact.Value, h.fact.Traits, nil)[0]
			document, err = facts.With(d.After, h.fact.Path, value)
			what = differs(d, h.fact.Path, value, h.fact.Value)
		}
		if err != nil || !differ(d.After, document) {
			continue
		}
		m := a.withDocument(Unguarded, d.Guard, what, d.Source, document)
		m.harmless = func() bool { return len(evaldsl.Harms(d.Before, d.After, document, d.Free)) == 0 }
		a.try(m)
	}
}

// differ reports whether two documents differ in more than is incidental.
func differ(a, b any) bool {
	for range facts.Diff(a, b, facts.Options{}) {
		return true
	}
	return false
}

// candidates lists harms by their kind, which is their path but for keys and positions. Of a long list or a large grid,
// it looks at fewer and fewer items.
func candidates(d *suggest.Document) (byKind [][]harm, seen int) {
	const dense = 6 // the first 2^dense items are all looked at, and as many of each doubling
	visited, index := map[string]uint{}, map[string]int{}
	var parent facts.Path
	var parentKey string
	add := func(h harm) {
		kind := fmt.Sprint(h.remove)
		for _, step := range h.fact.Path {
			if kind += "/"; step.Kind == facts.StepField {
				kind += step.Name
			}
		}
		if _, known := index[kind]; !known {
			index[kind], byKind = len(byKind), append(byKind, nil)
		}
		h.fact.Path = slices.Clone(h.fact.Path)
		byKind[index[kind]], seen = append(byKind[index[kind]], h), seen+1
	}
	skip := func(p facts.Path) bool {
		last := len(p) - 1
		if last < 0 || p[last].Kind == facts.StepOrder {
			return last >= 0
		}
		if p[last].Kind != facts.StepField {
			if !slices.Equal(parent, p[:last]) {
				parent, parentKey = slices.Clone(p[:last]), p[:last].Address("")
			}
			n := visited[parentKey]
			if visited[parentKey]++; n%(1<<max(bits.Len(n)-dense, 0)+min(n>>dense, 1)) != 0 {
				return true
			}
		}
		if slices.ContainsFunc(d.Free, func(free facts.Path) bool { return free.Covers(p) }) {
			return true
		}
		if p[last].Kind != facts.StepField {
			add(harm{facts.Fact{Path: p}, true})
		}
		return false
	}
	for fact := range facts.Walk(d.After, facts.Options{Skip: skip}) {
		if len(offValues(fact.Value, fact.Traits, nil)) > 0 {
			add(harm{fact, false})
		}
	}
	return byKind, seen
}

// pick takes at most n harms, as evenly from each kind as can be.
func pick(byKind [][]harm, n int) (picked []harm) {
	kinds := sample(byKind, n)
	for _, harms := range kinds {
		picked = append(picked, sample(harms, n/len(kinds))...)
	}
	return picked
}
