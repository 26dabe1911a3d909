package stage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// setupKey is a digest of all that the task has to say about the desktop at the end of its setup.
func setupKey(pack *model.TaskPack) (string, error) {
	catalog, err := templates.LoadCatalog(pack.Files)
	if err != nil {
		return "", err
	}
	setup := *pack
	setup.Task = pack.Task.Clone()
	setup.Task.Finish = nil
	basis, err := Basis(&setup)
	// A setup may look at the clock, so one for today does not serve tomorrow.
	key := fmt.Appendf(nil, "%s %s %q", basis, cmp.Or(pack.Task.Date, time.Now().UTC().Format(time.DateOnly)), pack.Task.Apps)
	for _, step := range pack.Task.Setup {
		key = fmt.Appendf(key, " %q %d", step.Expr, step.Timeout)
		if step.Kind == model.SetupWait {
			key = fmt.Appendf(key, " %q", pack.Task.Let)
		}
	}
	for _, app := range catalog {
		key = append(key, app.Source()...)
	}
	return string(model.HashOf(key)), err
}

// SpecOf is what a task asks of a desktop.
func SpecOf(task *model.Task) vmctl.Spec {
	return vmctl.Spec{Screen: task.ScreenSize(), Network: task.Network, Date: task.Date}
}

// startDesktop starts from the snapshot, or else from the task's finished setup where the provider has kept it.
func (s *Stage) startDesktop(ctx context.Context, from vmctl.SnapshotID) (err error) {
	task, spec := s.pack.Task, SpecOf(s.pack.Task)
	spec.Progress, spec.From = s.progress, from
	// What a setup fetches from a network is not in the key, and its connections would not outlast a snapshot.
	if _, keeps := s.provider.(vmctl.SnapshotKeeper); keeps && from == (vmctl.SnapshotID{}) && !task.Network {
		if key, err := setupKey(s.pack); err == nil { // otherwise a step will name what is missing
			spec.From.Key, s.pristine = key, key
		}
	}
	s.desktop, err = s.provider.Start(ctx, spec)
	if s.pristine != "" && errors.Is(err, vmctl.ErrNoSnapshot) {
		spec.From = vmctl.SnapshotID{}
		s.desktop, err = s.provider.Start(ctx, spec)
	}
	s.resumed = spec.From != vmctl.SnapshotID{}
	return err
}

// Setup carries out the task's setup steps, and stops at the first that fails. A desktop that takes snapshots is
// then saved, so that the next stage for the same setup starts here.
func (s *Stage) Setup(ctx context.Context) error {
	s.mu.Lock()
	steps, key := s.task.Setup, s.pristine
	if s.resumed {
		steps, key = nil, ""
	}
	s.resumed, s.pristine = false, ""
	s.mu.Unlock()
	for i, step := range steps {
		s.progress(step.String())
		if err := s.do(ctx, step); err != nil {
			return &StepError{List: "setup", Number: i + 1, Step: step, Err: err}
		}
	}
	if key != "" {
		s.progress("saving the finished setup")
		if err := s.Snapshot(ctx, vmctl.SnapshotID{Key: key}); err != nil {
			return unfit("saving the finished setup: %w", err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.setUp, s.start = true, nil
	return nil
}

// Snapshot saves the desktop as it stands, once all input so far has had its effect.
func (s *Stage) Snapshot(ctx context.Context, id vmctl.SnapshotID) error {
	desktop, ok := s.desktop.(vmctl.Snapshotter)
	if !ok {
		return fmt.Errorf("a %s desktop takes no snapshots", s.provider.Kind())
	}
	if err := s.awaitWrites(ctx); err != nil {
		return err
	}
	return desktop.Snapshot(ctx, id)
}
