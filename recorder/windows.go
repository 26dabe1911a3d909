package recorder

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

const (
	// restDeadline bounds the wait for a still screen, which an animation would never end.
	restDeadline = time.Second
	// busyDeadline is how long a program may work on one step without answering.
	busyDeadline = 2 * time.Minute
)

// catchUp waits until the active program has handled all input so far, and lists the windows as they are then.
// With an error it still gives the last list that it had.
func catchUp(ctx context.Context, d vmctl.Desktop) ([]model.Window, error) {
	if err := d.Screen().Flush(ctx); err != nil {
		return nil, err
	}
	var known []model.Window
	for answered := uint64(0); ; {
		windows, err := d.Guest().Windows(ctx)
		if err != nil {
			return known, err
		}
		known = windows
		active := activeWindow(windows).ID
		if active == answered || active == 0 {
			return windows, nil
		}
		if err := d.Guest().Ping(ctx, active); err != nil && !errors.Is(err, model.ErrAbsent) {
			return windows, err
		}
		answered = active
	}
}

// comeToRest waits until the active program has handled its input and drawn the result.
func comeToRest(ctx context.Context, d vmctl.Desktop, quiet time.Duration) error {
	wait := vmctl.Wait{
		For: "the active program to finish the last step", Deadline: busyDeadline,
		Hint: "it has stopped answering; try the step by hand on the live desktop",
	}
	return wait.Until(ctx, func(ctx context.Context) (bool, error) {
		return true, comeToRestWithin(ctx, d, quiet, restDeadline)
	})
}

func comeToRestWithin(ctx context.Context, d vmctl.Desktop, quiet, deadline time.Duration) error {
	if _, err := catchUp(ctx, d); err != nil {
		return err
	}
	if err := vmctl.Settle(ctx, d.Screen(), quiet, deadline); err != nil {
		return err
	}
	_, err := catchUp(ctx, d) // a still screen may also be a program that has gone back to work
	return err
}

func activeWindow(windows []model.Window) model.Window {
	if i := slices.IndexFunc(windows, func(w model.Window) bool { return w.Active }); i >= 0 {
		return windows[i]
	}
	return model.Window{}
}

// windowAt is the topmost window at a point. Menus and frames are not listed, and go to the active window.
func windowAt(windows []model.Window, at image.Point) model.Window {
	for _, w := range slices.Backward(windows) {
		if at.In(areaOf(w.Rect)) {
			return w
		}
	}
	return activeWindow(windows)
}

func areaOf(r model.Rect) image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

func rectOf(r image.Rectangle) model.Rect {
	return model.Rect{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}
