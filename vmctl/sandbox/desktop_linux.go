package sandbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest"
	"deskstudio/vmctl/internal/child"
	"deskstudio/vmctl/vnc"
)

var (
	startWait  = vmctl.Wait{For: "the sandbox to start", Deadline: time.Minute, Hint: "`studio doctor` says what this machine lacks"}
	errStopped = fmt.Errorf("%w: it was stopped", vmctl.ErrLost)
)

type desktop struct {
	box     *box
	network *child.Process // nil without one
	guest   *guest.Client
	screen  *vnc.Client // nil without one

	stop chan struct{}
	done chan struct{}
	err  error // set before done is closed
}

// Start gives a fresh sandbox that is ready for input.
func (p *Provider) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	spec, err := spec.Complete()
	if err != nil {
		return nil, err
	}
	if spec.From != (vmctl.SnapshotID{}) {
		return nil, vmctl.ErrNoSnapshot
	}
	if err := checkPrograms(spec); err != nil {
		return nil, err
	}
	spec.Progress("starting the sandbox")
	helper, err := p.helper()
	if err != nil {
		return nil, err
	}
	box, err := startBox(helper, spec)
	if err != nil {
		return nil, err
	}
	d := &desktop{box: box, stop: make(chan struct{}, 1), done: make(chan struct{})}
	ctx, cancel := context.WithTimeoutCause(ctx, startWait.Deadline, &vmctl.TimeoutError{Wait: startWait})
	defer cancel()
	if err := d.connect(ctx, spec); err != nil {
		d.release()
		switch log := box.Log.String(); {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case errors.Is(err, vmctl.ErrLost) && log != "":
			return nil, refused(log)
		}
		return nil, err
	}
	go d.supervise()
	return d, nil
}

func (d *desktop) connect(ctx context.Context, spec vmctl.Spec) (err error) {
	if d.guest, err = guest.Connect(ctx, d.box.helper); err != nil {
		return err
	}
	if spec.Network {
		spec.Progress("connecting the network")
		if d.network, err = startNetwork(ctx, d.box.init.Pid); err != nil {
			return err
		}
	}
	if !spec.FilesOnly {
		spec.Progress("connecting to the screen")
		d.screen, err = vnc.Connect(ctx, d.box.viewer, vnc.Options{})
	}
	return err
}

// supervise ends the whole desktop when any part of it ends.
func (d *desktop) supervise() {
	var screenDone, networkDone <-chan struct{}
	if d.screen != nil {
		screenDone = d.screen.Done()
	}
	if d.network != nil {
		networkDone = d.network.Ended
	}
	select {
	case <-d.stop:
		d.err = errStopped
	case <-d.box.Ended:
		d.err = fmt.Errorf("%w: its helper ended", vmctl.ErrLost)
	case <-d.guest.Done():
		d.err = fmt.Errorf("%w: its helper no longer answers", vmctl.ErrLost)
	case <-screenDone:
		d.err = fmt.Errorf("%w: its screen has gone", vmctl.ErrLost)
	case <-networkDone:
		d.err = fmt.Errorf("%w: its network ended", vmctl.ErrLost)
	}
	d.release()
	if log := d.box.Log.String(); log != "" && !errors.Is(d.err, errStopped) {
		d.err = fmt.Errorf("%w: %s", d.err, log)
	}
	close(d.done)
}

func (d *desktop) release() {
	d.box.stop()
	if d.screen != nil {
		_ = d.screen.Close()
	}
	if d.guest != nil {
		_ = d.guest.Close()
	}
	if d.network != nil {
		d.network.Kill()
	}
}

func (d *desktop) Screen() vmctl.Screen {
	if d.screen == nil {
		return nil
	}
	return d.screen
}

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
	select {
	case d.stop <- struct{}{}:
	default:
	}
	<-d.done
	return nil
}
