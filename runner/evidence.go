package runner

import (
	"context"
	"fmt"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner/stage"
)

// RunEvidence gathers what the checks read about a run that is stored in runs: its last state, its own start,
// the last state of the task's reference, and its conversation. The prober may be nil.
func RunEvidence(pack *model.TaskPack, runs *model.Runs, run *model.Run, prober evaldsl.Prober) (evaldsl.Evidence, error) {
	if run.Start == "" {
		return evaldsl.Evidence{}, fmt.Errorf("run %q has no state to judge", run.Name)
	}
	before, err := runs.State(run.Start)
	if err != nil {
		return evaldsl.Evidence{}, fmt.Errorf("the start of run %q: %w", run.Name, err)
	}
	last, err := runs.State(run.Last())
	if err != nil {
		return evaldsl.Evidence{}, fmt.Errorf("the end of run %q: %w", run.Name, err)
	}
	reference, err := stage.ReferenceState(pack)
	if err != nil {
		return evaldsl.Evidence{}, err
	}
	return evaldsl.Evidence{State: last, Before: before, Reference: reference, Messages: run.Messages, Prober: prober}, nil
}

// JudgeRun judges a stored episode as it was judged when it ended, but with the task's checks as they are now.
// It needs no desktop, unless a check reads a command that the run's states have no answer to.
func JudgeRun(ctx context.Context, pack *model.TaskPack, runs *model.Runs, run *model.Run, prober evaldsl.Prober) model.Judgement {
	program, err := compile(pack)
	if err != nil {
		return errorJudgement(err)
	}
	if run.End == "" {
		return errorJudgement(fmt.Errorf("run %q did not reach its end", run.Name))
	}
	evidence, err := RunEvidence(pack, runs, run, prober)
	if err != nil {
		return errorJudgement(err)
	}
	return judge(ctx, program, evidence, run)
}

// judge applies the checks, and the rule that an agent whose last action is fail scores nothing.
func judge(ctx context.Context, program *evaldsl.Program, evidence evaldsl.Evidence, run *model.Run) model.Judgement {
	judgement := program.Judge(ctx, evidence)
	gaveUp := len(run.Steps) > 0 && run.Steps[len(run.Steps)-1].Action.Type == model.Fail
	if gaveUp && judgement.Verdict != model.VerdictError {
		judgement.Verdict, judgement.Score = model.VerdictFail, 0
		if judgement.Reason == "" {
			judgement.Reason = "the checks hold, but the agent's last action was fail"
		}
	}
	return judgement
}

func compile(pack *model.TaskPack) (*evaldsl.Program, error) {
	program, problems := evaldsl.Compile(pack.Task)
	if len(pack.Task.Checks) == 0 {
		problems = append(problems, model.Problem{Field: "checks", Message: "the task has no checks, so nothing can be judged"})
	}
	if pack.Source != nil {
		problems = pack.Source.Locate(problems)
	}
	return program, problems.Err()
}

func errorJudgement(err error) model.Judgement {
	return model.Judgement{Verdict: model.VerdictError, Reason: err.Error()}
}
