package stage

import (
	"context"
	"path"
	"slices"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// document is a main window of a known app.
type document struct {
	window model.Window
	app    *templates.App
	path   string // empty when the window shows no file
}

func (s *Stage) appOf(window model.Window) (*templates.App, bool) {
	return s.catalog.First(func(app *templates.App) bool { return app.Owns(window.Class) })
}

// documents lists the known apps' main windows, from bottom to top.
func (s *Stage) documents(ctx context.Context) ([]document, error) {
	windows, err := s.guest.Windows(ctx)
	if err != nil || len(windows) == 0 {
		return nil, err
	}
	processes, err := s.guest.Processes(ctx)
	if err != nil {
		return nil, err
	}
	var docs []document
	taken := map[string]bool{}
	for _, window := range windows {
		app, ok := s.appOf(window)
		if !ok || window.Dialog {
			continue
		}
		doc := document{window: window, app: app}
		shown := func(file string) bool { return !taken[file] && app.CanOpen(file) && app.Shows(window.Title, file) }
		for _, file := range filesOf(app, window, processes) {
			if !taken[file] && app.Shows(window.Title, file) {
				doc.path = file
				break
			}
		}
		// A file that was opened from the app's own menu is on no command line. Its title tells, if only one fits.
		if doc.path == "" && app.Documents == templates.DocumentsArguments {
			entries, err := s.guest.List(ctx, s.Extent())
			if err != nil {
				return nil, err
			}
			if entries = slices.DeleteFunc(entries, func(e model.Entry) bool { return !shown(e.Path) }); len(entries) == 1 {
				doc.path = entries[0].Path
			}
		}
		taken[doc.path] = true
		docs = append(docs, doc)
	}
	return docs, nil
}

// filesOf lists the files that the window may be showing, with longer names first: a title that shows "a b.ods" may
// also seem to show "a".
func filesOf(app *templates.App, window model.Window, processes []vmctl.Process) (files []string) {
	for _, process := range processes {
		if window.PID != 0 && process.PID != window.PID {
			continue
		}
		switch app.Documents {
		case templates.DocumentsOpenFiles:
			files = append(files, process.Files...)
		case templates.DocumentsArguments:
			for _, arg := range process.Args[min(1, len(process.Args)):] {
				if !path.IsAbs(arg) {
					arg = path.Join(process.Dir, arg)
				}
				if app.CanOpen(arg) {
					files = append(files, arg)
				}
			}
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return len(path.Base(b)) - len(path.Base(a)) })
	return files
}

// OpenDocuments gives the open and launch steps that would bring back what the known apps have open now.
// The topmost window comes last, so that it ends up with the keyboard.
func (s *Stage) OpenDocuments(ctx context.Context) ([]model.SetupStep, error) {
	docs, err := s.documents(ctx)
	if err != nil {
		return nil, err
	}
	task, _ := s.current()
	var steps []model.SetupStep
	launched := map[string]bool{}
	for _, doc := range docs {
		switch {
		case doc.path != "":
			step := model.SetupStep{Kind: model.SetupOpen, Path: model.ShortPath(doc.path)}
			if usual, _ := appOfStep(s.catalog, task, step); usual != doc.app {
				step.App = doc.app.ID
			}
			steps = append(steps, step)
		case !launched[doc.app.ID]:
			launched[doc.app.ID] = true
			steps = append(steps, model.SetupStep{Kind: model.SetupLaunch, App: doc.app.ID})
		}
	}
	return steps, nil
}
