package x11

import (
	"image"
	"slices"

	"github.com/jezek/xgb/xproto"

	"deskstudio/model"
)

// WindowAt is the window that a click at the point would reach; it is zero over the background or a title bar.
// A popup is a menu or list that the window manager does not know of.
func (d *Display) WindowAt(at image.Point) (window model.Window, popup bool) {
	top := d.childAt(d.root, at)
	managed := d.managed()
	for id, depth := top, 0; id != 0 && depth < maxNesting; id, depth = d.childAt(id, at), depth+1 {
		if slices.Contains(managed, uint32(id)) {
			window, _ = d.describe(id)
			window.Active = id == d.active()
			return window, false
		}
	}
	if window, _ = d.describe(top); window.PID == 0 {
		return model.Window{}, false
	}
	return window, true
}

func (d *Display) childAt(parent xproto.Window, at image.Point) xproto.Window {
	reply, _ := xproto.TranslateCoordinates(d.conn, d.root, parent, int16(at.X), int16(at.Y)).Reply()
	if reply == nil {
		return 0
	}
	return reply.Child
}

// FocusedWindow is the window that has the keyboard, or zero.
func (d *Display) FocusedWindow() model.Window {
	window, ok := d.describe(d.focusedWindow())
	window.Active = ok
	return window
}
