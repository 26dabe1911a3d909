package evaldsl

import (
	"context"

	"deskstudio/model"
)

// withPrivate lays the task's private files over every state, so that no comparison takes them for the agent's work.
func (e Evidence) withPrivate(list []model.PrivateFile) Evidence {
	if len(list) == 0 {
		return e
	}
	private := model.NewPrivate(e.Files, list)
	for _, state := range []*model.State{&e.State, &e.Before, &e.Reference} {
		if *state != nil {
			*state = private.Over(*state)
		}
	}
	if e.Prober != nil {
		e.Prober = privateProber{e.Prober}
	}
	return e
}

// privateProber runs commands among the private files. What only the running desktop knows is asked of the state
// as it was captured, which is the one that the prober knows to be that desktop's.
type privateProber struct{ Prober }

func (p privateProber) Take(ctx context.Context, state model.State, key model.ReadingKey) (model.Reading, error) {
	overlaid, ok := state.(*model.PrivateState)
	switch {
	case !ok:
		return p.Prober.Take(ctx, state, key)
	case key.Kind != model.ReadingRun:
		return p.Prober.Take(ctx, overlaid.State, key)
	}
	reading, err := p.Prober.Take(ctx, overlaid, key)
	if err == nil {
		overlaid.SetReading(key, reading)
	}
	return reading, err
}
