// Package audit tests an evaluator with no desktop: on the task's runs, and on mutants of its reference.
//
// What counts as a wrong result comes from suggest's analysis, so each survivor comes with the check that catches it.
// It imports model, evaldsl and evaldsl's sub-packages.
package audit

import (
	"context"
	"fmt"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
)

// Input is a task and all that is known of it.
type Input struct {
	Task      *model.Task
	Reference evaldsl.Evidence  // its State is nil where the task has no reference
	Analysis  *suggest.Analysis // of the reference
	Runs      []Run             // the others
	Stops     []Stop            // the states that the reference passed through
	PhaseEnds []model.State     // the reference's, by phase
	SavedOnce bool              // one of Runs is the reference, saved again
}

// Run is a run that somebody has marked right or wrong.
type Run struct {
	Name     string
	Expect   model.Verdict
	Evidence evaldsl.Evidence
}

// Stop is the reference, stopped after a number of steps.
type Stop struct {
	Steps int
	State model.State
}

// auditor holds one audit while it is being made.
type auditor struct {
	Input
	ctx     context.Context
	report  *Report
	program *evaldsl.Program
	tried   []mutant
	checks  []*check // those that pass the reference
}

// Audit tests the task's checks. The same input gives the same report.
func Audit(ctx context.Context, in Input) (*Report, error) {
	a := &auditor{Input: in, ctx: ctx, report: &Report{Task: in.Task.ID, Findings: []*Finding{}, Changes: map[string]*Tally{}}}
	var problems model.Problems
	a.program, problems = evaldsl.Compile(in.Task)
	switch {
	case len(problems) > 0:
		a.find(Broken, "", "the checks do not compile: "+problems[0].Message)
	case len(in.Task.Checks) == 0 && !in.Task.Infeasible:
		a.find(Broken, "", "the task has no checks")
	case in.Reference.State == nil && !in.Task.Infeasible:
		a.find(Unproven, "", "the task has no reference run, so nothing shows that it can be passed")
	}
	switch {
	case in.Reference.State == nil:
		a.skip("every test: there is no reference run")
	case in.Task.Infeasible:
		a.testRuns()
		a.skip("mutants: the task is infeasible, so it has no result to get wrong")
	default:
		a.compileEach()
		a.testRuns()
		a.testStops()
		a.testChanges()
		a.testDamage()
		a.testAnswers()
		a.testEditableTests()
		a.testPhases()
		a.testIdleChecks()
		a.advise()
	}
	a.report.settle(in.Task.Waivers)
	return a.report, ctx.Err()
}

func (a *auditor) untouched() evaldsl.Evidence {
	start := a.Reference
	start.State, start.Messages, start.Phases, start.GaveUp = start.Before, nil, nil, false
	return start
}

func (a *auditor) testRuns() {
	if len(a.Task.Checks) == 0 && !a.Task.Infeasible {
		return
	}
	a.report.Proven = a.expect(model.VerdictPass, a.Reference, model.ReferenceRun, "the reference")
	a.report.Proven = a.expect(model.VerdictFail, a.untouched(), "start", "the untouched desktop") && a.report.Proven
	for _, run := range a.Runs {
		a.expect(run.Expect, run.Evidence, run.Name, "the run "+run.Name)
	}
	if !a.SavedOnce && !a.Task.Infeasible {
		a.skip("the reference saved again: no such run has been made, as learning the app's noise does")
	}
}

// expect judges whole evidence, and reports whether the verdict was the one wanted.
func (a *auditor) expect(want model.Verdict, evidence evaldsl.Evidence, id, what string) bool {
	judgement := a.program.Judge(a.ctx, evidence)
	for _, c := range a.checks {
		c.canFail = c.canFail || c.index < len(judgement.Checks) && judgement.Checks[c.index].Verdict == model.VerdictFail
	}
	switch judgement.Verdict {
	case want:
		a.report.Total.Caught++
		return true
	case model.VerdictError:
		a.find(Undecided, id, fmt.Sprintf("%s cannot be judged: %s", what, judgement.Reason))
	case model.VerdictFail:
		a.find(RightFails, id, fmt.Sprintf("%s fails: %s", what, judgement.Reason))
	default:
		a.find(WrongPasses, id, what+" passes").offer(a.firstFailing(evidence))
	}
	a.report.Total.Survived++
	return false
}

// firstFailing is the first drafted check that the evidence fails, unless the author has chosen to ignore its change.
func (a *auditor) firstFailing(evidence evaldsl.Evidence) *suggest.Change {
	if a.Analysis == nil {
		return nil
	}
	for _, c := range a.Analysis.Drafted() {
		if !Ignores(a.Task, c) && a.verdictOf(c, evidence) == model.VerdictFail {
			return c
		}
	}
	return nil
}

// verdictOf judges with a change's drafted check alone.
func (a *auditor) verdictOf(c *suggest.Change, evidence evaldsl.Evidence) model.Verdict {
	program, _ := evaldsl.Compile(&model.Task{Let: c.Let, Functions: a.Task.Functions, Date: a.Task.Date, Checks: []model.Check{c.Check}})
	return program.Judge(a.ctx, evidence).Verdict
}

// testStops requires the reference to fail wherever it had not yet reached its result.
func (a *auditor) testStops() {
	if !a.report.Proven {
		return
	}
	for _, stop := range a.Stops {
		evidence := a.Reference
		evidence.State, evidence.Phases = stop.State, nil
		// What is not done yet is a change that is missing. One that the author has loosened may be rightly accepted.
		missing := a.firstFailing(evidence)
		if missing != nil && !slices.ContainsFunc(a.Task.Waivers, func(w model.Waiver) bool { return w.Finding == FindingID(Inexact, missing.ID) }) {
			a.try(mutant{kind: Unchecked, change: missing, blunt: true, what: fmt.Sprintf("the reference is stopped after step %d", stop.Steps), evidence: evidence})
		}
	}
}
