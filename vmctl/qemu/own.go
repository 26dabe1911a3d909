package qemu

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"time"

	"deskstudio/vmctl"
	"deskstudio/vmctl/osworld"
	"deskstudio/vmctl/vnc"
)

var forwarding = regexp.MustCompile(`HOST_FORWARD\]\s+\d+\s+127\.0\.0\.1\s+(\d+)`)

// connectOwn reaches the user's own image: its guest server through the forwarded port, and QEMU's picture of it.
func (d *desktop) connectOwn(ctx context.Context, spec vmctl.Spec) error {
	var table string
	if err := d.machine.ask(ctx, "human-monitor-command", object{"command-line": "info usernet"}, &table, nil); err != nil {
		return err
	}
	port := forwarding.FindStringSubmatch(table)
	if port == nil {
		return fmt.Errorf("QEMU did not say which port leads to the guest: %q", table)
	}
	spec.Progress("waiting for the guest's server")
	server, err := osworld.Connect(ctx, func(ctx context.Context) (net.Conn, error) {
		if d.life.Err() != nil { // the port may be another program's by now
			return nil, context.Cause(d.life)
		}
		return new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+port[1])
	}, osworld.Options{Helper: d.provider.opts.Helper})
	if err != nil {
		return err
	}
	d.endWith(server.Done(), "its guest server no longer answers")
	if d.guest = server; spec.FilesOnly {
		return nil
	}
	spec.Progress("connecting to the screen")
	return d.connectDisplay(ctx)
}

// warmOwn lets the desktop finish starting, which may be well after its server has.
func (d *desktop) warmOwn(ctx context.Context) error {
	if d.screen == nil {
		return nil
	}
	// This puts the helper into a Linux guest. One that cannot have it still serves files and commands.
	if _, err := d.guest.Windows(ctx); errors.Is(err, vmctl.ErrLost) {
		return err
	}
	return vmctl.Settle(ctx, d.screen, 2*time.Second, 30*time.Second)
}

func (d *desktop) connectDisplay(ctx context.Context) error {
	ours, theirs, err := connect()
	if err != nil {
		return err
	}
	err = d.machine.doWith(ctx, theirs, "add_client", object{"protocol": "vnc", "fdname": passed})
	if err := errors.Join(err, theirs.Close()); err != nil {
		return errors.Join(err, ours.Close())
	}
	screen, err := vnc.Connect(ctx, ours, vnc.Options{})
	if err != nil {
		return err
	}
	d.screen = &display{Client: screen}
	d.endWith(screen.Done(), "its screen has gone")
	return nil
}
