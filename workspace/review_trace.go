package workspace

import (
	"context"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// AtStart is the step of a run's first moment, before anything was done.
const AtStart = -1

// Moment is each check's verdict, had the run ended after a step.
type Moment struct {
	Step     int
	Verdicts []model.Verdict
}

// Trace is the moments of a run, in order: its start, each step that left a state or spoke, and its end.
type Trace []Moment

// Trace judges each state of a run. A run without states, or without its task, has none.
func (d *Dossier) Trace(ctx context.Context, e Exhibit, provider vmctl.Provider) (Trace, error) {
	if d.path == "" || e.Run == nil || e.Run.Start == "" || len(e.Run.Steps) == 0 || len(d.Task.Checks) == 0 {
		return nil, nil
	}
	pack, err := model.OpenTask(d.path)
	if err != nil {
		return nil, err
	}
	defer pack.Close()
	pack.Task = d.Task
	program, _ := evaldsl.Compile(d.Task) // a check that does not compile is judged as an error
	prober := stage.NewProber(provider)

	var trace Trace
	for i := AtStart; i < len(e.Run.Steps) && ctx.Err() == nil; i++ {
		if i != AtStart && i < len(e.Run.Steps)-1 && e.Run.Steps[i].State == "" && !e.Run.Steps[i].Action.Speaks() {
			continue
		}
		evidence, err := runner.RunEvidence(pack, e.Store, RunUntil(e.Run, i), prober)
		if err != nil {
			return nil, err
		}
		moment := Moment{Step: i}
		for _, result := range program.Judge(ctx, evidence).Checks {
			moment.Verdicts = append(moment.Verdicts, result.Verdict)
		}
		trace = append(trace, moment)
	}
	return trace, ctx.Err()
}

// RunUntil is the run as if it had ended after a step. It shares its steps with the whole.
func RunUntil(run *model.Run, step int) *model.Run {
	if step >= len(run.Steps)-1 {
		return run
	}
	part := *run
	part.Steps, part.End, part.Messages = run.Steps[:step+1], run.StateAfter(step+1), nil
	if step != AtStart {
		last := run.Steps[step]
		part.Messages = slices.DeleteFunc(slices.Clone(run.Messages), func(m model.Message) bool {
			return m.Phase > last.Phase || last.Turn > 0 && m.Turn > last.Turn
		})
	}
	return &part
}

// Since gives whether a check holds at the end, and the step from which that has been so, which may be AtStart.
func (t Trace) Since(check int) (step int, holds bool) {
	step = AtStart
	for _, moment := range t {
		if now := moment.Verdicts[check] == model.VerdictPass; now != holds {
			step, holds = moment.Step, now
		}
	}
	return step, holds
}

// Turns counts, by step, the checks that became true there and those that stopped being so.
func (t Trace) Turns() (gained, lost map[int]int) {
	gained, lost = map[int]int{}, map[int]int{}
	for i := 1; i < len(t); i++ {
		for check, now := range t[i].Verdicts {
			switch was := t[i-1].Verdicts[check]; {
			case now == model.VerdictPass && was != model.VerdictPass:
				gained[t[i].Step]++
			case now == model.VerdictFail && was == model.VerdictPass:
				lost[t[i].Step]++
			}
		}
	}
	return gained, lost
}
