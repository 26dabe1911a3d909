package runner

import (
	"context"
	"fmt"
	"iter"

	"deskstudio/model"
	"deskstudio/recorder"
)

// replayAgent plays the task's reference run.
type replayAgent struct{}

func (replayAgent) Name() string { return "replay" }

func (replayAgent) Rehearses() {}

func (replayAgent) Begin(_ context.Context, briefing Briefing) (Session, error) {
	pack := briefing.pack
	if pack == nil {
		return nil, model.ErrNoReference
	}
	reference, err := pack.Reference()
	if err != nil {
		return nil, fmt.Errorf("there is nothing to replay: %w", err)
	}
	return &replaySession{plan: planReplay(pack.Task.Phases, reference), store: pack.Runs.Store()}, nil
}

type replaySession struct {
	plan   replayPlan
	store  *model.Store
	player *recorder.Player
}

func (r *replaySession) Reply(ctx context.Context, seen Observation) iter.Seq2[model.Action, error] {
	return func(yield func(model.Action, error) bool) {
		if r.player == nil {
			r.player = recorder.NewPlayer(seen.Desktop, r.store)
		}
		for _, next := range r.plan.next(seen.Phase) {
			if !yield(r.await(ctx, next)) {
				return
			}
		}
	}
}

func (r *replaySession) await(ctx context.Context, next cue) (model.Action, error) {
	action, err := r.player.Await(ctx, next.Step)
	if err != nil && next.number > 0 {
		err = fmt.Errorf("step %d of the reference (%s): %w", next.number, next.Action, err)
	}
	return action, err
}

func (*replaySession) Close() error { return nil }
