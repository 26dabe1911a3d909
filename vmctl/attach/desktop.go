package attach

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"sync/atomic"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/osworld"
	"deskstudio/vmctl/vnc"
)

// How long each of the two servers is waited for.
const (
	testDeadline  = 15 * time.Second
	reachDeadline = 30 * time.Second
	bootDeadline  = 5 * time.Minute // after a reset
)

type desktop struct {
	guest  *osworld.Guest
	screen *vnc.Link // nil without one
	scored bool
	onLink atomic.Pointer[func(vmctl.LinkStatus)]

	life context.Context
	end  context.CancelCauseFunc
	done chan struct{} // closed once the desktop is free for another
}

var _ vmctl.Linked = (*desktop)(nil)

// within runs one named stage of a start.
func within[T any](ctx context.Context, spec vmctl.Spec, wait vmctl.Wait, work func(context.Context) (T, error)) (T, error) {
	spec.Progress("waiting for " + wait.For)
	ctx, cancel := context.WithTimeoutCause(ctx, wait.Deadline, &vmctl.TimeoutError{Wait: wait})
	defer cancel()
	return work(ctx)
}

func (p *Provider) connect(ctx context.Context, spec vmctl.Spec, deadline time.Duration) (_ *desktop, err error) {
	d := &desktop{scored: !p.author, done: make(chan struct{})}
	d.life, d.end = context.WithCancelCause(context.Background())
	d.guest, err = within(ctx, spec, vmctl.Wait{For: "the guest server", Deadline: deadline,
		Hint: "check its address, and that the machine is on and logged in"},
		func(ctx context.Context) (*osworld.Guest, error) {
			return osworld.Connect(ctx, dialer(p.server), osworld.Options{Helper: p.opts.Helper, Patience: p.opts.Patience})
		})
	if err == nil && !spec.FilesOnly {
		d.screen, err = within(ctx, spec, vmctl.Wait{For: "the VNC server", Deadline: deadline,
			Hint: "check its address, and that it takes connections from this machine"},
			func(ctx context.Context) (*vnc.Link, error) {
				return vnc.Open(ctx, vnc.LinkOptions{Dial: dialer(p.vnc), Patience: p.opts.Patience, OnChange: d.linkChanged,
					Options: vnc.Options{Password: p.opts.Password, Compress: p.opts.Compress || !onLoopback(p.vnc)}})
			})
	}
	if err != nil {
		d.disconnect()
		return nil, err
	}
	return d, nil
}

// fitScreen insists on the task's size: at any other, recorded clicks and an agent's would land elsewhere.
func (d *desktop) fitScreen(ctx context.Context, size model.Size) error {
	size = cmp.Or(size, model.DefaultScreen)
	fits := func(context.Context) (bool, error) { return d.screen.Size() == image.Pt(size.Width, size.Height), nil }
	if ok, _ := fits(ctx); ok {
		return nil
	}
	resized, err := d.guest.Run(ctx, vmctl.Command{Line: "xrandr -s $1", Args: []string{fmt.Sprintf("%dx%d", size.Width, size.Height)}})
	if err == nil && resized.Code == 0 && (vmctl.Wait{For: "the new size", Deadline: reachDeadline}).Until(ctx, fits) == nil {
		return nil
	}
	has := d.screen.Size()
	return cmp.Or(err, context.Cause(ctx), fmt.Errorf("the task needs a screen of %dx%d, and the attached desktop's is %dx%d; "+
		"change its resolution, or the task's `screen`", size.Width, size.Height, has.X, has.Y))
}

// linkChanged ends an episode whose input may have been lost, since the agent would be judged for that.
func (d *desktop) linkChanged(status vmctl.LinkStatus) {
	if d.scored && status.Doubts > 0 {
		d.end(fmt.Errorf("%w: the connection dropped while input was on its way", vmctl.ErrLost))
	}
	if listener := d.onLink.Load(); listener != nil {
		(*listener)(status)
	}
}

func (d *desktop) OnLink(listener func(vmctl.LinkStatus)) { d.onLink.Store(&listener) }

func (d *desktop) supervise(release func()) {
	var screenDone <-chan struct{}
	if d.screen != nil {
		screenDone = d.screen.Done()
	}
	select {
	case <-d.life.Done():
	case <-d.guest.Done():
		d.end(d.guest.Err())
	case <-screenDone:
		d.end(d.screen.Err())
	}
	d.disconnect()
	release()
	close(d.done)
}

func (d *desktop) disconnect() {
	d.end(fmt.Errorf("%w: it was stopped", vmctl.ErrLost))
	if d.screen != nil {
		_ = d.screen.Close()
	}
	if d.guest != nil {
		_ = d.guest.Close()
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

func (d *desktop) Err() error { return context.Cause(d.life) }

// Stop lets go of the machine, and leaves it running.
func (d *desktop) Stop() error {
	d.disconnect()
	<-d.done
	return nil
}
