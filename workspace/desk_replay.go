package workspace

import (
	"context"
	"fmt"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/recorder"
	"deskstudio/runner/stage"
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
	if run.Basis, err = basisOf(pack); err != nil {
		return nil, err
	}
	if run.Start, err = d.captureState(ctx, s); err != nil {
		return nil, err
	}
	run.End, run.Desktop, run.Screen = "", d.provider.Kind(), pack.Task.ScreenSize()
	player := recorder.NewPlayer(s.Desktop(), d.doc.store.Store())
	for i := range run.Steps {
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
			return nil, fmt.Errorf("replaying step %d (%s): %w", i+1, step.Action, err)
		}
	}
	return s, player.Finish(ctx)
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
	program.Judge(ctx, evaldsl.Evidence{State: end, Before: start, Reference: end, Messages: run.Messages, Prober: s.Prober(end)})
	run.Versions = s.Versions(ctx)
	run.End, err = end.Save()
	return err
}
