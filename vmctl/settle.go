package vmctl

import (
	"context"
	"errors"
	"image"
	"time"
)

// What a Wait action allows.
const (
	waitForChange = time.Second
	waitQuiet     = 150 * time.Millisecond
	waitToSettle  = 2 * time.Second
)

// IsCaret reports whether a changed area is no larger than a text caret.
func IsCaret(area image.Rectangle) bool {
	return area.Dx() <= 4 && area.Dy() <= 96
}

// Settle waits until nothing but a caret has changed for the quiet time. Reaching the deadline is no error:
// a screen that plays a video never settles.
func Settle(ctx context.Context, d Display, quiet, deadline time.Duration) error {
	quiet, end := Stretch(ctx, quiet), time.Now().Add(Stretch(ctx, deadline))
	watch := watchDisplay(d)
	for {
		moved, err := watch.moves(ctx, min(quiet, time.Until(end)))
		if err != nil || !moved || !time.Now().Before(end) {
			return err
		}
	}
}

// awaitChange is the Wait action: it gives the screen a moment to change, and then to settle.
func awaitChange(ctx context.Context, d Display) error {
	moved, err := watchDisplay(d).moves(ctx, Stretch(ctx, waitForChange))
	if err != nil || !moved {
		return err
	}
	return Settle(ctx, d, waitQuiet, waitToSettle)
}

// displayWatch follows a display's changes from the moment that it was made.
type displayWatch struct {
	display Display
	seen    uint64
}

func watchDisplay(d Display) *displayWatch {
	return &displayWatch{display: d, seen: Version(d)}
}

// Version gives the number of the current picture, without copying it where the display allows.
func Version(d Display) uint64 {
	if numbered, ok := d.(interface{ Version() uint64 }); ok {
		return numbered.Version()
	}
	_, number := d.Frame(nil)
	return number
}

// moves reports whether more than a caret changes within the time.
func (w *displayWatch) moves(ctx context.Context, within time.Duration) (bool, error) {
	timed, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	for {
		number, area, err := w.display.Changed(timed, w.seen)
		switch {
		case ctx.Err() != nil:
			return false, context.Cause(ctx)
		case errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, ErrLost):
			return false, nil
		case err != nil:
			return false, err
		}
		w.seen = number
		if !IsCaret(area) {
			return true, nil
		}
	}
}
