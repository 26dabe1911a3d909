package workspace

import (
	"slices"

	"deskstudio/model"
)

// RestoreStep takes back DeleteStep, given the run as it was before. Unlike undo, it reaches the run being recorded,
// and keeps the steps that were recorded since.
func (d *Desk) RestoreStep(was *model.Run, step int) error {
	restore := func(run *model.Run) {
		if step < 0 || step >= len(was.Steps) || step > len(run.Steps) {
			return
		}
		restored := was.Steps[step]
		if step > 0 {
			run.Steps[step-1].State = was.Steps[step-1].State
			restored.Phase = max(restored.Phase, run.Steps[step-1].Phase)
		}
		if step < len(run.Steps) {
			restored.Phase = min(restored.Phase, run.Steps[step].Phase)
		}
		run.Steps = slices.Insert(run.Steps, step, restored)
	}
	if r := d.currentRecording(); r != nil && d.Status().Run == was.Name {
		return r.Edit(restore)
	}
	return d.doc.EditRun("Restore step", was.Name, restore)
}
