package stage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

const (
	windowDeadline = 20 * time.Second
	// A new window is drawn in stages, so it is taken to be whole once it has stood still for paintQuiet.
	paintQuiet    = 150 * time.Millisecond
	paintDeadline = 3 * time.Second
)

// named matches the windows that have name in their title, or as their class, in any case.
func named(name string) func(model.Window) bool {
	return func(w model.Window) bool {
		return strings.Contains(strings.ToLower(w.Title), strings.ToLower(name)) || strings.EqualFold(w.Class, name)
	}
}

// awaitWindow gives the topmost window that matches. Failed, if not nil, can end the wait early.
func (s *Stage) awaitWindow(ctx context.Context, wait vmctl.Wait, matches func(model.Window) bool, failed func() error) (model.Window, error) {
	var found model.Window
	var seen []model.Window
	err := wait.Until(ctx, func(ctx context.Context) (bool, error) {
		windows, err := s.guest.Windows(ctx)
		if err != nil {
			return false, err
		}
		seen = windows
		for _, found = range slices.Backward(windows) {
			if matches(found) {
				return true, nil
			}
		}
		if failed != nil {
			return false, failed()
		}
		return false, nil
	})
	return found, withWindows(err, seen)
}

// withWindows adds to a wait that ran out what was on the screen.
func withWindows(err error, windows []model.Window) error {
	if !ranOut(err) {
		return err
	}
	if len(windows) == 0 {
		return fmt.Errorf("%w (no window is open)", err)
	}
	titles := make([]string, len(windows))
	for i, w := range windows {
		titles[i] = fmt.Sprintf("%.80q", w.Title)
	}
	return fmt.Errorf("%w (open windows: %s)", err, strings.Join(titles, ", "))
}

func ranOut(err error) bool { return errors.As(err, new(*vmctl.TimeoutError)) }

// bringUp gives a window the keyboard, and returns when it is drawn and its program waits for input.
func (s *Stage) bringUp(ctx context.Context, window model.Window) error {
	// A program that is still loading may not take the focus, or may pass it on.
	if err := s.awaitRest(ctx, restOf(window)); err != nil {
		return err
	}
	if err := s.guest.Focus(ctx, window.ID); err != nil {
		return err
	}
	if err := vmctl.Settle(ctx, s.desktop.Screen(), paintQuiet, paintDeadline); err != nil {
		return err
	}
	return s.awaitRest(ctx, restOf(window))
}

func (s *Stage) namedWindow(ctx context.Context, step model.SetupStep) (model.Window, error) {
	matches := named(step.Window)
	if app, ok := s.catalog.Find(step.Window); ok {
		matches = func(w model.Window) bool { return named(step.Window)(w) || mainWindowOf(app)(w) }
	}
	return s.awaitWindow(ctx, vmctl.Wait{
		For: fmt.Sprintf("a window called %q", step.Window), Deadline: cmp.Or(step.Timeout, windowDeadline),
		Hint: "name a part of its title, or its class",
	}, matches, nil)
}

func (s *Stage) focus(ctx context.Context, step model.SetupStep) error {
	window, err := s.namedWindow(ctx, step)
	if err != nil {
		return err
	}
	return s.guest.Focus(ctx, window.ID)
}

func (s *Stage) close(ctx context.Context, step model.SetupStep) error {
	window, err := s.namedWindow(ctx, step)
	if err != nil {
		return err
	}
	return s.closeWindow(ctx, window, cmp.Or(step.Timeout, windowDeadline))
}

func (s *Stage) closeWindow(ctx context.Context, window model.Window, deadline time.Duration) error {
	if err := s.guest.CloseWindow(ctx, window.ID); err != nil {
		return err
	}
	var seen []model.Window
	wait := vmctl.Wait{For: fmt.Sprintf("%.80q to close", window.Title), Deadline: deadline, Hint: "it may be asking whether to save"}
	err := wait.Until(ctx, func(ctx context.Context) (bool, error) {
		windows, err := s.guest.Windows(ctx)
		if err != nil {
			return false, err
		}
		seen = windows
		return !slices.ContainsFunc(windows, func(w model.Window) bool { return w.ID == window.ID }), nil
	})
	return withWindows(err, seen)
}

// press returns when the keys have had their effect.
func (s *Stage) press(ctx context.Context, keys string) error {
	if _, err := vmctl.ParseKeys(keys); err != nil {
		return unfitError{err}
	}
	return s.act(ctx, model.Action{Type: model.Key, Keys: keys})
}

func (s *Stage) act(ctx context.Context, action model.Action) error {
	if err := vmctl.Perform(ctx, s.desktop, action); err != nil {
		return err
	}
	return s.awaitWrites(ctx)
}
