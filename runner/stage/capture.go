package stage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
	"deskstudio/vmctl/capture"
)

// A file that never stops changing, such as a log, is taken as it stands after this long.
const changePatience = 2 * time.Second

// Capture gives the desktop's files, and the live readings that the checks are known to need. It first waits for
// any save that is under way. The content goes into store; the state itself is not yet saved.
func (s *Stage) Capture(ctx context.Context, store *model.Store) (*model.Snapshot, error) {
	// A state may come to serve as the judged one, as `before` or as `reference`.
	task, needs := s.current()
	readings := slices.Concat(needs.Readings, needs.BeforeReadings, needs.ReferenceReadings)
	// What is done in a browser often leaves no file, and the checks may be still to write.
	if apps, _ := appsOf(s.catalog, task); slices.ContainsFunc(apps, func(app *templates.App) bool { return app.Tabs != "" }) {
		readings = append(readings, model.ReadingKey{Kind: model.ReadingTabs})
	}
	return s.CaptureWith(ctx, store, readings)
}

// CaptureWith is Capture with these live readings only. With none, it runs no command of the task's.
func (s *Stage) CaptureWith(ctx context.Context, store *model.Store, readings []model.ReadingKey) (*model.Snapshot, error) {
	state, err := s.steadyFiles(ctx, store)
	if err != nil {
		return nil, fmt.Errorf("capturing the desktop's files: %w", err)
	}
	if err := s.placePrivate(ctx, state); err != nil {
		return nil, fmt.Errorf("putting the private files in place: %w", err)
	}
	prober := s.Prober(state)
	for _, key := range readings {
		if _, taken := state.Reading(key); taken || key.Kind == model.ReadingRun && !isSingle(s.provider) {
			continue
		}
		if _, err := prober.Take(ctx, state, key); err != nil {
			return nil, fmt.Errorf("capturing %s(%q): %w", key.Kind, key.Arg, err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.setUp && s.start == nil {
		s.start = state
	}
	return state, nil
}

// steadyFiles captures again until the files are the same afterwards as they were during the capture.
func (s *Stage) steadyFiles(ctx context.Context, store *model.Store) (*model.Snapshot, error) {
	if err := s.awaitWrites(ctx); err != nil {
		return nil, err
	}
	if err := s.awaitHeldBack(ctx); err != nil {
		return nil, err
	}
	extent := s.Extent()
	for giveUp := time.Now().Add(vmctl.Stretch(ctx, changePatience)); ; {
		state, err := s.snapshot(ctx, store, extent)
		if err != nil {
			return nil, err
		}
		after, err := s.guest.List(ctx, extent)
		if err != nil {
			return nil, err
		}
		if slices.Equal(after, state.Files) || time.Now().After(giveUp) {
			return state, nil
		}
	}
}

func (s *Stage) snapshot(ctx context.Context, store *model.Store, extent model.Extent) (*model.Snapshot, error) {
	return capture.State(ctx, s.guest, store, s.provider.Kind(), extent)
}

// ReferenceState is the last state of the task's reference run, or nil if there is none.
func ReferenceState(pack *model.TaskPack) (model.State, error) {
	run, err := pack.Reference()
	if errors.Is(err, model.ErrNoReference) || err == nil && run.Last() == "" {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	state, err := pack.Runs.State(run.Last())
	if err != nil {
		return nil, fmt.Errorf("the reference's last state: %w", err)
	}
	return state, nil
}
