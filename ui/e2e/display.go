//go:build linux

package e2e

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/require"
)

// ScreenSize is the smallest screen that the window is made for.
var ScreenSize = image.Pt(1280, 800)

// display is an Xvfb that ends with the test.
type display struct {
	name string
	conn *xgb.Conn
}

func startDisplay(t testing.TB) *display {
	t.Helper()
	number, tell, err := os.Pipe()
	require.NoError(t, err)
	defer number.Close()
	screen := fmt.Sprintf("%dx%dx24", ScreenSize.X, ScreenSize.Y)
	server := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", screen, "-dpi", "96", "-nolisten", "tcp", "-noreset")
	server.ExtraFiles = []*os.File{tell}
	spawn(t, server)
	require.NoError(t, tell.Close())
	line, err := bufio.NewReader(number).ReadString('\n')
	require.NoError(t, err, "Xvfb ended before it had a display")

	xgb.Logger.SetOutput(io.Discard) // it remarks on having no authority file, and on the server's end
	d := &display{name: ":" + strings.TrimSpace(line)}
	d.conn, err = xgb.NewConnDisplay(d.name)
	require.NoError(t, err)
	t.Cleanup(d.conn.Close)
	return d
}

// spawn starts a program that ends with the test, even one that is killed. The channel is closed when it has ended.
func spawn(t testing.TB, command *exec.Cmd) <-chan struct{} {
	t.Helper()
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	require.NoError(t, command.Start(), "`make test` installs what the window's tests need")
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = command.Wait()
	}()
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		<-ended
	})
	return ended
}

func (d *display) capture() (*image.RGBA, error) {
	root := xproto.Drawable(xproto.Setup(d.conn).DefaultScreen(d.conn).Root)
	reply, err := xproto.GetImage(d.conn, xproto.ImageFormatZPixmap, root, 0, 0,
		uint16(ScreenSize.X), uint16(ScreenSize.Y), ^uint32(0)).Reply()
	if err != nil {
		return nil, err
	}
	pix := reply.Data
	for i := 0; i < len(pix); i += 4 {
		pix[i], pix[i+2], pix[i+3] = pix[i+2], pix[i], 0xff
	}
	return &image.RGBA{Pix: pix, Stride: 4 * ScreenSize.X, Rect: image.Rectangle{Max: ScreenSize}}, nil
}

func (d *display) xdotool(args ...string) (string, error) {
	command := exec.Command("xdotool", args...)
	command.Env = append(os.Environ(), "DISPLAY="+d.name, "LC_ALL=C.UTF-8")
	out, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("xdotool %s: %w: %s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out)), nil
}
