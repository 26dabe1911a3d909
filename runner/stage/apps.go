package stage

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// Apps lists the profiles that a task names, or that its steps use. These are what its bundle has to carry.
func Apps(pack *model.TaskPack) ([]*templates.App, error) {
	catalog, err := templates.LoadCatalog(pack.Files)
	if err != nil {
		return nil, err
	}
	return appsOf(catalog, pack.Task)
}

// Profiles gives the files of Apps, by their paths in a bundle.
func Profiles(pack *model.TaskPack) (map[string][]byte, error) {
	apps, err := Apps(pack)
	profiles := make(map[string][]byte, len(apps))
	for _, app := range apps {
		profiles[app.File()] = app.Source()
	}
	return profiles, err
}

func appsOf(catalog templates.Catalog, task *model.Task) ([]*templates.App, error) {
	var apps []*templates.App
	add := func(app *templates.App) {
		if app != nil && !slices.Contains(apps, app) {
			apps = append(apps, app)
		}
	}
	for _, id := range task.Apps {
		app, err := appCalled(catalog, id)
		if err != nil {
			return nil, fmt.Errorf("apps: %w", err)
		}
		add(app)
	}
	for _, step := range slices.Concat(task.Setup, task.Finish) {
		app, _ := appOfStep(catalog, task, step) // the step itself reports that it has no app
		add(app)
	}
	return apps, nil
}

func appCalled(catalog templates.Catalog, id string) (*templates.App, error) {
	if app, ok := catalog.Find(id); ok {
		return app, nil
	}
	ids := make([]string, len(catalog))
	for i, app := range catalog {
		ids[i] = app.ID
	}
	return nil, unfit("there is no app profile called %q; there are: %s", id, strings.Join(ids, ", "))
}

// appOfStep is the app that a step works through, or nil if it needs none. The task's own apps are preferred.
func appOfStep(catalog templates.Catalog, task *model.Task, step model.SetupStep) (*templates.App, error) {
	var able func(*templates.App) bool
	var lacking error
	switch {
	case step.App != "":
		return appCalled(catalog, step.App)
	case step.Kind == model.SetupOpen:
		able = func(app *templates.App) bool { return app.CanOpen(step.Path) }
		lacking = unfit("no app profile opens this kind of file; name one with app:, or use launch: with a command")
	case step.Kind == model.SetupTabs:
		able = func(app *templates.App) bool { return app.Tabs != "" }
		lacking = unfit("no app profile is a browser; give the task one, in %s/", templates.AppsDir)
	default:
		return nil, nil
	}
	for _, id := range task.Apps {
		if app, ok := catalog.Find(id); ok && able(app) {
			return app, nil
		}
	}
	if app, ok := catalog.First(able); ok {
		return app, nil
	}
	return nil, lacking
}

// furnish seeds the home for every known app, since anyone at the desktop may start one that the task does not
// name, and prepares those that it does.
func (s *Stage) furnish(ctx context.Context, apps []*templates.App) error {
	files := map[string]string{}
	for _, app := range slices.Backward(s.catalog) {
		maps.Copy(files, app.Home.Files)
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(parallelPuts)
	for path, text := range files {
		group.Go(func() error {
			if s.irreplaceable(groupCtx, path) {
				return nil
			}
			return s.guest.Put(groupCtx, path, fileMode, strings.NewReader(text))
		})
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("writing the apps' settings: %w", err)
	}
	var missing []error
	for _, app := range apps {
		missing = append(missing, s.prepare(ctx, app))
	}
	return errors.Join(missing...)
}

const listMissingPrograms = `for program; do command -v -- "$program" >/dev/null || echo "$program"; done`

// prepare sees, once, that the app is installed and ready for its first start.
func (s *Stage) prepare(ctx context.Context, app *templates.App) error {
	s.mu.Lock()
	done := s.prepared[app.ID]
	s.mu.Unlock()
	if done {
		return nil
	}
	missing, err := s.shell(ctx, listMissingPrograms, app.Programs...)
	if err != nil {
		return err
	}
	if missing != "" {
		advice := ""
		if len(app.Packages) > 0 {
			advice = "; it comes with: sudo apt-get install " + strings.Join(app.Packages, " ")
		}
		return unfit("%s is not installed (no %s)%s", app.Name, strings.Join(strings.Fields(missing), ", "), advice)
	}
	if app.Prepare != "" {
		if _, err := s.shell(ctx, app.Prepare); err != nil {
			return unfit("preparing %s: %w", app.Name, err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.prepared[app.ID] = true
	return nil
}

// Versions asks the task's apps for their versions, by id. One that does not say is left out.
func (s *Stage) Versions(ctx context.Context) map[string]string {
	task, _ := s.current()
	apps, _ := appsOf(s.catalog, task)
	versions := map[string]string{}
	for _, app := range apps {
		if app.Version == "" {
			continue
		}
		if output, err := s.shell(ctx, app.Version); err == nil && output != "" {
			line, _, _ := strings.Cut(output, "\n")
			versions[app.ID] = strings.ToValidUTF8(line[:min(len(line), outputTail)], "")
		}
	}
	return versions
}

// shell runs a line in the guest, and gives what it printed.
func (s *Stage) shell(ctx context.Context, line string, args ...string) (string, error) {
	end, err := s.guest.Run(ctx, vmctl.Command{Line: line, Args: args})
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(string(end.Stdout)), commandError(end)
}
