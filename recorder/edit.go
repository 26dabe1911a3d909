package recorder

import (
	"cmp"
	"slices"

	"deskstudio/model"
)

// DeleteStep removes a step. A state captured after it passes to the step before, unless that has its own.
func DeleteStep(run *model.Run, i int) {
	if i < 0 || i >= len(run.Steps) {
		return
	}
	if i > 0 {
		run.Steps[i-1].State = cmp.Or(run.Steps[i-1].State, run.Steps[i].State)
	}
	run.Steps = slices.Delete(run.Steps, i, i+1)
}

// Truncate keeps the first n steps, for recording on from there. The run no longer has an end.
func Truncate(run *model.Run, n int) {
	run.Steps, run.End = run.Steps[:min(max(n, 0), len(run.Steps))], ""
	phase := 0
	if len(run.Steps) > 0 {
		phase = run.Steps[len(run.Steps)-1].Phase
	}
	run.Messages = slices.DeleteFunc(run.Messages, func(m model.Message) bool { return m.Phase > phase })
}

// MoveBoundary makes a phase begin at a step. Boundaries that it passes are pushed along. The first phase has none.
func MoveBoundary(run *model.Run, phase, firstStep int) {
	if phase < 1 {
		return
	}
	for i := range run.Steps {
		if step := &run.Steps[i]; i < firstStep {
			step.Phase = min(step.Phase, phase-1)
		} else {
			step.Phase = max(step.Phase, phase)
		}
	}
}
