package runner

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"deskstudio/model"
	"deskstudio/recorder"
)

// replayAgent plays the task's reference run.
type replayAgent struct{}

func (replayAgent) Name() string { return "replay" }

func (replayAgent) Begin(_ context.Context, briefing Briefing) (Session, error) {
	pack := briefing.pack
	if pack == nil {
		return nil, model.ErrNoReference
	}
	reference, err := pack.Reference()
	if err != nil {
		return nil, fmt.Errorf("there is nothing to replay: %w", err)
	}
	return &replaySession{turns: planReplay(pack.Task.Phases, reference.Steps), store: pack.Runs.Store()}, nil
}

type replaySession struct {
	turns  [][]cue
	store  *model.Store
	player *recorder.Player
}

func (r *replaySession) Reply(ctx context.Context, seen Observation) iter.Seq2[model.Action, error] {
	return func(yield func(model.Action, error) bool) {
		if seen.Turn > len(r.turns) {
			yield(model.Action{}, errors.New("the reference has no more steps"))
			return
		}
		if r.player == nil {
			r.player = recorder.NewPlayer(seen.desktop, r.store)
		}
		for _, next := range r.turns[seen.Turn-1] {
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
