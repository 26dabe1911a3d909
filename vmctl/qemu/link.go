package qemu

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"time"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest"
	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/vnc"
)

// wake has the guest of a built image connect its ports afresh, and returns when it has.
func (d *desktop) wake(ctx context.Context, clock time.Time) (err error) {
	conns, mark := d.machine.conns, rand.Text()
	if err := wire.WriteMessage(conns[portID(wire.ControlPort)], wire.Wake{Mark: mark, Clock: clock}); err != nil {
		return err
	}
	if d.helperPort, err = skipTo(ctx, conns[portID(wire.HelperPort)], mark); err != nil {
		return err
	}
	d.screenPort, err = skipTo(ctx, conns[portID(wire.ScreenPort)], mark)
	return err
}

// skipTo drops what was on its way to an earlier studio when the snapshot was taken.
func skipTo(ctx context.Context, conn net.Conn, mark string) (net.Conn, error) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	in := bufio.NewReader(conn)
	for {
		next, err := in.Peek(len(mark))
		if err != nil {
			return nil, errEnded
		}
		if bytes.Equal(next, []byte(mark)) {
			_, err = in.Discard(len(mark))
			return bufferedConn{conn, in}, err
		}
		_, _ = in.Discard(1) // it has just been seen
	}
}

type bufferedConn struct {
	net.Conn
	in *bufio.Reader
}

func (c bufferedConn) Read(p []byte) (int, error) { return c.in.Read(p) }

func (d *desktop) connectHelper(ctx context.Context, spec vmctl.Spec) error {
	helper, err := guest.Connect(ctx, d.helperPort)
	if err != nil {
		return err
	}
	d.guest = helper
	d.endWith(helper.Done(), "its helper no longer answers")
	if spec.FilesOnly {
		d.guest = anywhere{helper}
		return nil
	}
	screen, err := vnc.Connect(ctx, d.screenPort, vnc.Options{})
	if err != nil {
		return err
	}
	d.screen = screen
	d.endWith(screen.Done(), "its screen has gone")
	return nil
}

// warmUp lets the services finish starting, and the accessibility bus start, so that no clone has that left to do.
func (d *desktop) warmUp(ctx context.Context) error {
	if _, err := d.guest.Run(ctx, vmctl.Command{Line: "systemctl is-system-running --wait; fc-match sans"}); err != nil {
		return fmt.Errorf("waiting for the system's services: %w", err)
	}
	return desktopWait.Until(ctx, func(ctx context.Context) (bool, error) {
		_, err := d.guest.Focused(ctx) // on a busy host its first answers may come too late
		return err == nil, nil
	})
}
