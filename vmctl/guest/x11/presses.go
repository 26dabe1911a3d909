package x11

import (
	"context"
	"time"

	"github.com/jezek/xgb/xproto"

	"deskstudio/vmctl"
)

var managerWait = vmctl.Wait{For: "the window manager to pass on a click", Deadline: 30 * time.Second}

// awaitPresses returns when the window manager has let go of the clicks so far. The pointer freezes at each press
// until the manager has dealt with it. It deals with events in order, so each question that it answers has
// freed one press.
func (d *Display) awaitPresses(ctx context.Context) error {
	const presses, quickLooks = 3, 20
	probe, err := xproto.NewWindowId(d.conn)
	if err != nil {
		return err
	}
	xproto.CreateWindow(d.conn, 0, probe, d.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, 0, 0, nil)
	defer xproto.DestroyWindow(d.conn, probe)
	answered := func(context.Context) (bool, error) {
		for range quickLooks { // an answer takes far less time than one of Until's pauses
			if len(d.property(probe, "_NET_FRAME_EXTENTS").bytes()) > 0 {
				return true, nil
			}
		}
		return false, d.sync()
	}
	for range presses {
		xproto.DeleteProperty(d.conn, probe, d.atom("_NET_FRAME_EXTENTS"))
		if err := d.askManager(probe, "_NET_REQUEST_FRAME_EXTENTS", [5]uint32{}); err != nil {
			return err
		}
		if err := managerWait.Until(ctx, answered); err != nil {
			return err
		}
	}
	return nil
}
