package workspace

import (
	"errors"
	"slices"

	"deskstudio/model"
	"deskstudio/recorder"
)

// AddPhase inserts an empty phase at an index. Recorded steps stay with their messages.
func AddPhase(doc *Document, at int) error {
	return doc.EditAll("Add phase", func(task *model.Task, runs map[string]*model.Run) {
		at = min(max(at, 0), len(task.Phases))
		task.Phases = slices.Insert(task.Phases, at, model.Phase{Until: model.Trigger{Kind: model.AgentDone}})
		shiftPhases(runs, at, 1)
	})
}

// RemovePhase deletes a phase. Its recorded steps join the phase before it, or after it if it was the first.
func RemovePhase(doc *Document, i int) error {
	if len(doc.Task().Phases) < 2 {
		return errors.New("a task needs one phase")
	}
	return doc.EditAll("Remove phase", func(task *model.Task, runs map[string]*model.Run) {
		if i >= 0 && i < len(task.Phases) {
			task.Phases = slices.Delete(task.Phases, i, i+1)
			shiftPhases(runs, max(i, 1), -1)
		}
	})
}

func shiftPhases(runs map[string]*model.Run, from, by int) {
	for _, run := range runs {
		for i := range run.Steps {
			if run.Steps[i].Phase >= from {
				run.Steps[i].Phase += by
			}
		}
	}
}

// MovePhase reorders the messages and their triggers. Recorded steps keep their order and their boundaries.
func MovePhase(doc *Document, from, to int) error {
	return doc.Edit("Move phase", func(task *model.Task) {
		if min(from, to) >= 0 && max(from, to) < len(task.Phases) {
			phase := task.Phases[from]
			task.Phases = slices.Insert(slices.Delete(task.Phases, from, from+1), to, phase)
		}
	})
}

// MoveBoundary makes a phase of a run begin at a step.
func MoveBoundary(doc *Document, runName string, phase, firstStep int) error {
	return doc.EditRun("Move phase boundary", runName, func(run *model.Run) { recorder.MoveBoundary(run, phase, firstStep) })
}
