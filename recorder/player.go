package recorder

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// ErrSecret is wrapped by the error for a step whose text was not kept.
var ErrSecret = errors.New("the text of this step was typed into a password field, and is not in the run")

const (
	defaultDeadline = 30 * time.Second
	// stepQuiet is how long the screen rests before a step, on a desktop that answers at once.
	stepQuiet = 60 * time.Millisecond
)

// Player plays steps, in their order, on one desktop. It is not safe for concurrent use.
type Player struct {
	// Deadline is how long a step's target may take to appear on a quick desktop. A slow one gets longer.
	Deadline time.Duration

	desktop vmctl.Desktop
	store   *model.Store
	frame   *image.RGBA
	pace    pace

	previous model.Step     // with the action that was given out
	windows  []model.Window // as they were before it
	pointer  image.Point    // where the steps so far leave it
	saving   *saving        // what it is expected to write
}

// NewPlayer plays on a desktop, with the steps' targets and states in the store.
func NewPlayer(d vmctl.Desktop, store *model.Store) *Player {
	return &Player{Deadline: defaultDeadline, desktop: d, store: store}
}

// Await waits until the desktop is ready for a step, and gives the action to perform next, moved if its target
// has moved. Before a step that only speaks, it is Finish. It may move the pointer and set the clipboard.
func (p *Player) Await(ctx context.Context, step model.Step) (model.Action, error) {
	if step.Secret {
		return model.Action{}, fmt.Errorf("%w (%s in %s); have the task's setup sign in, and record again from this step",
			ErrSecret, describeControl(step.Control), describeWindow(step.Window))
	}
	if step.Action.Speaks() || step.Action.Type == model.Wait {
		return step.Action, p.Finish(ctx)
	}
	if err := p.awaitSaved(ctx); err != nil {
		return model.Action{}, err
	}
	found, err := p.awaitTarget(ctx, step)
	if err != nil {
		return model.Action{}, err
	}
	step.Action = shifted(step.Action, found.shift)
	if err := p.prepare(ctx, step); err != nil {
		return model.Action{}, err
	}
	p.previous, p.windows = step, found.windows
	if step.Action.Points() {
		p.pointer = endOf(step.Action)
	}
	return step.Action, nil
}

// Play awaits a step and performs it. If a state was captured after it, Play returns when one can be again.
func (p *Player) Play(ctx context.Context, step model.Step) error {
	action, err := p.Await(ctx, step)
	if err != nil {
		return err
	}
	if err := vmctl.Perform(ctx, p.desktop, action); err != nil || step.State == "" && len(step.Saved) == 0 {
		return err
	}
	return p.Finish(ctx)
}

// Finish waits until the latest step has taken effect and its files are written. Call it before judging.
func (p *Player) Finish(ctx context.Context) error {
	if err := p.awaitSaved(ctx); err != nil {
		return err
	}
	return comeToRest(ctx, p.desktop, p.pace.of(stepQuiet))
}

// prepare does what has to come just before a step's action.
func (p *Player) prepare(ctx context.Context, step model.Step) (err error) {
	if step.Clipboard != "" {
		if err := p.desktop.Screen().SetClipboard(step.Clipboard); err != nil {
			return err
		}
		if err := p.Finish(ctx); err != nil { // programs learn of it from the X server, in their own time
			return err
		}
	}
	p.saving, err = p.expectSaved(ctx, step)
	return err
}

func shifted(a model.Action, by image.Point) model.Action {
	if !a.Points() {
		return a
	}
	a.X, a.Y = a.X+by.X, a.Y+by.Y
	if a.Type == model.Drag {
		a.ToX, a.ToY = a.ToX+by.X, a.ToY+by.Y
		via := a.Via
		a.Via = nil
		for _, p := range via {
			a.Via = append(a.Via, model.Point{X: p.X + by.X, Y: p.Y + by.Y})
		}
	}
	return a
}
