package recorder

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// savesEvery is how often the guest's files are looked at between steps.
const savesEvery = 400 * time.Millisecond

// saves notices files being written, puts them down to the step that did it, and captures a state when they are whole.
type saves struct {
	desktop   vmctl.Desktop
	extent    model.Extent
	take      func(context.Context) (model.Hash, error)
	journal   *journal
	capturing sync.Mutex

	mu       sync.Mutex
	step     time.Duration // the latest step that acted on the desktop
	captured []model.Entry // as of the latest state
	seen     []model.Entry
	seenAt   time.Time
	owners   map[string]time.Duration // the step after which each path was first seen to differ
}

func newSaves(o Options, j *journal, files []model.Entry, step time.Duration) *saves {
	return &saves{
		desktop: o.Desktop, extent: o.Extent, take: o.Capture, journal: j,
		step: step, captured: files, seen: files, owners: map[string]time.Duration{},
	}
}

func (s *saves) begin(step time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.step = step
}

// notice lists the files, and puts what changed down to the latest step.
func (s *saves) notice(ctx context.Context) error {
	began := time.Now()
	files, err := s.desktop.Guest().List(ctx, s.extent)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil || began.Before(s.seenAt) {
		return err
	}
	for _, path := range differing(s.seen, files) {
		if _, ok := s.owners[path]; !ok {
			s.owners[path] = s.step
		}
	}
	s.seen, s.seenAt = files, began
	return nil
}

// unkept gives the files as they are now, and the paths that differ from the latest state.
func (s *saves) unkept(ctx context.Context) ([]model.Entry, []string, error) {
	err := s.notice(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.seen, differing(s.captured, s.seen), err
}

func (s *saves) watch(ctx context.Context, report func(error)) {
	for failing := false; sleep(ctx, savesEvery) == nil; {
		err := s.capture(ctx, false)
		if err != nil && ctx.Err() == nil && !failing {
			report(err)
		}
		failing = err != nil
	}
}

// capture takes a state if files have changed, or in any case at a boundary.
func (s *saves) capture(ctx context.Context, boundary bool) error {
	if err := awaitWritten(ctx, s.desktop, s.unkept); err != nil {
		return err
	}
	s.capturing.Lock()
	defer s.capturing.Unlock()
	s.mu.Lock()
	files, same := s.seen, slices.Equal(s.seen, s.captured)
	s.mu.Unlock()
	if same && !boundary {
		return nil
	}
	state, err := s.take(ctx)
	if err != nil {
		return fmt.Errorf("capturing the desktop's state: %w", err)
	}
	s.keep(state, files)
	return s.journal.edit(func(run *model.Run) {
		if n := len(run.Steps); boundary && n > 0 {
			run.Steps[n-1].State = state
		}
	})
}

// keep notes the written paths on their steps, and the state on the last of them.
func (s *saves) keep(state model.Hash, files []model.Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	written, _ := model.DiffEntries(s.captured, files)
	for _, e := range written {
		s.journal.amend(s.owners[e.Path], func(step *model.Step) {
			if !slices.Contains(step.Saved, e.Path) {
				step.Saved = append(step.Saved, e.Path)
			}
		})
	}
	var last time.Duration
	for _, path := range differing(s.captured, files) {
		last = max(last, s.owners[path])
	}
	s.journal.amend(last, func(step *model.Step) { step.State = state })
	s.captured = files
	later := differing(files, s.seen)
	maps.DeleteFunc(s.owners, func(path string, _ time.Duration) bool { return !slices.Contains(later, path) })
}

func differing(before, after []model.Entry) []string {
	changed, removed := model.DiffEntries(before, after)
	var paths []string
	for _, e := range slices.Concat(changed, removed) {
		paths = append(paths, e.Path)
	}
	return paths
}
