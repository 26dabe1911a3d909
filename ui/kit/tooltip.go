package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/theme"
)

const tipDelay = 450 * time.Millisecond

// tips is the layer that shows one tooltip at a time.
type tips struct {
	layer *fyne.Container
	owner fyne.CanvasObject
}

func newTips() *tips { return &tips{layer: container.New(loose{})} }

// showTip explains object if the pointer stays on it.
func showTip(object fyne.CanvasObject, text, keys string) {
	h := hostOf(object)
	if h == nil || text+keys == "" {
		return
	}
	h.tips.owner = object
	time.AfterFunc(tipDelay, func() {
		h.later(func() {
			if h.tips.owner == object && showing(object) {
				h.tips.show(object, text, keys)
			}
		})
	})
}

func hideTip(object fyne.CanvasObject) {
	if h := hostOf(object); h != nil && h.tips.owner == object {
		h.tips.hide()
	}
}

func (t *tips) hide() {
	if t.owner != nil {
		t.owner = nil
		SetObjects(t.layer)
	}
}

// show puts the tip below object, or above it at the foot of the window.
func (t *tips) show(object fyne.CanvasObject, text, keys string) {
	label := Caption(text).In(theme.Text).UpTo(560)
	label.Hidden = text == ""
	tip := floating(Pad(8, 5, Line(theme.Gap, label, NewChip(KeysLabel(keys), theme.Muted))))
	size, room := tip.MinSize(), t.layer.Size()
	origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(object)
	at := origin.AddXY(ceil((object.Size().Width-size.Width)/2), object.Size().Height+6)
	if at.Y+size.Height > room.Height {
		at.Y = origin.Y - size.Height - 6
	}
	at.X = max(min(at.X, room.Width-size.Width-6), 6)
	tip.Resize(size)
	tip.Move(at)
	SetObjects(t.layer, tip)
}

// loose leaves objects where they were put, and asks for no room.
type loose struct{}

func (loose) Layout([]fyne.CanvasObject, fyne.Size) {}
func (loose) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }
