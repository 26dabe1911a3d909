package qemu

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu/cache"
)

var errStopped = fmt.Errorf("%w: it was stopped", vmctl.ErrLost)

// desktop is one running virtual machine.
type desktop struct {
	provider *Provider
	work     *cache.Work
	saved    saved
	machine  *machine

	helperPort, screenPort net.Conn // of a built image
	guest                  vmctl.Guest
	screen                 vmctl.Screen // nil without one

	saving sync.Mutex
	life   context.Context // its cause is why the desktop ended
	end    context.CancelCauseFunc
	done   chan struct{}
	err    error // set before done is closed
}

var _ vmctl.Snapshotter = (*desktop)(nil)

func newDesktop(p *Provider, work *cache.Work) *desktop {
	d := &desktop{provider: p, work: work, done: make(chan struct{})}
	d.life, d.end = context.WithCancelCause(context.Background())
	return d
}

func (d *desktop) lose(why error) { d.end(fmt.Errorf("%w: %w", vmctl.ErrLost, why)) }

// endWith ends the whole desktop when a part of it ends.
func (d *desktop) endWith(part <-chan struct{}, why string) {
	go func() {
		select {
		case <-part:
			// Every part ends with QEMU, and then that is the cause.
			ctx, cancel := context.WithTimeout(d.life, 10*time.Second)
			defer cancel()
			if err := d.machine.do(ctx, "query-status", nil); !errors.Is(err, errEnded) {
				d.lose(errors.New(why))
			}
		case <-d.life.Done():
		}
	}()
}

func (d *desktop) watchMachine() {
	select {
	case <-d.machine.Ended:
		if state := d.machine.Cmd.ProcessState; state.Success() {
			d.lose(errors.New("the virtual machine shut down"))
		} else {
			d.lose(fmt.Errorf("%w (%s)", errEnded, state))
		}
	case fault := <-d.machine.faults:
		d.lose(fault)
	case <-d.life.Done():
	}
}

func (d *desktop) supervise() {
	<-d.life.Done()
	d.err = d.release(context.Cause(d.life))
	close(d.done)
}

// release ends the machine and removes its files. It gives the reason for that, with all that is known about it.
func (d *desktop) release(why error) error {
	d.end(why)
	if d.machine != nil {
		d.machine.stop()
	}
	for _, part := range []any{d.screen, d.guest} {
		if closer, ok := part.(io.Closer); ok {
			_ = closer.Close()
		}
	}
	if d.machine != nil && !errors.Is(why, errStopped) {
		why = d.machine.explain(why)
	}
	if !errors.Is(why, errStopped) && !unusable(why) {
		why = d.provider.cache.Explain(why)
	}
	_ = d.work.Close() // what is left goes with the next start
	return why
}

func (d *desktop) Screen() vmctl.Screen { return d.screen }

func (d *desktop) Guest() vmctl.Guest { return d.guest }

func (d *desktop) Done() <-chan struct{} { return d.done }

func (d *desktop) Err() error {
	select {
	case <-d.done:
		return d.err
	default:
		return nil
	}
}

func (d *desktop) Stop() error {
	d.end(errStopped)
	<-d.done
	return nil
}
