package stage

import (
	"context"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// awaitSuccess returns when a command, if there is one, exits with status 0.
func (s *Stage) awaitSuccess(ctx context.Context, wait vmctl.Wait, line string) error {
	if line == "" {
		return nil
	}
	return wait.Until(ctx, func(ctx context.Context) (bool, error) {
		end, err := s.guest.Run(ctx, vmctl.Command{Line: line})
		return end.Code == 0 && end.Limit == "", err
	})
}

func workersOf(app *templates.App, processes []vmctl.Process) (pids []int) {
	for _, p := range processes {
		line := strings.Join(p.Args, " ")
		if slices.ContainsFunc(app.Save.Workers, func(part string) bool { return strings.Contains(line, part) }) {
			pids = append(pids, p.PID)
		}
	}
	return pids
}

// awaitHeldBack lets an open app's timer for writing its settings run out, if the task reads them. This is a wait for
// a time, as nothing outside the app shows whether it holds a change.
func (s *Stage) awaitHeldBack(ctx context.Context) error {
	task, needs := s.current()
	var delay time.Duration
	for _, app := range s.catalog {
		if app.Save.Delay <= delay {
			continue
		}
		settings := model.Extent{Roots: []string{"/"}, Skip: guestPatterns(app.Home.Noise)}
		if !slices.ContainsFunc(slices.Concat(needs.Paths, task.Capture), func(path string) bool { return !settings.Covers(path) }) {
			continue
		}
		windows, err := s.guest.Windows(ctx)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(windows, func(w model.Window) bool { return app.Owns(w.Class) }) {
			delay = app.Save.Delay
		}
	}
	if delay == 0 {
		return nil
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(delay):
		return s.awaitWrites(ctx)
	}
}
