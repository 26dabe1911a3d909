package workspace

import (
	"context"
	"fmt"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/recorder"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// Refresh replays a run on a fresh desktop and captures its states again. That is how a run catches up with
// a changed setup, a deleted step, or a check that reads something which was not captured.
func (d *Desk) Refresh(ctx context.Context, runName string) error {
	run, err := d.doc.Run(runName)
	if err != nil {
		return err
	}
	return d.do(ctx, func(ctx context.Context) error {
		s, err := d.retrace(ctx, run)
		if err != nil {
			return err
		}
		if err := d.captureEnd(ctx, s, run); err != nil {
			return err
		}
		return d.putRun("Replay "+runName, runName, run)
	})
}

// retrace resets the desktop and plays the run's steps on it, giving the run the states of this desktop.
func (d *Desk) retrace(ctx context.Context, run *model.Run) (*stage.Stage, error) {
	if err := d.reset(ctx); err != nil {
		return nil, err
	}
	s, pack := d.currentStage(), d.doc.Pack()
	var err error
	if run.Basis, err = stage.Basis(pack); err != nil {
		return nil, err
	}
	if run.Start, err = d.captureState(ctx, s); err != nil {
		return nil, err
	}
	run.End, run.Desktop, run.Screen = "", d.provider.Kind(), pack.Task.ScreenSize()
	return s, d.playFrom(ctx, s, run, 0)
}

// returnTo brings the desktop to the end of the run's steps: from the last snapshot among them, and by replay from
// there. A desktop that takes snapshots is saved at that point, for the next try.
func (d *Desk) returnTo(ctx context.Context, run *model.Run) (s *stage.Stage, err error) {
	done, err := d.resumeWithin(ctx, run)
	switch {
	case err != nil:
	case done == 0:
		s, err = d.retrace(ctx, run)
	default:
		s = d.currentStage()
		err = d.playFrom(ctx, s, run, done)
	}
	if keys := d.stepKeys(run); err == nil && done < len(keys) && !d.doc.Task().Network {
		d.announce(DeskBusy, "taking a snapshot")
		err = s.Snapshot(ctx, vmctl.SnapshotID{Key: keys[len(keys)-1]})
	}
	return s, err
}

// resumeWithin starts from the run's last snapshot, and says how many steps that has done. It is zero if there is none.
func (d *Desk) resumeWithin(ctx context.Context, run *model.Run) (int, error) {
	keeper, _ := d.provider.(vmctl.SnapshotKeeper) // without one there are no keys
	for i, key := range slices.Backward(d.stepKeys(run)) {
		spec := stage.SpecOf(d.doc.Task())
		if spec.From.Key = key; keeper.Holds(spec) {
			return i + 1, d.resume(ctx, spec.From)
		}
	}
	return 0, nil
}

func (d *Desk) playFrom(ctx context.Context, s *stage.Stage, run *model.Run, first int) (err error) {
	player := recorder.NewPlayer(s.Desktop(), d.doc.store.Store())
	for i := first; i < len(run.Steps); i++ {
		step := &run.Steps[i]
		d.announce(DeskBusy, fmt.Sprintf("replaying step %d of %d", i+1, len(run.Steps)))
		err = player.Play(ctx, *step)
		if err == nil && step.Action.Type == model.Key {
			err = s.CatchUp(ctx)
		}
		if err == nil && step.State != "" {
			if err = player.Finish(ctx); err == nil {
				step.State, err = d.captureState(ctx, s)
			}
		}
		if err != nil {
			return fmt.Errorf("replaying step %d (%s): %w", i+1, step.Action, err)
		}
	}
	return player.Finish(ctx)
}

func (d *Desk) captureState(ctx context.Context, s *stage.Stage) (model.Hash, error) {
	state, err := s.Capture(ctx, d.doc.store.Store())
	if err != nil {
		return "", err
	}
	return state.Save()
}

// captureEnd finishes a run as an episode is finished.
func (d *Desk) captureEnd(ctx context.Context, s *stage.Stage, run *model.Run) error {
	task := d.doc.Task()
	s.SetTask(task)
	if err := s.Finish(ctx); err != nil {
		return err
	}
	end, err := s.Capture(ctx, d.doc.store.Store())
	if err != nil {
		return err
	}
	start, err := d.doc.store.State(run.Start)
	if err != nil {
		return err
	}
	// Judging now keeps in the state those readings whose commands are known only by running the checks.
	program, _ := evaldsl.Compile(task)
	program.Judge(ctx, evaldsl.Evidence{State: end, Before: start, Reference: end, Messages: run.Messages, Prober: s.Prober(end), Files: model.TaskFiles(d.doc.dir)})
	run.Versions = s.Versions(ctx)
	run.End, err = end.Save()
	return err
}
