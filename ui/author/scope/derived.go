package scope

import (
	"context"
	"slices"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/vmctl"
)

// Derived is a value that is worked out from the task and its runs in the background, while a pane wants it.
// It is for the UI thread.
type Derived[T any] struct {
	// Value may be about the task before its last edits, while Pending. It is never about runs that have been replaced.
	Value T
	Err   error

	scope    *Scope
	work     func(context.Context, *model.TaskPack, vmctl.Provider) (T, error)
	latest   kit.Latest[T]
	revision int // of the document, when the work last started
	states   []model.Hash
}

// Derive returns a value that work makes. Nothing is done before Update.
func Derive[T any](s *Scope, work func(context.Context, *model.TaskPack, vmctl.Provider) (T, error)) *Derived[T] {
	d := &Derived[T]{scope: s, work: work, latest: kit.Latest[T]{Delay: typingPause}}
	s.cancels = append(s.cancels, d.Rest)
	return d
}

// Pending reports whether the task has changed since Value was made.
func (d *Derived[T]) Pending() bool { return d.revision != d.scope.revision || d.latest.Loading() }

// Rest cancels the work in progress. The next Update starts it again.
func (d *Derived[T]) Rest() {
	if d.latest.Loading() {
		d.latest.Cancel()
		d.revision = 0
	}
}

// Update starts the work if the task has changed, in place of any in progress. Panes refresh when it is done.
func (d *Derived[T]) Update() {
	s := d.scope
	if s.closed || s.Desk.Status().Run != "" {
		d.Rest()
		return
	}
	if d.revision == s.revision {
		return
	}
	if states := s.states(); !slices.Equal(states, d.states) {
		var none T
		d.Value, d.Err, d.states = none, nil, states
	}
	d.revision = s.revision
	pack, provider := s.Doc.Pack(), s.Provider
	d.latest.Load(func(ctx context.Context) (T, error) {
		s.saveRuns()
		return d.work(ctx, pack, provider)
	}, func(value T, err error) {
		d.Value, d.Err = value, err
		s.changed()
	})
}

// states lists where each run starts and ends.
func (s *Scope) states() (all []model.Hash) {
	for _, name := range s.Doc.RunNames() {
		if run, err := s.Doc.Run(name); err == nil {
			all = append(all, run.Start, run.Last())
		}
	}
	return all
}

// saveRuns comes before work that reads runs from disk. A save that fails is shown in the status bar, and the document tries it again.
func (s *Scope) saveRuns() {
	if s.Doc.SaveError() == nil && !s.Doc.RunsSaved() {
		_ = s.Doc.Flush()
	}
}

// HasReference reports whether the reference has been recorded to its end.
func (s *Scope) HasReference() bool {
	run, err := s.Doc.Run(model.ReferenceRun)
	return err == nil && run.End != ""
}
