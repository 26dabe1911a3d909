package x11

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jezek/xgb/xproto"
	"golang.org/x/text/encoding/charmap"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// fromPager marks a request as the user's own wish, which a window manager does not second-guess.
const fromPager = 2

// maxNesting bounds walks along links between windows, which a program can make circular.
const maxNesting = 32

// Windows lists the managed windows from bottom to top. Rect is the window's content, without its frame.
func (d *Display) Windows() ([]model.Window, error) {
	active := d.active()
	var windows []model.Window
	for _, id := range d.managed() {
		if window, ok := d.describe(xproto.Window(id)); ok {
			window.Active = xproto.Window(id) == active
			windows = append(windows, window)
		}
	}
	return windows, d.sync()
}

func (d *Display) managed() []uint32 { return d.property(d.root, "_NET_CLIENT_LIST_STACKING").words() }

func (d *Display) active() xproto.Window {
	return xproto.Window(d.property(d.root, "_NET_ACTIVE_WINDOW").word())
}

// describe reports false for a window that has just gone.
func (d *Display) describe(id xproto.Window) (model.Window, bool) {
	title, oldTitle := d.property(id, "_NET_WM_NAME"), d.property(id, "WM_NAME")
	class, pid := d.property(id, "WM_CLASS"), d.property(id, "_NET_WM_PID")
	kinds, owner := d.property(id, "_NET_WM_WINDOW_TYPE"), d.property(id, "WM_TRANSIENT_FOR")
	origin := xproto.TranslateCoordinates(d.conn, id, d.root, 0, 0)
	size, _ := xproto.GetGeometry(d.conn, xproto.Drawable(id)).Reply()
	at, _ := origin.Reply()
	if size == nil || at == nil {
		return model.Window{}, false
	}
	name := title.bytes()
	if len(name) == 0 {
		if name = oldTitle.bytes(); !utf8.Valid(name) {
			name, _ = charmap.ISO8859_1.NewDecoder().Bytes(name)
		}
	}
	_, className, _ := strings.Cut(string(class.bytes()), "\x00")
	return model.Window{
		ID:     uint64(id),
		Title:  string(name),
		Class:  strings.TrimRight(className, "\x00"),
		PID:    int(pid.word()),
		Rect:   model.Rect{X: int(at.DstX), Y: int(at.DstY), Width: int(size.Width), Height: int(size.Height)},
		Dialog: owner.word() != 0 || slices.Contains(kinds.words(), uint32(d.atom("_NET_WM_WINDOW_TYPE_DIALOG"))),
	}, true
}

func (d *Display) find(id uint64) (xproto.Window, error) {
	if id != uint64(uint32(id)) || !slices.Contains(d.managed(), uint32(id)) {
		return 0, fmt.Errorf("window %d %w", id, model.ErrAbsent)
	}
	return xproto.Window(id), nil
}

// Focus raises the window, and returns when it, or a dialog that blocks it, has the keyboard.
func (d *Display) Focus(ctx context.Context, id uint64) error {
	wait := vmctl.Wait{For: "the window to take the keyboard", Deadline: 20 * time.Second, Hint: "a menu or dialog may be holding it"}
	asked := false
	return wait.Until(ctx, func(context.Context) (bool, error) {
		window, err := d.find(id)
		if err != nil {
			return false, err
		}
		if focused := d.focusedWindow(); asked && focused == d.active() && d.standsFor(focused, window) {
			return true, nil
		}
		asked = true
		return false, d.askManager(window, "_NET_ACTIVE_WINDOW", [5]uint32{fromPager})
	})
}

// standsFor reports whether window is owner, or a modal dialog over it.
func (d *Display) standsFor(window, owner xproto.Window) bool {
	for range maxNesting {
		if window == owner {
			return true
		}
		if !slices.Contains(d.property(window, "_NET_WM_STATE").words(), uint32(d.atom("_NET_WM_STATE_MODAL"))) {
			return false
		}
		parent := xproto.Window(d.property(window, "WM_TRANSIENT_FOR").word())
		if parent == 0 || parent == d.root { // it blocks its whole program
			return d.property(window, "_NET_WM_PID").word() == d.property(owner, "_NET_WM_PID").word()
		}
		window = parent
	}
	return false
}

// focusedWindow is the managed window that holds the input focus, or zero.
func (d *Display) focusedWindow() xproto.Window {
	window, _ := d.focus()
	managed := d.managed()
	for range maxNesting {
		if slices.Contains(managed, uint32(window)) {
			return window
		}
		tree, _ := xproto.QueryTree(d.conn, window).Reply()
		if tree == nil {
			break
		}
		window = tree.Parent
	}
	return 0
}

// CloseWindow asks the window to close, as its close button does.
func (d *Display) CloseWindow(id uint64) error {
	window, err := d.find(id)
	if err != nil {
		return err
	}
	return d.askManager(window, "_NET_CLOSE_WINDOW", [5]uint32{0, fromPager})
}
