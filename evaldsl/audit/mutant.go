package audit

import (
	"cmp"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
)

// check is one of the task's checks, compiled alone so that judging can stop at the first that fails.
type check struct {
	model.Check
	index    int
	program  *evaldsl.Program
	sources  []evaldsl.Source // what it read in the reference
	readings bool             // it asks something of a desktop, such as a command
	canFail  bool
}

// compileEach keeps the checks that pass the reference. One that does not would seem to catch every mutant.
func (a *auditor) compileEach() {
	for i, own := range a.Task.Checks {
		task := *a.Task
		task.Checks = []model.Check{own}
		c := &check{Check: own, index: i}
		c.program, _ = evaldsl.Compile(&task)
		evidence := a.Reference
		evidence.OnRead = func(source evaldsl.Source) {
			c.sources = append(c.sources, source)
			c.readings = c.readings || !isFile(source)
		}
		if c.program.Judge(a.ctx, evidence).Verdict == model.VerdictPass {
			a.checks = append(a.checks, c)
		}
	}
}

// mutant is a wrong result that is close to the reference.
type mutant struct {
	kind     Kind
	change   *suggest.Change // whose check should catch it
	what     string
	evidence evaldsl.Evidence
	edited   evaldsl.Source // the document that stands in for its file, if one does
	blunt    bool           // it spoils a whole file, and with it other changes
	harmless func() bool    // asked of a survivor, where it is costly to know whether the result is wrong
}

// outcome is what the checks made of a mutant.
type outcome int

const (
	caught outcome = iota
	survived
	untested
)

// judge runs the checks until one fails. The reason says why a mutant could not be tested.
func (a *auditor) judge(m mutant, checks []*check) (result outcome, reason string) {
	result = survived
	for i, c := range checks {
		switch verdict, why := a.judgeOne(m, c); verdict {
		case caught:
			c.canFail = true
			copy(checks[1:i+1], checks[:i]) // the next mutant is likely to fall to the same check
			checks[0] = c
			return caught, ""
		case untested:
			result, reason = untested, cmp.Or(reason, why)
		default:
		}
	}
	return result, reason
}

func (a *auditor) judgeOne(m mutant, c *check) (outcome, string) {
	if c.readings && m.edited.Reader != "" && !slices.Contains(c.sources, m.edited) {
		return untested, "a command or a live reading may notice, and it cannot be shown a mutated fact"
	}
	evidence, blind := m.evidence, false
	if m.edited.Reader != "" {
		// A mutated fact exists in one reader's document. Any other way to the same bytes sees the reference.
		evidence.OnRead = func(source evaldsl.Source) {
			blind = blind || source.Arg == m.edited.Arg && source.Reader != m.edited.Reader && source.Reader != "file"
		}
		evidence.State = watched{evidence.State, func(file string) { blind = blind || file == model.GuestPath(m.edited.Arg) }}
	}
	switch judgement := c.program.Judge(a.ctx, evidence); {
	case judgement.Verdict == model.VerdictFail:
		return caught, ""
	case judgement.Verdict == model.VerdictError:
		return untested, judgement.Reason
	case blind:
		return untested, "a check reads the file in another way than the mutant was made"
	case slices.ContainsFunc(c.sources, isLive):
		return untested, "a live reading may notice, and it cannot be taken again"
	}
	return survived, ""
}

const mostSurvivors = 8 // that one finding lists

// try judges a mutant and records the outcome.
func (a *auditor) try(m mutant) {
	if a.ctx.Err() != nil {
		return
	}
	result, reason := a.judge(m, a.checks)
	if result != caught && m.harmless != nil && m.harmless() {
		return
	}
	if a.report.Changes[m.change.ID] == nil {
		a.report.Changes[m.change.ID] = &Tally{}
	}
	for _, tally := range []*Tally{&a.report.Total, a.report.Changes[m.change.ID]} {
		*[]*int{caught: &tally.Caught, survived: &tally.Survived, untested: &tally.Untested}[result]++
	}
	a.tried = append(a.tried, m)
	if result != survived && !m.blunt {
		a.report.Changes[m.change.ID].Noticed = true
	}
	switch result {
	case untested:
		a.skip("mutants of %s: %s", m.change.ID, reason)
	case survived:
		message := map[Kind]string{
			Unchecked: "this can be left undone, in whole or in part: ", Inexact: "this can be done wrongly: ", Unguarded: "this is not enforced: ",
		}[m.kind]
		f := a.find(m.kind, m.change.ID, message+m.change.Check.Name)
		if len(f.Survivors) < mostSurvivors && !slices.Contains(f.Survivors, m.what) {
			f.Survivors = append(f.Survivors, m.what)
		}
		if f.Fix == nil && a.verdictOf(m.change, m.evidence) == model.VerdictFail {
			f.offer(m.change)
		} else if f.Fix == nil {
			f.offer(a.firstFailing(m.evidence))
		}
	default:
	}
}

// withDocument is a mutant in which a document stands in for its file.
func (a *auditor) withDocument(kind Kind, c *suggest.Change, what string, source evaldsl.Source, document any) mutant {
	evidence := a.Reference
	evidence.Documents = map[evaldsl.Source]any{source: document}
	return mutant{kind: kind, change: c, what: what, evidence: evidence, edited: source}
}

// withFiles is a mutant whose files differ, which commands see too.
func (a *auditor) withFiles(kind Kind, c *suggest.Change, what string, files ...file) mutant {
	evidence := a.Reference
	evidence.State = newOverlay(evidence.State, files)
	return mutant{kind: kind, change: c, what: what, evidence: evidence}
}

// sample keeps at most n items, spread evenly, with the first and the last.
func sample[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	kept := make([]T, n)
	for i := range kept {
		kept[i] = items[i*(len(items)-1)/max(n-1, 1)]
	}
	return kept
}
