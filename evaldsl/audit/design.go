package audit

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// testAnswers looks for a starting file that passes when it is put in the place of a result.
func (a *auditor) testAnswers() {
	const mostTried = 16
	starting, err := a.Reference.Before.Entries("/")
	if err != nil {
		a.skip("answers among the starting files: %v", err)
		return
	}
	for _, d := range a.Analysis.Documents {
		result, _ := entryAt(a.Reference.State, d.Source.Arg)
		var same, alike []model.Entry
		for _, e := range starting {
			switch {
			case e.Kind != model.KindFile || e.Path == result.Path || e.Size == 0:
			case e.Hash == result.Hash:
				same = append(same, e)
			case path.Ext(e.Path) == path.Ext(result.Path) && !evaldsl.Leftover(e.Path):
				alike = append(alike, e)
			}
		}
		a.sampled("starting files that might be "+d.Source.Arg, min(len(alike), mostTried), len(alike))
		for _, e := range append(same, sample(alike, mostTried)...) {
			m := a.withFiles(Answer, nil, "", taken(a.Reference.Before, e.Path, result.Path))
			// It is the answer only if the drafted checks take it too. Otherwise the checks are weak, which mutants show.
			if e.Hash == result.Hash || a.firstFailing(m.evidence) == nil {
				f := a.find(Answer, model.ShortPath(e.Path), "the agent is given the result: keep it out of the setup, or make it a private file")
				f.Survivors = append(f.Survivors, fmt.Sprintf("%s is copied to %s", model.ShortPath(e.Path), d.Source.Arg))
			}
		}
	}
}

// testEditableTests looks for a program or test that a command runs, that the agent can edit, and that no check guards.
func (a *auditor) testEditableTests() {
	var commands []string
	var others []*check
	for _, c := range a.checks {
		for _, source := range c.sources {
			if source.Reader == string(model.ReadingRun) || source.Reader == string(model.ReadingLive) {
				commands = append(commands, source.Arg)
			}
		}
		if !c.readings {
			others = append(others, c)
		}
	}
	starting, _ := a.Reference.Before.Entries("/") // testAnswers has said if they cannot be listed
	if len(commands) == 0 {
		return
	}
	runsTests := regexp.MustCompile(`\b(pytest|unittest|jest|mocha|(go|npm|yarn|cargo|make|node) +-*(test|check))\b`)
	isTest := regexp.MustCompile(`(^test_|[._](test|spec)\.|^conftest\.py$|^Makefile$)`)
	for _, e := range starting {
		name := path.Base(e.Path)
		if now, _ := entryAt(a.Reference.State, e.Path); e.Kind != model.KindFile || now != e || a.isPrivate(e.Path) {
			continue // a file that the reference edits is the work itself
		}
		program := e.Mode&0o100 != 0 || slices.Contains([]string{".py", ".sh", ".js", ".mjs", ".rb", ".pl", ".bats"}, path.Ext(name))
		i := slices.IndexFunc(commands, func(command string) bool {
			return program && strings.Contains(command, name) || isTest.MatchString(name) && runsTests.MatchString(command)
		})
		if i < 0 {
			continue
		}
		what := model.ShortPath(e.Path) + " is rewritten so that it always succeeds"
		if result, _ := a.judge(a.withFiles(Editable, nil, what, holding(e, []byte("\n"))), others); result != caught {
			f := a.find(Editable, model.ShortPath(e.Path), fmt.Sprintf("%q runs a file that the agent can edit: list it under private", commands[i]))
			f.Survivors = []string{what}
		}
	}
}

// testPhases finds a phase whose lasting changes no check notices. One that left none only clarified, or was withdrawn.
func (a *auditor) testPhases() {
	if len(a.PhaseEnds) < 2 {
		return
	}
	caught, open := make([]int, len(a.PhaseEnds)), make([][]string, len(a.PhaseEnds))
	for _, c := range a.Analysis.Drafted() {
		tally := a.report.Changes[c.ID]
		if c.Guard || tally == nil || Ignores(a.Task, c) {
			continue
		}
		phase := len(a.PhaseEnds) - 1
		for evidence := a.Reference; phase > 0; phase-- {
			if evidence.State = a.PhaseEnds[phase-1]; a.verdictOf(c, evidence) != model.VerdictPass {
				break
			}
		}
		if phase == len(a.PhaseEnds)-1 { // it may have been made earlier, and only saved now
			phase = c.Phase(a.Task)
		}
		if tally.Noticed {
			caught[phase]++
		} else {
			open[phase] = append(open[phase], c.Check.Name)
		}
	}
	for phase := range a.PhaseEnds {
		switch own := slices.ContainsFunc(a.checks, func(c *check) bool { return c.Phase == phase+1 }); {
		case own || caught[phase] > 0:
		case len(open[phase]) == 0:
			a.skip("phase %d: no lasting change to a file can be traced to it", phase+1)
		default:
			f := a.find(IdlePhase, strconv.Itoa(phase+1), fmt.Sprintf("no check depends on phase %d", phase+1))
			f.Survivors = []string{"this is not done: " + strings.Join(open[phase], "; ")}
		}
	}
}

// testIdleChecks gives each check that has passed everything so far a last chance: each path that it may read is
// removed, overwritten, or made, and then all the other mutants are tried on it alone.
func (a *auditor) testIdleChecks() {
	for _, c := range slices.SortedFunc(slices.Values(a.checks), func(x, y *check) int { return x.index - y.index }) {
		if c.canFail {
			continue
		}
		var mutants []mutant
		for _, p := range c.program.Needs().Paths {
			made := holding(model.Entry{Path: p, Mode: 0o644}, []byte("other content\n"))
			mutants = append(mutants, a.withFiles(NeverFails, nil, "", missing(p)), a.withFiles(NeverFails, nil, "", made))
		}
		unknown := c.Phase > 0 && c.Phase < len(a.Task.Phases)
		for _, m := range append(mutants, a.tried...) {
			result, _ := a.judge(m, []*check{c})
			if unknown = unknown || result == untested; result == caught {
				break
			}
		}
		switch {
		case c.canFail:
		case unknown || c.readings && len(a.tried) == 0:
			a.skip("whether the check %q can fail: not every mutant could be shown to it", c.Name)
		default:
			a.find(NeverFails, c.Name, fmt.Sprintf("the check %q passes everything, so it tests nothing", c.Name))
		}
	}
}
