package x11

import (
	"context"
	"time"

	"github.com/jezek/xgb/xproto"

	"deskstudio/vmctl"
)

// Paint gives the root window a colour, as 0xRRGGBB.
func (d *Display) Paint(colour uint32) error {
	xproto.ChangeWindowAttributes(d.conn, d.root, xproto.CwBackPixel, []uint32{colour})
	return xproto.ClearAreaChecked(d.conn, false, d.root, 0, 0, 0, 0).Check()
}

// AwaitManager returns when a window manager is handling requests. It announces itself earlier than that, and
// a window mapped in between may never be shown, so this asks it a question about a window that nobody sees.
func (d *Display) AwaitManager(ctx context.Context) error {
	probe, err := xproto.NewWindowId(d.conn)
	if err != nil {
		return err
	}
	xproto.CreateWindow(d.conn, 0, probe, d.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, 0, 0, nil)
	defer xproto.DestroyWindow(d.conn, probe)
	wait := vmctl.Wait{For: "the window manager", Deadline: time.Minute}
	return wait.Until(ctx, func(context.Context) (bool, error) {
		err := d.askManager(probe, "_NET_REQUEST_FRAME_EXTENTS", [5]uint32{})
		time.Sleep(time.Millisecond) // a manager that is ready answers within this, which saves a whole poll
		return len(d.property(probe, "_NET_FRAME_EXTENTS").bytes()) > 0, err
	})
}
