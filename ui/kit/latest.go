package kit

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
)

// Latest loads values in the background, and shows only the one asked for last. The zero value is ready for use.
type Latest[T any] struct {
	// Delay holds work back, so that a burst of calls, such as one a key, does it once.
	Delay  time.Duration
	cancel context.CancelFunc
}

// Load cancels the load before it and starts work. Unless it is superseded in turn, then gets the result on the UI thread.
func (l *Latest[T]) Load(work func(context.Context) (T, error), then func(T, error)) {
	l.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	l.cancel = cancel
	time.AfterFunc(l.Delay, func() {
		if ctx.Err() != nil {
			return
		}
		value, err := work(ctx)
		fyne.Do(func() {
			if ctx.Err() == nil {
				l.Cancel()
				then(value, err)
			}
		})
	})
}

// Loading reports whether a result is still to come.
func (l *Latest[T]) Loading() bool { return l.cancel != nil }

// Cancel drops the load in progress.
func (l *Latest[T]) Cancel() {
	if l.cancel != nil {
		l.cancel()
		l.cancel = nil
	}
}

// Coalesce returns a function for any goroutine that has do run on the UI thread, once for a burst of calls.
func Coalesce(do func()) func() {
	var queued atomic.Bool
	return func() {
		if queued.CompareAndSwap(false, true) {
			fyne.Do(func() {
				queued.Store(false)
				do()
			})
		}
	}
}
