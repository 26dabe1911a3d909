package osworldtest

import (
	"context"
	"io"
	"net"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Port is a loopback port whose cable can be pulled.
type Port struct {
	net.Listener
	mu        sync.Mutex
	open      []net.Conn
	unplugged bool
	refused   int
}

func listen(t testing.TB) *Port {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p := &Port{Listener: listener}
	t.Cleanup(func() {
		_ = listener.Close()
		p.Unplug()
	})
	return p
}

// Address is the host and port.
func (p *Port) Address() string { return p.Addr().String() }

// Dial connects to the port.
func (p *Port) Dial(ctx context.Context) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", p.Address())
}

// Accept implements net.Listener.
func (p *Port) Accept() (net.Conn, error) {
	for {
		conn, err := p.Listener.Accept()
		if err != nil || p.admit(conn) {
			return conn, err
		}
		_ = conn.Close()
	}
}

func (p *Port) admit(conn net.Conn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unplugged {
		p.refused++
	} else {
		p.open = append(p.open, conn)
	}
	return !p.unplugged
}

// Unplug drops every connection, and each new one until Plug.
func (p *Port) Unplug() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.open {
		_ = conn.Close()
	}
	p.open, p.unplugged, p.refused = nil, true, 0
}

// Missed reports whether anyone has tried to connect since Unplug.
func (p *Port) Missed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.refused > 0
}

// Plug lets connections through again.
func (p *Port) Plug() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unplugged = false
}

func (p *Port) relay(dial func() (net.Conn, error)) {
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	for {
		outer, err := p.Accept()
		if err != nil {
			return
		}
		inner, err := dial()
		if err != nil {
			_ = outer.Close()
			continue
		}
		go pass(inner, outer)
		go pass(outer, inner)
	}
}
