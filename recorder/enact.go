package recorder

import (
	"context"
	"image"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Aim describes an action that comes whole, as an agent's does, just before it is performed: its window, its
// control, and for the pointer its target, which is cut from frame and kept in store.
func Aim(ctx context.Context, d vmctl.Desktop, store *model.Store, frame *image.RGBA, a model.Action) (model.Step, error) {
	step := model.Step{Action: a}
	if a.Speaks() || a.Type == model.Wait {
		return step, nil
	}
	// A desktop that does not answer leaves the step bare. One that is lost shows when the action is performed.
	busy, cancel := context.WithTimeout(ctx, vmctl.Stretch(ctx, busyBudget))
	defer cancel()
	windows, _ := catchUp(busy, d)
	step.Control, _ = controlFor(busy, d.Guest(), a)
	if !a.Points() {
		step.Window = activeWindow(windows)
		return step, nil
	}
	at := image.Pt(a.X, a.Y)
	step.Window = windowAt(windows, at)
	area := pointerTarget(frame, at, step.Control)
	if area.Empty() {
		return step, nil
	}
	picture, err := storePicture(store, cut(frame, area))
	step.Target = model.Target{Rect: rectOf(area), Image: picture}
	return step, err
}

// Enact performs a step that Aim gave. Keys that went into a password field, or may have, are taken out of it.
func Enact(ctx context.Context, d vmctl.Desktop, step *model.Step) error {
	a := step.Action
	if !spells(a) {
		return vmctl.Perform(ctx, d, a)
	}
	secret := step.Control.Password
	defer func() {
		if secret {
			step.Secret, step.Action = true, model.Action{Type: model.Type}
		}
	}()
	for {
		// Tab and Return move the focus, so the text is typed a field at a time.
		piece := a
		if i := strings.IndexAny(a.Text, "\t\n"); i >= 0 {
			piece.Text = a.Text[:i+1]
		}
		secret = secret || mayBePassword(ctx, d)
		if err := vmctl.Perform(ctx, d, piece); err != nil {
			return err
		}
		if a.Text = a.Text[len(piece.Text):]; a.Text == "" {
			return nil
		}
	}
}

func mayBePassword(ctx context.Context, d vmctl.Desktop) bool {
	ctx, cancel := context.WithTimeout(ctx, vmctl.Stretch(ctx, guardDeadline))
	defer cancel()
	if _, err := catchUp(ctx, d); err != nil {
		return true
	}
	focus, err := d.Guest().Focused(ctx)
	return err != nil || focus.Password
}
