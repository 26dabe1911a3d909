package kit

import (
	"fyne.io/fyne/v2"
)

// Float is a card that lies over the window, or over the top dialog, without taking the keyboard.
type Float struct {
	card  fyne.CanvasObject
	layer *fyne.Container
}

// NewFloat returns a float that is not showing.
func NewFloat(content fyne.CanvasObject) *Float { return &Float{card: floating(content)} }

// ShowAt puts the card below a line of owner, which begins at a point of it, or above where there is no room below.
func (f *Float) ShowAt(owner fyne.CanvasObject, at fyne.Position, lineHeight, width float32) {
	h := hostOf(owner)
	if h == nil {
		return
	}
	layer := h.floats
	if dialog, ok := h.window.Canvas().Overlays().Top().(*Dialog); ok {
		layer = dialog.floats
	}
	size, room := fyne.NewSize(width, heightAt(f.card, width)), h.Size()
	at = at.Add(fyne.CurrentApp().Driver().AbsolutePositionForObject(owner))
	if at.Y += lineHeight + 2; at.Y+size.Height > room.Height {
		at.Y -= lineHeight + size.Height + 4
	}
	f.card.Resize(size)
	f.card.Move(fyne.NewPos(ceil(max(min(at.X, room.Width-width-6), 6)), ceil(at.Y)))
	if f.layer != layer {
		f.layer = layer
		SetObjects(layer, f.card)
	}
}

// Showing reports whether the card is up.
func (f *Float) Showing() bool { return f.layer != nil }

// Hide takes the card away.
func (f *Float) Hide() {
	if f.layer != nil {
		SetObjects(f.layer)
		f.layer = nil
	}
}

// PassShortcut hands the window a shortcut that the focused widget has no use for, and reports whether it had one.
func PassShortcut(from fyne.CanvasObject, shortcut fyne.Shortcut) bool {
	return press(from, keysOf(shortcut))
}
