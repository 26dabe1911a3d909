package workspace

import (
	"context"
	"sync"

	"deskstudio/vmctl"
)

// Input passes on what the author does, through the recorder while there is one. It never blocks.
func (d *Desk) Input(event vmctl.Event) {
	d.mu.Lock()
	input, state := d.input, d.status.State
	d.mu.Unlock()
	// A key that went down before the studio took over must still come up.
	release := event.Kind == vmctl.KeyEvent && !event.Down
	if input != nil && (release || state == DeskReady || state == DeskRecording || state == DeskPaused) {
		input.add(func(ctx context.Context) { input.deliver(ctx, event) })
	}
}

// deliver drops errors: a lost desktop is reported by watch, and a recorder's faults by its own callback.
func (d *Desk) deliver(ctx context.Context, event vmctl.Event) {
	ctx = vmctl.WithPatienceOf(ctx, d.provider)
	if r := d.currentRecording(); r != nil {
		_ = r.Input(ctx, event)
	} else if s := d.currentStage(); s != nil {
		_ = vmctl.Send(ctx, s.Desktop(), event)
	}
}

// drainInput returns when all that the author has done so far has been passed on.
func (d *Desk) drainInput(ctx context.Context) error {
	d.mu.Lock()
	input := d.input
	d.mu.Unlock()
	if input == nil {
		return nil
	}
	drained := make(chan struct{})
	input.add(func(context.Context) { close(drained) })
	select {
	case <-drained:
	case <-input.closed:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// inputQueue runs jobs in order on a goroutine of its own. It has no bound, since a person fills it.
type inputQueue struct {
	deliver func(context.Context, vmctl.Event)
	close   context.CancelFunc
	closed  <-chan struct{}
	wake    chan struct{}

	mu   sync.Mutex
	jobs []func(context.Context)
}

func newInputQueue(deliver func(context.Context, vmctl.Event)) *inputQueue {
	ctx, cancel := context.WithCancel(context.Background())
	q := &inputQueue{deliver: deliver, close: cancel, closed: ctx.Done(), wake: make(chan struct{}, 1)}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-q.wake:
			}
			q.mu.Lock()
			jobs := q.jobs
			q.jobs = nil
			q.mu.Unlock()
			for _, job := range jobs {
				job(ctx)
			}
		}
	}()
	return q
}

func (q *inputQueue) add(job func(context.Context)) {
	q.mu.Lock()
	q.jobs = append(q.jobs, job)
	q.mu.Unlock()
	select {
	case q.wake <- struct{}{}:
	default:
	}
}
