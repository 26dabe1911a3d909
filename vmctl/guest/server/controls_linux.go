package server

import (
	"context"
	"image"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/atspi"
)

// A program that does not answer gives an error, not a blind tree: it may be showing a password field.
var controlsWait = vmctl.Wait{For: "the window's program to describe its controls", Deadline: 10 * time.Second, Hint: "it may be busy or hung"}

func (s *Screen) accessibility(ctx context.Context) (*atspi.Bus, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bus != nil && s.bus.Connected() {
		return s.bus, nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), vmctl.Stretch(ctx, controlsWait.Deadline))
	defer cancel()
	var err error
	s.bus, err = atspi.Connect(ctx)
	return s.bus, err
}

// consult reads the tree within the deadline. What was read by then may be partial, and is not given.
func consult[T any](ctx context.Context, s *Screen, read func(context.Context, *atspi.Bus) T) (result T, err error) {
	bus, err := s.accessibility(ctx)
	if err != nil {
		return result, err
	}
	wait := controlsWait
	wait.Deadline = vmctl.Stretch(ctx, wait.Deadline)
	ctx, cancel := context.WithTimeoutCause(ctx, wait.Deadline, &vmctl.TimeoutError{Wait: wait})
	defer cancel()
	if found := read(ctx, bus); ctx.Err() == nil {
		return found, nil
	}
	return result, context.Cause(ctx)
}

func (s *Screen) controlAt(ctx context.Context, at image.Point) (model.Control, error) {
	return consult(ctx, s, func(ctx context.Context, bus *atspi.Bus) model.Control {
		window, popup := s.display.WindowAt(at)
		if popup {
			return bus.PopupControlAt(ctx, window, at)
		}
		return bus.ControlAt(ctx, window, at)
	})
}

func (s *Screen) focused(ctx context.Context) (model.Control, error) {
	return consult(ctx, s, func(ctx context.Context, bus *atspi.Bus) model.Control {
		// A Tab or a click that the program has yet to handle is about to move the focus.
		_ = s.display.Ping(ctx, s.display.FocusedWindow().ID) // if it fails, so has the context
		return bus.Focused(ctx, s.display.FocusedWindow())
	})
}

func (s *Screen) visibleControls(ctx context.Context) ([]model.Control, error) {
	return consult(ctx, s, func(ctx context.Context, bus *atspi.Bus) []model.Control {
		return bus.Visible(ctx, s.display.FocusedWindow())
	})
}
