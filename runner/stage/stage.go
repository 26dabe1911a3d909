// Package stage is a desktop that is set up for a task: its apps' profiles, its setup and finish steps, and the
// capture of its states. The author's desk and the runner share it, so that a task meets the same desktop in both.
// It may import model, templates, evaldsl and vmctl.
package stage

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// Stage is one desktop and the task that it is for. It is safe for concurrent use, though steps make sense only
// one at a time.
type Stage struct {
	provider vmctl.Provider
	desktop  vmctl.Desktop
	guest    vmctl.Guest
	pack     *model.TaskPack
	catalog  templates.Catalog
	progress func(string)

	mu       sync.Mutex
	task     *model.Task
	needs    evaldsl.Needs
	prepared map[string]bool // by app id
	finished bool            // the next capture is the one that is judged
	setUp    bool
	resumed  bool            // it came from a snapshot that has the setup done
	pristine string          // the key to keep the finished setup under; empty if there is none
	start    *model.Snapshot // the first capture after Setup: what a wait step knows as `before`
}

// Start gives a fresh desktop with the apps' profiles in force, on which Setup is to be called next.
// Progress, which may be nil, is told what is being waited for, here and in Setup and Finish.
func Start(ctx context.Context, provider vmctl.Provider, pack *model.TaskPack, progress func(string)) (*Stage, error) {
	return StartFrom(ctx, provider, pack, vmctl.SnapshotID{}, progress)
}

// StartFrom is Start from a snapshot of one of the task's stages, on which Setup has nothing left to do.
func StartFrom(ctx context.Context, provider vmctl.Provider, pack *model.TaskPack, from vmctl.SnapshotID, progress func(string)) (*Stage, error) {
	if progress == nil {
		progress = func(string) {}
	}
	catalog, err := templates.LoadCatalog(pack.Files)
	if err != nil {
		return nil, err
	}
	apps, err := appsOf(catalog, pack.Task)
	if err != nil {
		return nil, err
	}
	s := &Stage{provider: provider, pack: pack, catalog: catalog, progress: progress, prepared: map[string]bool{}}
	if err := s.startDesktop(ctx, from); err != nil {
		return nil, fmt.Errorf("starting the desktop: %w", err)
	}
	s.guest = s.desktop.Guest()
	s.SetTask(pack.Task)
	if s.resumed {
		for _, app := range apps {
			s.prepared[app.ID] = from.Name == "" // a named snapshot may be older than the task's list of apps
		}
		return s, nil
	}
	progress("preparing the apps")
	if err := s.furnish(ctx, apps); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

// Desktop is the running desktop.
func (s *Stage) Desktop() vmctl.Desktop { return s.desktop }

// Stop ends the desktop. It may be called more than once.
func (s *Stage) Stop() error { return s.desktop.Stop() }

// SetTask has later steps and captures follow an edited task. The screen and the network stay as they are.
func (s *Stage) SetTask(task *model.Task) {
	task = task.Clone()
	program, _ := evaldsl.Compile(task) // an author's desktop runs while the checks are half written
	s.mu.Lock()
	defer s.mu.Unlock()
	s.task, s.needs = task, program.Needs()
}

func (s *Stage) current() (*model.Task, evaldsl.Needs) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.task, s.needs
}
