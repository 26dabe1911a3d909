package workspace

import (
	"context"

	"deskstudio/model"
)

// GiveUp records saying that the task cannot be done, which is how the reference of an infeasible task ends.
// Like Done, it ends a phase that waits for that, unless it is the last.
func (d *Desk) GiveUp(ctx context.Context) error {
	return d.whileRecording(ctx, func(ctx context.Context, r *recording) error {
		return d.endPhaseOn(ctx, r, model.AgentDone, r.Say(ctx, model.Action{Type: model.Fail}))
	})
}
