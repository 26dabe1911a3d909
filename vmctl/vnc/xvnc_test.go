//go:build linux

package vnc

import (
	"bufio"
	"image"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/require"
)

// xvnc is a real TigerVNC server, with an X client that plays the guest's programs.
type xvnc struct {
	t       *testing.T
	process *os.Process
	socket  string
	x       *xgb.Conn
	root    xproto.Window
}

func startXvnc(t *testing.T, args ...string) *xvnc {
	t.Helper()
	if _, err := exec.LookPath("Xtigervnc"); err != nil {
		t.Skip("Xtigervnc is not installed")
	}
	s := &xvnc{t: t, socket: filepath.Join(t.TempDir(), "s")}
	server := exec.Command("Xtigervnc", append([]string{
		"-displayfd", "1", "-geometry", "640x480", "-depth", "24", "-nolisten", "tcp", "-noreset",
		"-rfbport", "-1", "-rfbunixpath", s.socket, "-SecurityTypes", "None",
	}, args...)...)
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	s.process = server.Process
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	display, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	xgb.Logger.SetOutput(io.Discard)
	s.x, err = xgb.NewConnDisplay(":" + strings.TrimSpace(display))
	require.NoError(t, err)
	s.root = xproto.Setup(s.x).DefaultScreen(s.x).Root
	return s
}

func (s *xvnc) dial(opts Options) (*Client, error) {
	conn, err := net.Dial("unix", s.socket)
	require.NoError(s.t, err)
	return Connect(s.t.Context(), conn, opts)
}

func (s *xvnc) connect() *Client {
	c, err := s.dial(Options{})
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

// window shows a plain window that reports its input.
func (s *xvnc) window(area image.Rectangle, rgb uint32) xproto.Window {
	id, err := xproto.NewWindowId(s.x)
	require.NoError(s.t, err)
	const events = xproto.EventMaskKeyPress | xproto.EventMaskButtonPress
	xproto.CreateWindow(s.x, 0, id, s.root, int16(area.Min.X), int16(area.Min.Y), uint16(area.Dx()), uint16(area.Dy()),
		0, xproto.WindowClassInputOutput, 0, xproto.CwBackPixel|xproto.CwEventMask, []uint32{rgb, events})
	require.NoError(s.t, xproto.MapWindowChecked(s.x, id).Check())
	return id
}

func (s *xvnc) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(s.x, false, uint16(len(name)), name).Reply()
	require.NoError(s.t, err)
	return reply.Atom
}

// nextEvent skips to the next X event of one type.
func nextEvent[E xgb.Event](s *xvnc) E {
	var found E
	eventually(s.t, "an X event", func() bool {
		for {
			event, _ := s.x.PollForEvent()
			if e, ok := event.(E); ok || event == nil {
				found = e
				return ok
			}
		}
	})
	return found
}
