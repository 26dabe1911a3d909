package stage

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

const (
	launchDeadline = 90 * time.Second
	// A program that is started without naming its window gets this long to fail or to come to rest.
	startPatience = 5 * time.Second
	// A window that goes while it is being waited for was a splash screen, and the real one is still to come.
	maxSplashes = 4
)

// startApp carries out open, tabs, or launch of an app, and returns when the window takes input.
func (s *Stage) startApp(ctx context.Context, step model.SetupStep) error {
	task, _ := s.current()
	app, err := appOfStep(s.catalog, task, step)
	if err != nil {
		return err
	}
	if err := s.prepare(ctx, app); err != nil {
		return err
	}
	deadline := cmp.Or(step.Timeout, launchDeadline)
	switch step.Kind {
	case model.SetupOpen:
		return s.open(ctx, app, model.GuestPath(step.Path), deadline)
	case model.SetupTabs:
		command := vmctl.Command{Line: app.Tabs, Args: step.URLs}
		return s.launch(ctx, command, opening{what: app.Name, deadline: deadline, is: mainWindowOf(app), when: app.Ready.When, mayReuse: true})
	default:
		command := vmctl.Command{Line: app.Launch}
		return s.launch(ctx, command, opening{what: app.Name, deadline: deadline, is: mainWindowOf(app), when: app.Ready.When})
	}
}

func (s *Stage) open(ctx context.Context, app *templates.App, file string, deadline time.Duration) error {
	if app.Open == "" {
		return unfit("the profile of %s has no open command", app.Name)
	}
	// An app would say so in a dialog, and the wait for the document would have to run out.
	if stamp, err := s.stamp(ctx, file); err != nil {
		return err
	} else if stamp == "" {
		return fmt.Errorf("%s %w; copy or write it in an earlier step", model.ShortPath(file), model.ErrAbsent)
	}
	if doc, ok, err := s.findDocument(ctx, file); err != nil {
		return err
	} else if ok && doc.app == app {
		return s.bringUp(ctx, doc.window)
	}
	return s.launch(ctx, vmctl.Command{Line: app.Open, Args: []string{file}}, opening{
		what: fmt.Sprintf("%s in %s", path.Base(file), app.Name), deadline: deadline, when: app.Ready.When,
		is: func(w model.Window) bool { return mainWindowOf(app)(w) && app.Shows(w.Title, file) },
	})
}

func mainWindowOf(app *templates.App) func(model.Window) bool {
	return func(w model.Window) bool { return !w.Dialog && app.Owns(w.Class) }
}

func (s *Stage) launchCommand(ctx context.Context, step model.SetupStep) error {
	command := vmctl.Command{Line: step.Command}
	if step.Window == "" {
		return s.launchUnseen(ctx, command)
	}
	return s.launch(ctx, command, opening{
		what: fmt.Sprintf("%q", step.Window), deadline: cmp.Or(step.Timeout, launchDeadline), is: named(step.Window),
	})
}

// opening describes the window that a command is expected to show.
type opening struct {
	what     string
	deadline time.Duration
	is       func(model.Window) bool
	when     string // a command that succeeds once the window is of use
	mayReuse bool   // a window that was there before will do, once the command has handed over to it and ended
}

// launch starts a command, and returns when its window takes input.
func (s *Stage) launch(ctx context.Context, command vmctl.Command, want opening) error {
	earlier, err := s.guest.Windows(ctx)
	if err != nil {
		return err
	}
	ended, err := s.guest.Launch(ctx, command)
	if err != nil {
		return err
	}
	handedOver := false
	wait := vmctl.Wait{For: "the window of " + want.what, Deadline: want.deadline, Hint: "a slow start needs a longer timeout"}
	wanted := func(w model.Window) bool {
		old := slices.ContainsFunc(earlier, func(e model.Window) bool { return e.ID == w.ID && want.is(e) })
		return want.is(w) && (!old || want.mayReuse && handedOver)
	}
	failed := func() error {
		select {
		case end := <-ended:
			// Ending well is usual: the command has passed its work to a running copy of the program.
			handedOver, ended = true, nil
			return commandError(end)
		default:
			return nil
		}
	}
	for range maxSplashes {
		window, err := s.awaitWindow(ctx, wait, wanted, failed)
		if err != nil {
			return err
		}
		if err := s.awaitSuccess(ctx, wait, want.when); err != nil {
			return err
		}
		upErr := s.bringUp(ctx, window)
		windows, err := s.guest.Windows(ctx)
		if err != nil || slices.ContainsFunc(windows, func(w model.Window) bool { return w.ID == window.ID }) {
			return cmp.Or(upErr, err)
		}
	}
	return fmt.Errorf("the window of %s keeps closing", want.what)
}

// launchUnseen starts a command that names no window, and returns when it has ended or waits for something.
func (s *Stage) launchUnseen(ctx context.Context, command vmctl.Command) error {
	earlier, err := s.guest.Processes(ctx)
	if err != nil {
		return err
	}
	ended, err := s.guest.Launch(ctx, command)
	if err != nil {
		return err
	}
	var calm streak
	return patiently(ctx, startPatience, func(ctx context.Context) (bool, error) {
		select {
		case end := <-ended:
			return true, commandError(end)
		default:
		}
		processes, err := s.guest.Processes(ctx)
		if err != nil {
			return false, err
		}
		var started []int
		for _, p := range processes {
			if !slices.ContainsFunc(earlier, func(e vmctl.Process) bool { return e.PID == p.PID }) {
				started = append(started, p.PID)
			}
		}
		asleep, err := s.asleep(ctx, started)
		return calm.add(len(started) > 0 && asleep), err
	})
}
