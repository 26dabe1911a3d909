package vnc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"net"

	govnc "github.com/mitchellh/go-vnc"
)

const (
	versionLength = 12
	maxString     = 64 << 10 // a desktop's name, or the reason for a refusal
)

var errRefused = errors.New("the server refused")

// guarded is the connection as go-vnc sees it. go-vnc allocates whatever length the server names, and takes
// any security result but 1 for success, so each such field is checked just before go-vnc reads it.
type guarded struct {
	net.Conn
	wire   *wire
	onInit func(size image.Point) error

	read    int
	last    byte
	checkAt int // how many bytes are read before check runs
	check   func() error
}

func guardHandshake(w *wire, onInit func(size image.Point) error) *guarded {
	g := &guarded{Conn: w.conn, wire: w, onInit: onInit, checkAt: versionLength}
	g.check = g.checkOffer
	return g
}

func (g *guarded) Read(p []byte) (n int, err error) {
	if check := g.check; check != nil && g.read == g.checkAt {
		g.check = nil
		err = check()
	}
	if err == nil {
		n, err = g.wire.in.Read(p)
	}
	if n > 0 {
		g.read, g.last = g.read+n, p[n-1]
	}
	if err != nil {
		g.wire.end(err)
		err = g.wire.failure()
	}
	return n, err
}

func (g *guarded) Write(p []byte) (int, error) {
	if err := g.wire.send(p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Close is all that go-vnc says when its loop stops. Every other cause has ended the wire by then.
func (g *guarded) Close() error {
	g.wire.end(fmt.Errorf("the VNC server sent a message of unknown type %d", g.last))
	return nil
}

func (g *guarded) checkOffer() error {
	count, err := g.wire.in.Peek(1)
	if err != nil || count[0] > 0 {
		return err
	}
	return g.refusal(1)
}

func (g *guarded) checkResult() error {
	result, err := g.wire.in.Peek(4)
	if err != nil {
		return err
	}
	if binary.BigEndian.Uint32(result) != 0 {
		return g.refusal(4)
	}
	g.checkAt, g.check = g.read+4, g.checkInit
	return nil
}

func (g *guarded) checkInit() error {
	init, err := g.wire.in.Peek(24)
	if err != nil {
		return err
	}
	if length := binary.BigEndian.Uint32(init[20:]); length > maxString {
		return fmt.Errorf("the desktop's name has %d bytes; the limit is %d", length, maxString)
	}
	return g.onInit(readPoint(init))
}

// refusal reads the reason that follows the next few bytes.
func (g *guarded) refusal(skip int) error {
	if head, err := next(g.wire.in, skip+4); err == nil {
		if length := binary.BigEndian.Uint32(head[skip:]); length <= maxString {
			if reason, err := next(g.wire.in, int(length)); err == nil {
				return fmt.Errorf("%w: %q", errRefused, reason)
			}
		}
	}
	return fmt.Errorf("%w, and gave no reason", errRefused)
}

func (g *guarded) auths(password string) []govnc.ClientAuth {
	return []govnc.ClientAuth{
		checkedAuth{new(govnc.ClientAuthNone), g},
		checkedAuth{&govnc.PasswordAuth{Password: password}, g},
	}
}

type checkedAuth struct {
	govnc.ClientAuth
	guard *guarded
}

func (a checkedAuth) Handshake(conn net.Conn) error {
	if err := a.ClientAuth.Handshake(conn); err != nil {
		return err
	}
	return a.guard.checkResult()
}
