package vmctl

import (
	"context"
	"fmt"
	"time"
)

// Wait is a named wait for a condition.
type Wait struct {
	For      string // completes "waiting for ..."
	Deadline time.Duration
	Hint     string // what to try if it runs out
}

// TimeoutError says that a Wait ran out.
type TimeoutError struct{ Wait }

func (e *TimeoutError) Error() string {
	message := fmt.Sprintf("gave up after %s of waiting for %s", e.Deadline, e.For)
	if e.Hint != "" {
		message += "; " + e.Hint
	}
	return message
}

const (
	firstPoll   = 2 * time.Millisecond
	slowestPoll = 40 * time.Millisecond
)

// Until tests the condition until it holds or gives an error. The condition's context ends at the deadline,
// which is stretched by the patience that the context carries.
func (w Wait) Until(ctx context.Context, holds func(context.Context) (bool, error)) error {
	w.Deadline = Stretch(ctx, w.Deadline)
	ctx, cancel := context.WithTimeoutCause(ctx, w.Deadline, &TimeoutError{w})
	defer cancel()
	for pause := firstPoll; ; pause = min(2*pause, Stretch(ctx, slowestPoll)) {
		ok, err := holds(ctx)
		switch {
		case ok && err == nil:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}
