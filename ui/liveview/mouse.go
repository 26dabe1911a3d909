package liveview

import (
	"image"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"deskstudio/vmctl"
)

// mouse is what the guest was last told.
type mouse struct {
	at    image.Point
	down  vmctl.Buttons
	wheel fyne.Delta // what has been scrolled short of a notch
}

// wheelNotch is how far Fyne scrolls for one notch.
func wheelNotch() float32 {
	if runtime.GOOS == "darwin" {
		return 10
	}
	return 25
}

func guestButtons(buttons desktop.MouseButton) (down vmctl.Buttons) {
	if buttons&desktop.MouseButtonPrimary != 0 {
		down |= vmctl.ButtonLeft
	}
	if buttons&desktop.MouseButtonSecondary != 0 {
		down |= vmctl.ButtonRight
	}
	if buttons&desktop.MouseButtonTertiary != 0 {
		down |= vmctl.ButtonMiddle
	}
	return down
}

// MouseDown implements desktop.Mouseable.
func (v *View) MouseDown(e *desktop.MouseEvent) {
	at, inside := v.ToGuest(e.Position)
	if !inside || !v.interactive() {
		return
	}
	v.focus()
	v.keyboard.lone = 0
	v.holdModifiers(e.Modifier) // they may have gone down before the view had the keyboard
	v.point(at, v.mouse.down|guestButtons(e.Button))
}

// MouseUp implements desktop.Mouseable.
func (v *View) MouseUp(e *desktop.MouseEvent) {
	if button := guestButtons(e.Button); v.mouse.down&button != 0 {
		v.move(e.Position)
		v.release(button)
	}
}

// Tapped implements fyne.Tappable. The press and the release have been sent by then.
func (v *View) Tapped(*fyne.PointEvent) { v.focus() }

// MouseIn implements desktop.Hoverable, and catches up on releases that happened elsewhere.
func (v *View) MouseIn(e *desktop.MouseEvent) {
	v.release(v.mouse.down &^ guestButtons(e.Button))
	v.move(e.Position)
}

// MouseMoved implements desktop.Hoverable.
func (v *View) MouseMoved(e *desktop.MouseEvent) { v.move(e.Position) }

// MouseOut implements desktop.Hoverable. Fyne follows a drag out of the view for all buttons but the right.
func (v *View) MouseOut() { v.release(vmctl.ButtonRight) }

// Dragged implements fyne.Draggable, through which motion and release still come from outside the view.
func (v *View) Dragged(e *fyne.DragEvent) { v.move(e.Position) }

// DragEnd implements fyne.Draggable. Fyne has just taken the keyboard away if the release was outside the view.
func (v *View) DragEnd() {
	v.release(v.mouse.down)
	v.focus()
}

// Scrolled implements fyne.Scrollable.
func (v *View) Scrolled(e *fyne.ScrollEvent) {
	at, inside := v.ToGuest(e.Position)
	if !inside || !v.interactive() {
		return
	}
	by := e.Scrolled
	if v.keyboard.held&fyne.KeyModifierShift != 0 && by.DY == 0 && runtime.GOOS != "darwin" {
		by = fyne.NewDelta(0, by.DX) // Fyne has turned Shift+wheel sideways, and so will the guest
	}
	v.keyboard.lone = 0
	v.turnWheel(at, &v.mouse.wheel.DY, by.DY, vmctl.WheelUp, vmctl.WheelDown)
	v.turnWheel(at, &v.mouse.wheel.DX, by.DX, vmctl.WheelLeft, vmctl.WheelRight)
}

func (v *View) turnWheel(at image.Point, rest *float32, by float32, positive, negative vmctl.Buttons) {
	if *rest*by < 0 {
		*rest = 0
	}
	notches := int((*rest + by) / wheelNotch())
	*rest += by - float32(notches)*wheelNotch()
	button, held := positive, v.mouse.down
	if notches < 0 {
		button, notches = negative, -notches
	}
	for range notches {
		v.point(at, held|button)
		v.point(at, held)
	}
}

func (v *View) move(to fyne.Position) {
	if at, inside := v.ToGuest(to); inside || v.mouse.down != 0 {
		v.point(at, v.mouse.down)
	}
}

func (v *View) release(buttons vmctl.Buttons) { v.point(v.mouse.at, v.mouse.down&^buttons) }

func (v *View) point(at image.Point, down vmctl.Buttons) {
	if at != v.mouse.at || down != v.mouse.down {
		v.mouse.at, v.mouse.down = at, down
		v.emit(vmctl.Event{Kind: vmctl.PointerEvent, At: at, Buttons: down})
	}
}
