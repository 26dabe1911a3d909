package runner

import (
	"context"
	"fmt"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner/protocol"
	"deskstudio/runner/stage"
)

// RunEvidence gathers what the checks read about a run that is stored in runs: its last state, its own start,
// the last state of the task's reference, its phases and its conversation. The prober may be nil.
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
	evidence := evaldsl.Evidence{
		State: last, Before: before, Reference: reference, Messages: run.Messages, Prober: prober, Files: pack.Files,
	}
	err = addCourse(&evidence, pack.Task, runs, run)
	return evidence, err
}

// addCourse adds whether the agent gave up, and the state at the end of each phase that has checks and was left for
// another. DeskCraft's protocol scores only the end.
func addCourse(evidence *evaldsl.Evidence, task *model.Task, runs *model.Runs, run *model.Run) (err error) {
	evidence.GaveUp = run.GaveUp()
	if len(run.Steps) == 0 || run.Course.Protocol == string(protocol.DeskCraft) {
		return nil
	}
	evidence.Phases = make([]model.State, min(run.Steps[len(run.Steps)-1].Phase, len(task.Phases)))
	for _, check := range task.Checks {
		if i := check.Phase - 1; i >= 0 && i < len(evidence.Phases) && evidence.Phases[i] == nil {
			if evidence.Phases[i], err = runs.State(run.PhaseEnd(i)); err != nil {
				return fmt.Errorf("the end of phase %d of run %q: %w", check.Phase, run.Name, err)
			}
		}
	}
	return nil
}

// JudgeRun judges a stored episode as it was judged when it ended, but with the task's checks as they are now.
// It needs no desktop, unless a check reads a command that the run's states have no answer to.
func JudgeRun(ctx context.Context, pack *model.TaskPack, runs *model.Runs, run *model.Run, prober evaldsl.Prober) model.Judgement {
	program, err := compile(pack, false)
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
	return program.Judge(ctx, evidence)
}

func compile(pack *model.TaskPack, unchecked bool) (*evaldsl.Program, error) {
	program, problems := evaldsl.Compile(pack.Task)
	if len(pack.Task.Checks) == 0 && !pack.Task.Infeasible && !unchecked {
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
