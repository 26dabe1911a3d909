// Package guest is both ends of access to the inside of a desktop: Main, the helper that runs there, and
// Client, the vmctl.Guest that talks to it over any one byte stream. It may import model and vmctl.
package guest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hashicorp/yamux"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
)

// A helper that is stopped, not dead, keeps its stream open. It is lost once it has been silent this long.
const (
	heartbeat  = 5 * time.Second
	maxSilence = 30 * time.Second
)

// Client is a vmctl.Guest. It trusts nothing that the helper says.
type Client struct {
	session  *yamux.Session
	patience time.Duration // a factor, from the context of Connect
}

var _ vmctl.Guest = (*Client)(nil)

// Connect waits for the helper at the other end of the stream to be ready. The client owns the stream, even on failure.
func Connect(ctx context.Context, stream io.ReadWriteCloser) (*Client, error) {
	config := wire.Multiplexing()
	config.EnableKeepAlive, config.KeepAliveInterval, config.ConnectionWriteTimeout = true, heartbeat, vmctl.Stretch(ctx, maxSilence)
	session, err := yamux.Client(stream, config)
	if err != nil {
		return nil, errors.Join(err, stream.Close())
	}
	c := &Client{session: session, patience: vmctl.Stretch(ctx, 1)}
	hello, err := c.call(ctx, wire.Request{Op: wire.Hello})
	if err == nil && hello.Version != wire.Version {
		err = fmt.Errorf("the guest helper speaks version %d, not %d: it comes from another build of the studio",
			hello.Version, wire.Version)
	}
	if err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// Done is closed when the helper has gone, or the client is closed.
func (c *Client) Done() <-chan struct{} { return c.session.CloseChan() }

// Close ends the connection. Calls in progress fail with vmctl.ErrLost.
func (c *Client) Close() error { return c.session.Close() }

func (c *Client) call(ctx context.Context, request wire.Request) (wire.Response, error) {
	return c.transfer(ctx, request, nil, io.Discard)
}

// transfer makes one call, sending the body from in, which may be nil, and copying the answer's body to out.
func (c *Client) transfer(ctx context.Context, request wire.Request, in io.Reader, out io.Writer) (wire.Response, error) {
	if ctx.Err() != nil {
		return wire.Response{}, context.Cause(ctx)
	}
	stream, err := c.session.OpenStream()
	if err != nil {
		return wire.Response{}, lost(err)
	}
	defer stream.Close()
	defer context.AfterFunc(ctx, func() { _ = stream.SetDeadline(time.Now()) })()

	watched := &watchedStream{stream: stream}
	response, err := exchange(watched, request, in, out)
	switch {
	case err == nil && response.Fault != nil:
		return wire.Response{}, response.Fault
	case err == nil:
		return response, nil
	case ctx.Err() != nil:
		return wire.Response{}, context.Cause(ctx)
	case watched.broken:
		return wire.Response{}, lost(err)
	default:
		return wire.Response{}, err
	}
}

func exchange(stream io.ReadWriter, request wire.Request, in io.Reader, out io.Writer) (response wire.Response, err error) {
	if err := wire.WriteMessage(stream, request); err != nil {
		return response, err
	}
	body := wire.BodyWriter{To: stream}
	if in != nil {
		if _, err := io.Copy(body, in); err != nil {
			return response, err
		}
	}
	if err := body.End(); err != nil {
		return response, err
	}
	answer := &wire.BodyReader{From: stream}
	if _, err := io.Copy(out, io.LimitReader(answer, model.MaxFileSize)); err != nil {
		return response, err
	}
	if extra, _ := answer.Read(make([]byte, 1)); extra > 0 {
		return response, fmt.Errorf("%s %w", request.Path, model.ErrTooLarge)
	}
	return response, wire.ReadMessage(stream, &response)
}

func lost(cause error) error {
	return fmt.Errorf("%w: its helper no longer answers (%w)", vmctl.ErrLost, cause)
}

// watchedStream tells a failure of the connection from one of the caller's own reader or writer.
type watchedStream struct {
	stream io.ReadWriter
	broken bool
}

func (w *watchedStream) Read(p []byte) (int, error) {
	n, err := w.stream.Read(p)
	w.broken = w.broken || err != nil
	return n, err
}

func (w *watchedStream) Write(p []byte) (int, error) {
	n, err := w.stream.Write(p)
	w.broken = w.broken || err != nil
	return n, err
}
