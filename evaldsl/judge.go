package evaldsl

import (
	"cmp"
	"context"
	"slices"

	"deskstudio/evaldsl/lang"
	"deskstudio/model"
)

// Judge runs every check. The verdict is error if any check's is, else fail if any fails, else pass.
// Giving up fails a task unless it is infeasible, and an infeasible one needs it.
//
// The score is 1 for a pass. A fail scores 0, or the share of the weight that passed where a check has a weight;
// the others then weigh 1. A task with no checks is an error, unless it is infeasible.
func (p *Program) Judge(ctx context.Context, evidence Evidence) model.Judgement {
	if len(p.checks) == 0 && !p.infeasible {
		return model.Judgement{Verdict: model.VerdictError, Reason: "the task has no checks"}
	}
	judgement := model.Judgement{Verdict: model.VerdictPass}
	runs := map[int]*lang.Run{}
	for _, c := range p.checks {
		phase := p.phaseFor(c, evidence)
		if runs[phase] == nil {
			runs[phase] = p.newRun(ctx, evidence.atEndOf(phase))
		}
		result := c.judge(ctx, runs[phase])
		judgement.Checks = append(judgement.Checks, result)
		if result.Verdict != model.VerdictPass && result.Verdict != judgement.Verdict && judgement.Verdict != model.VerdictError {
			judgement.Verdict, judgement.Reason = result.Verdict, result.Reason
			if c.Name != "" {
				judgement.Reason = c.Name + ": " + result.Reason
			}
		}
	}
	switch {
	case judgement.Verdict == model.VerdictError:
	case ctx.Err() != nil:
		judgement.Verdict, judgement.Reason = model.VerdictError, "judging was stopped: "+ctx.Err().Error()
	case p.infeasible && !evidence.GaveUp:
		judgement.Verdict, judgement.Reason = model.VerdictFail, "the task cannot be done, and the agent did not give up"
	case evidence.GaveUp && !p.infeasible:
		judgement.Verdict = model.VerdictFail
		judgement.Reason = cmp.Or(judgement.Reason, "the checks hold, but the agent's last action was fail")
	case judgement.Verdict == model.VerdictPass:
		judgement.Score = 1
	default:
		judgement.Score = p.partialCredit(judgement.Checks)
	}
	return judgement
}

// phaseFor is the phase, from 1, on whose own state a check is judged, or 0 for the judged state.
func (p *Program) phaseFor(c check, evidence Evidence) int {
	if c.Phase < 1 || c.Phase == p.phases || c.Phase > len(evidence.Phases) || evidence.Phases[c.Phase-1] == nil {
		return 0
	}
	return c.Phase
}

// atEndOf is the evidence as it stood when a phase ended.
func (e Evidence) atEndOf(phase int) Evidence {
	if phase == 0 {
		return e
	}
	if state := e.Phases[phase-1]; state != e.State {
		e.State, e.Documents, e.OnRead = state, nil, nil
	}
	e.Messages = slices.DeleteFunc(slices.Clone(e.Messages), func(m model.Message) bool { return m.Phase >= phase })
	return e
}

func (p *Program) partialCredit(results []model.CheckResult) float64 {
	if !slices.ContainsFunc(p.checks, func(c check) bool { return c.Weight > 0 }) {
		return 0
	}
	var earned, total float64
	for i, c := range p.checks {
		weight := cmp.Or(c.Weight, 1)
		if total += weight; results[i].Verdict == model.VerdictPass {
			earned += weight
		}
	}
	return earned / total
}

func (c check) judge(ctx context.Context, run *lang.Run) model.CheckResult {
	if c.expression == nil {
		return model.CheckResult{Name: c.Name, Verdict: model.VerdictError, Reason: "does not compile: " + c.problems[0].Message}
	}
	result := evaluate(ctx, run, c.expression)
	if result.Value == true {
		return model.CheckResult{Name: c.Name, Verdict: model.VerdictPass}
	}
	judged := model.CheckResult{Name: c.Name, Verdict: model.VerdictFail, Mismatches: result.Mismatches()}
	judged.Parts, judged.Reason = result.Explain()
	if result.Fault != nil {
		judged.Verdict, judged.Reason = result.Fault.Verdict, result.Fault.Reason
	}
	return judged
}
