package kit

import (
	"context"
	"sync"

	"fyne.io/fyne/v2"
)

// Scoped is a Shell for views that do not last as long as the window: their keys and their work end with it.
type Scoped struct {
	Shell
	ctx     context.Context
	cancel  context.CancelFunc
	working sync.WaitGroup
	unbinds []func()
}

// NewScoped returns a part of shell.
func NewScoped(shell Shell) *Scoped {
	s := &Scoped{Shell: shell}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return s
}

// Bind implements Shell.
func (s *Scoped) Bind(keys string, on fyne.CanvasObject, do func()) (unbind func()) {
	unbind = s.Shell.Bind(keys, on, do)
	s.unbinds = append(s.unbinds, unbind)
	return unbind
}

// ToastAction implements Shell. The toast may outlast the scope, and its action does not.
func (s *Scoped) ToastAction(text, action string, do func()) {
	s.Shell.ToastAction(text, action, func() {
		if s.ctx.Err() == nil {
			do()
		} else {
			s.Toast("That is no longer open.")
		}
	})
}

// Go implements Shell. After Close it does nothing.
func (s *Scoped) Go(work func(context.Context) error, then func()) {
	if s.ctx.Err() != nil {
		return
	}
	s.working.Add(1)
	s.Shell.Go(func(ctx context.Context) error {
		defer s.working.Done()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.ctx, cancel)()
		return work(ctx)
	}, func() {
		if then != nil && s.ctx.Err() == nil {
			then()
		}
	})
}

// Close drops the keys and cancels the work.
func (s *Scoped) Close() {
	s.cancel()
	for _, unbind := range s.unbinds {
		unbind()
	}
}

// Wait returns once the work has ended. It is not for the UI thread.
func (s *Scoped) Wait() { s.working.Wait() }
