//go:build linux

package e2e

import (
	"image"
	"strconv"
	"strings"
)

// Centre is the middle of an area.
func Centre(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

// Click waits for something, and clicks it.
func (w *Window) Click(look Look) {
	w.t.Helper()
	w.ClickAt(Centre(w.See(look)))
}

// ClickAt clicks a point of the screen.
func (w *Window) ClickAt(at image.Point) {
	w.t.Helper()
	w.MoveTo(at)
	w.do("click", "1")
}

// MoveTo moves the pointer.
func (w *Window) MoveTo(at image.Point) {
	w.t.Helper()
	w.do("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y))
}

// Drag holds the left button down from one point to another.
func (w *Window) Drag(from, to image.Point) {
	w.t.Helper()
	const strides = 6
	w.MoveTo(from)
	w.do("mousedown", "1")
	for i := 1; i <= strides; i++ {
		w.MoveTo(from.Add(to.Sub(from).Mul(i).Div(strides)))
	}
	w.do("mouseup", "1")
}

// Type types text of the US keyboard, a key at a time. A newline is Return.
func (w *Window) Type(text string) {
	w.t.Helper()
	w.do("type", "--", strings.ReplaceAll(text, "\n", "\r"))
}

// Keys presses each of several keys, named as xdotool does: "Return", "ctrl+s".
func (w *Window) Keys(keys ...string) {
	w.t.Helper()
	// GLFW takes a key that comes down again within 20 ms for one that is held, and a busy Calc skips a held key's repeats.
	w.do(append([]string{"key", "--delay", "80"}, keys...)...)
}
