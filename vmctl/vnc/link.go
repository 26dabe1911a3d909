package vnc

import (
	"context"
	"errors"
	"fmt"
	"image"
	"net"
	"sync"
	"time"

	"deskstudio/vmctl"
)

const (
	// pulse is how often an idle link makes a round trip, which is what finds a connection that died in silence.
	pulse       = 2 * time.Second
	firstRedial = 50 * time.Millisecond
	lastRedial  = 2 * time.Second
)

// LinkOptions says how a Link reaches its server, and what it does about a drop.
type LinkOptions struct {
	Options
	Dial     func(context.Context) (net.Conn, error)
	Patience time.Duration // how long a drop may last
	// OnChange, if set, is told of each drop and each recovery.
	OnChange func(vmctl.LinkStatus)
}

// Link is a vmctl.Screen that connects again when its connection drops. Meanwhile it shows the last picture, and input waits.
type Link struct {
	opts    LinkOptions
	picture *picture
	life    context.Context
	end     context.CancelCauseFunc
	confirm chan struct{} // asks for a round trip
	input   inputLog

	mu       sync.Mutex
	client   *Client
	replaced chan struct{} // closed when client is
	listener func(string)
	offer    *string // made for the clipboard while there was no connection
}

var (
	_ vmctl.Screen          = (*Link)(nil)
	_ vmctl.PressMemory     = (*Link)(nil)
	_ vmctl.ClipboardMemory = (*Link)(nil)
)

// Open tries to connect until the server refuses or the context ends. The context does not bound the link's life.
func Open(ctx context.Context, opts LinkOptions) (*Link, error) {
	if opts.OnChange == nil {
		opts.OnChange = func(vmctl.LinkStatus) {}
	}
	l := &Link{opts: opts, picture: newPicture(), confirm: make(chan struct{}, 1), replaced: make(chan struct{})}
	var err error
	if l.client, err = l.dial(ctx); err != nil {
		return nil, err
	}
	l.life, l.end = context.WithCancelCause(context.Background())
	go l.keep(l.client)
	return l, nil
}

func (l *Link) dial(ctx context.Context) (*Client, error) {
	last := errors.New("no answer")
	for pause := firstRedial; ctx.Err() == nil; pause = min(2*pause, lastRedial) {
		c, again, err := l.dialOnce(ctx)
		if ctx.Err() == nil {
			last = err
		}
		if err == nil || !again && ctx.Err() == nil {
			return c, err
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
	return nil, fmt.Errorf("%w (%s)", context.Cause(ctx), last) //nolint:errorlint // only the deadline's cause is to be matched
}

func (l *Link) dialOnce(ctx context.Context) (c *Client, again bool, err error) {
	conn, err := l.opts.Dial(ctx)
	if err != nil {
		return nil, true, vmctl.WithoutAddress(err)
	}
	c = newClient(conn)
	c.picture = l.picture
	err = c.connect(ctx, l.opts.Options)
	_, slow := errors.AsType[*vmctl.TimeoutError](err)
	return c, slow || errors.Is(err, vmctl.ErrLost) && !errors.Is(err, errRefused), err
}

// keep tends one connection after another.
func (l *Link) keep(c *Client) {
	var status vmctl.LinkStatus
	for l.tend(c); l.life.Err() == nil; l.tend(c) {
		if l.input.drop() {
			status.Doubts++
		}
		status.Down = true
		l.opts.OnChange(status)

		ctx, cancel := context.WithTimeoutCause(l.life, l.opts.Patience, fmt.Errorf("its screen has been out of reach for %s", l.opts.Patience))
		fresh, err := l.dial(ctx)
		cancel()
		if err != nil {
			l.end(fmt.Errorf("%w: %w", vmctl.ErrLost, err))
			return
		}
		c, status.Down = fresh, false
		l.adopt(c)
		l.opts.OnChange(status)
	}
}

// tend returns when the connection or the link has ended.
func (l *Link) tend(c *Client) {
	defer c.Close()
	for {
		select {
		case <-l.life.Done():
			return
		case <-c.Done():
			return
		case <-l.confirm:
		case <-time.After(pulse):
		}
		_ = l.flush(l.life, c) // a failure ends the connection
	}
}

// adopt gives a new connection what the old one knew. If that fails, the connection has ended and is replaced in turn.
func (l *Link) adopt(c *Client) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c.OnClipboard(l.listener)
	if l.offer != nil {
		_ = c.SetClipboard(*l.offer)
	}
	l.input.Lock()
	if l.input.moved {
		_ = c.Pointer(l.input.at, 0)
	}
	l.input.Unlock()
	close(l.replaced)
	l.client, l.replaced, l.offer = c, make(chan struct{}), nil
}

func (l *Link) current() (*Client, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.client, l.replaced
}

// with does something on a connection that is up, and again on the next if that one ends under it.
func (l *Link) with(ctx context.Context, do func(*Client) error) error {
	for {
		c, replaced := l.current()
		if c.Err() == nil {
			if err := do(c); !errors.Is(err, vmctl.ErrLost) {
				return err
			}
		}
		select {
		case <-replaced:
		case <-ctx.Done():
			return ctx.Err()
		case <-l.life.Done():
			return l.Err()
		}
	}
}

// Size implements vmctl.Display.
func (l *Link) Size() image.Point {
	c, _ := l.current()
	return c.Size()
}

// Frame implements vmctl.Display.
func (l *Link) Frame(dst *image.RGBA) (*image.RGBA, uint64) {
	c, _ := l.current()
	return c.Frame(dst)
}

// Changed implements vmctl.Display. Its numbers carry on through a drop.
func (l *Link) Changed(ctx context.Context, since uint64) (version uint64, area image.Rectangle, err error) {
	version = since
	err = l.with(ctx, func(c *Client) (err error) {
		version, area, err = c.Changed(ctx, since)
		return err
	})
	return version, area, err
}

// Done is closed when the link has been closed, or a drop has lasted too long.
func (l *Link) Done() <-chan struct{} { return l.life.Done() }

// Err says why Done was closed, and wraps vmctl.ErrLost.
func (l *Link) Err() error { return context.Cause(l.life) }

// Close ends the link. It may be called more than once.
func (l *Link) Close() error {
	l.end(fmt.Errorf("%w: the VNC connection was closed", vmctl.ErrLost))
	c, _ := l.current()
	return c.Close()
}
