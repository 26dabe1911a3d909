// Package vnc is the VNC client through which every desktop is seen and driven. mitchellh/go-vnc does the
// handshake, the authentication and the message loop; the messages themselves are read and written here.
// The server is untrusted. It may import vmctl.
package vnc

import (
	"context"
	"errors"
	"fmt"
	"image"
	"net"
	"sync"
	"sync/atomic"
	"time"

	govnc "github.com/mitchellh/go-vnc"

	"deskstudio/vmctl"
)

const connectDeadline = 30 * time.Second

// Options are what a server may ask for.
type Options struct {
	Password string
	// Compress asks for ZRLE, which pays wherever the server is not on this machine.
	Compress bool
}

// Client is one connection to a VNC server. Once it has ended, its errors wrap vmctl.ErrLost.
type Client struct {
	wire      *wire
	picture   *picture
	pointer   pointer
	flusher   flusher
	clipboard clipboard
	shown     chan struct{} // closed at the first picture

	// Only the message loop uses these.
	canvas   canvas
	decoders map[int32]decoder
	show     sync.Once

	hasFence atomic.Bool
}

var (
	_ vmctl.Screen      = (*Client)(nil)
	_ vmctl.PressMemory = (*Client)(nil)
)

// Connect takes over the connection, and returns when the first picture has come.
// The context bounds that wait, not the client's life.
func Connect(ctx context.Context, conn net.Conn, opts Options) (*Client, error) {
	c := newClient(conn)
	if err := c.connect(ctx, opts); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Client) connect(ctx context.Context, opts Options) error {
	ctx, cancel := context.WithTimeoutCause(ctx, vmctl.Stretch(ctx, connectDeadline), &vmctl.TimeoutError{Wait: vmctl.Wait{
		For: "the VNC server's first picture", Deadline: connectDeadline, Hint: "is it a VNC server, and running?",
	}})
	defer cancel()
	stop := context.AfterFunc(ctx, func() { c.wire.end(context.Cause(ctx)) })
	err := c.start(ctx, opts)
	if !stop() {
		err = context.Cause(ctx)
	}
	if err != nil {
		c.wire.end(err)
		return fmt.Errorf("connecting to the VNC server: %w", err)
	}
	return nil
}

func newClient(conn net.Conn) *Client {
	return &Client{wire: newWire(conn), picture: newPicture(), decoders: newDecoders(), flusher: newFlusher(), shown: make(chan struct{})}
}

func (c *Client) start(ctx context.Context, opts Options) error {
	var size image.Point
	guard := guardHandshake(c.wire, func(announced image.Point) error {
		size = announced
		return c.canvas.resize(size)
	})
	_, err := govnc.Client(guard, &govnc.ClientConfig{Auth: guard.auths(opts.Password), ServerMessages: c.messages()})
	if err != nil {
		return err
	}
	// Xvnc paints the pointer into the picture of any client that did not put it where it is.
	// The centre is where a fresh X server has it.
	for _, message := range [][]byte{
		setPixelFormat(), setEncodings(opts.Compress), pointerEvent(size.Div(2), 0), updateRequest(image.Rectangle{Max: size}, false),
	} {
		if err := c.wire.send(message); err != nil {
			return err
		}
	}
	return c.await(ctx, c.shown)
}

// Done is closed when the connection has ended.
func (c *Client) Done() <-chan struct{} { return c.wire.done }

// Err says why Done was closed, and is nil until then.
func (c *Client) Err() error { return c.wire.failure() }

// Close ends the connection. It may be called more than once.
func (c *Client) Close() error {
	c.wire.end(errors.New("the VNC connection was closed"))
	return nil
}
