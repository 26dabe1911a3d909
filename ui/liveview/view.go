// Package liveview is the widget that shows a running desktop and turns the mouse and keyboard into its input.
// It may import vmctl and Fyne.
package liveview

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/vmctl"
)

// View shows a screen, letterboxed, over whatever is behind it. Call its methods on the UI thread.
//
// A click gives it the keyboard, Tab included; a click elsewhere or a tap on the right Ctrl takes it back.
// Its window must have no main menu, whose shortcuts and Alt key Fyne would serve as well.
type View struct {
	widget.BaseWidget

	// OnInput gets the person's input, on the UI thread, and must not block. While it is nil the view is read-only.
	OnInput func(vmctl.Event)
	// OnFocus, if set, is told when the view gains or loses the keyboard.
	OnFocus func(focused bool)
	// OnError, if set, is told when the clipboard could not be handed to the guest.
	OnError func(error)

	screen  vmctl.Screen
	raster  *canvas.Raster
	ring    ring
	stream  *stream     // nil until the first paint
	front   *image.RGBA // what Fyne draws
	focused bool

	keyboard  keyboard
	mouse     mouse
	clipboard clipboard
}

var (
	_ desktop.Keyable   = (*View)(nil)
	_ desktop.Mouseable = (*View)(nil)
	_ desktop.Hoverable = (*View)(nil)
	_ fyne.Draggable    = (*View)(nil)
	_ fyne.Scrollable   = (*View)(nil)
	_ fyne.Shortcutable = (*View)(nil)
	_ fyne.Tabbable     = (*View)(nil)
	_ fyne.Tappable     = (*View)(nil)
)

// New makes a view with no screen.
func New() *View {
	v := &View{}
	v.raster = canvas.NewRaster(v.paint)
	v.ExtendBaseWidget(v)
	return v
}

// SetScreen shows a screen, or nothing if it is nil. Setting the same screen again costs nothing.
func (v *View) SetScreen(screen vmctl.Screen) {
	if screen == v.screen {
		return
	}
	v.releaseAll()
	v.stopStream()
	if v.screen != nil {
		v.screen.OnClipboard(nil)
	}
	v.screen, v.front, v.clipboard = screen, nil, clipboard{}
	if screen == nil {
		v.unfocus()
	} else {
		screen.OnClipboard(func(text string) { fyne.Do(func() { v.guestCopied(screen, text) }) })
	}
	v.Refresh()
}

// HasKeyboard reports whether keys go to the guest.
func (v *View) HasKeyboard() bool { return v.focused && v.interactive() }

// FocusGained implements fyne.Focusable.
func (v *View) FocusGained() {
	v.setFocused(true)
	v.offerClipboard()
}

// FocusLost implements fyne.Focusable. The releases of what is held will go elsewhere, so they are sent now.
func (v *View) FocusLost() {
	v.releaseAll()
	v.setFocused(false)
}

// typingBlind reports whether the view has the keyboard and cannot be seen. Fyne leaves the focus on a widget whose
// parent is hidden or removed, and tells it nothing; but it places only what is visible, and the rest at zero.
func (v *View) typingBlind() bool {
	return v.HasKeyboard() && fyne.CurrentApp().Driver().AbsolutePositionForObject(&v.ring[1]).Y <= 0
}

func (v *View) setFocused(focused bool) {
	v.focused = focused
	v.Refresh()
	if v.OnFocus != nil {
		v.OnFocus(v.HasKeyboard())
	}
}

func (v *View) focus() {
	if c := v.canvas(); c != nil && c.Focused() != v && v.interactive() {
		c.Focus(v)
	}
}

func (v *View) unfocus() {
	if c := v.canvas(); c != nil && c.Focused() == v {
		c.Unfocus()
	}
}

func (v *View) canvas() fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(v) }

func (v *View) interactive() bool { return v.screen != nil && v.OnInput != nil }

func (v *View) releaseAll() {
	v.release(v.mouse.down)
	v.holdModifiers(0)
	v.keyboard = keyboard{}
}

// emit passes an event on, behind any clipboard that is still on its way to the guest.
func (v *View) emit(e vmctl.Event) {
	if !v.interactive() {
		return
	}
	e.Time = time.Now()
	if !v.clipboard.holdBack(e) {
		v.OnInput(e)
	}
}
