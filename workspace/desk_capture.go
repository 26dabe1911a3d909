package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/templates"
)

// Captured says what CaptureInitial found, as guest paths and steps.
type Captured struct {
	Assets, Removed, Opened []string
}

// CaptureInitial makes the desktop as it stands the task's start: files that changed become assets, and
// open documents become setup steps. It is one undo step.
func (d *Desk) CaptureInitial(ctx context.Context) (Captured, error) {
	var found Captured
	err := d.busy(ctx, "capturing the initial state", func(ctx context.Context, s *stage.Stage) error {
		state, err := s.Capture(ctx, d.doc.store.Store())
		if err != nil {
			return err
		}
		open, err := s.OpenDocuments(ctx)
		if err != nil {
			return err
		}
		d.mu.Lock()
		changed, removed := model.DiffEntries(d.baseline, state.Files)
		d.mu.Unlock()

		plan := newSetupPlan(d.doc)
		found.Removed = plan.removeAll(removed)
		if found.Assets, err = plan.keepAll(changed); err != nil {
			return err
		}
		found.Opened = plan.openOnly(open)
		if err := plan.commit("Capture initial state"); err != nil {
			return err
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		d.baseline = slices.Clone(state.Files)
		return nil
	})
	return found, err
}

// removeAll has the setup end without the entries, which are sorted by path.
func (p *setupPlan) removeAll(entries []model.Entry) (removed []string) {
	for _, entry := range entries {
		if slices.ContainsFunc(removed, func(top string) bool { return within(entry.Path, top) }) {
			continue
		}
		short := model.ShortPath(entry.Path)
		removed = append(removed, short)
		had := len(p.setup)
		p.setup = slices.DeleteFunc(p.setup, func(step model.SetupStep) bool {
			makes := step.Kind == model.SetupCopy || step.Kind == model.SetupWrite || step.Kind == model.SetupMkdir
			return makes && model.GuestPath(step.Path) == entry.Path
		})
		if len(p.setup) == had || p.lastTouch(short) >= 0 {
			p.add(model.SetupStep{Kind: model.SetupRemove, Path: short}, short)
		}
	}
	return removed
}

// keepAll has the setup make the entries, which are sorted by path. A new folder is copied in one step.
func (p *setupPlan) keepAll(entries []model.Entry) (kept []string, err error) {
	holds := func(dir string, wanted func(model.Entry) bool) bool {
		at, _ := slices.BinarySearchFunc(entries, dir+"/", func(e model.Entry, path string) int { return strings.Compare(e.Path, path) })
		for _, entry := range entries[at:] {
			if below := strings.HasPrefix(entry.Path, dir+"/"); !below || wanted(entry) {
				return below
			}
		}
		return false
	}
	for _, entry := range entries {
		short := model.ShortPath(entry.Path)
		hidden := strings.Contains(entry.Path, "/.")
		switch entry.Kind {
		case model.KindFile:
			if entry.Hash == "" {
				return nil, fmt.Errorf("%s is unreadable, or larger than %d GiB", short, model.MaxFileSize>>30)
			}
			p.assets[p.copyTo(short).From] = newAsset(entry.Hash, entry.Mode)
			kept = append(kept, short)
		case model.KindLink:
			command := "ln -sfn -- " + model.ShellWord(entry.Link) + " " + model.ShellWord(entry.Path)
			p.add(model.SetupStep{Kind: model.SetupRun, Command: "mkdir -p " + model.ShellWord(path.Dir(entry.Path)) + " && " + command}, short)
			kept = append(kept, short)
		case model.KindDir:
			// Apps leave hidden folders that hold nothing but their caches.
			switch {
			case hidden:
			case holds(entry.Path, func(e model.Entry) bool { return e.Kind == model.KindFile }):
				p.copyTo(short)
			case !holds(entry.Path, func(model.Entry) bool { return true }):
				p.add(model.SetupStep{Kind: model.SetupMkdir, Path: short}, short)
				kept = append(kept, short)
			}
		case model.KindSpecial:
		}
	}
	return kept, nil
}

// openOnly has the setup open these documents and apps, and no others. It gives those that are new.
func (p *setupPlan) openOnly(open []model.SetupStep) (opened []string) {
	same := func(a model.SetupStep) func(model.SetupStep) bool {
		return func(b model.SetupStep) bool {
			if a.Kind == model.SetupOpen && b.Kind == model.SetupOpen {
				return model.GuestPath(a.Path) == model.GuestPath(b.Path)
			}
			b.Timeout = a.Timeout
			return reflect.DeepEqual(a, b)
		}
	}
	p.setup = slices.DeleteFunc(p.setup, func(step model.SetupStep) bool {
		known := step.Kind == model.SetupOpen || (step.Kind == model.SetupLaunch && step.App != "")
		return known && !slices.ContainsFunc(open, same(step))
	})
	for _, step := range open {
		if slices.ContainsFunc(p.setup, same(step)) {
			continue
		}
		p.setup = append(p.setup, step)
		opened = append(opened, cmp.Or(step.Path, step.App, step.String()))
		if step.App != "" {
			p.apps = append(p.apps, step.App)
		} else if app, ok := templates.AppFor(step.Path); ok {
			p.apps = append(p.apps, app.ID)
		}
	}
	return opened
}
