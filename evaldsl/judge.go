package evaldsl

import (
	"context"

	"deskstudio/evaldsl/lang"
	"deskstudio/model"
)

// Judge runs every check. The verdict is error if any check's is, else fail if any fails, else pass.
// The score is 1 for a pass and otherwise 0. A task with no checks is an error.
func (p *Program) Judge(ctx context.Context, evidence Evidence) model.Judgement {
	if len(p.checks) == 0 {
		return model.Judgement{Verdict: model.VerdictError, Reason: "the task has no checks"}
	}
	run := newRun(ctx, evidence)
	judgement := model.Judgement{Verdict: model.VerdictPass, Score: 1}
	for _, c := range p.checks {
		result := c.judge(run)
		judgement.Checks = append(judgement.Checks, result)
		if result.Verdict != model.VerdictPass && result.Verdict != judgement.Verdict && judgement.Verdict != model.VerdictError {
			judgement.Verdict, judgement.Score, judgement.Reason = result.Verdict, 0, result.Reason
			if c.name != "" {
				judgement.Reason = c.name + ": " + result.Reason
			}
		}
	}
	return judgement
}

func (c check) judge(run *lang.Run) model.CheckResult {
	if c.expression == nil {
		return model.CheckResult{Name: c.name, Verdict: model.VerdictError, Reason: "does not compile: " + c.problems[0].Message}
	}
	result := run.Eval(c.expression)
	if result.Value == true {
		return model.CheckResult{Name: c.name, Verdict: model.VerdictPass}
	}
	judged := model.CheckResult{Name: c.name, Verdict: model.VerdictFail}
	judged.Parts, judged.Reason = result.Explain()
	if result.Fault != nil {
		judged.Verdict, judged.Reason = result.Fault.Verdict, result.Fault.Reason
	}
	return judged
}
