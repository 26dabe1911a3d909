package kit

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"deskstudio/ui/theme"
)

const (
	toastLife       = 4 * time.Second
	toastActionLife = 12 * time.Second
	toastWidth      = 400
	maxToasts       = 3
)

// ToastAction implements Shell.
func (h *Host) ToastAction(text, action string, do func()) {
	glyph := NewGlyph(theme.IconInfo, theme.Accent)
	if action == "" {
		h.toast(glyph, text, toastLife)
		return
	}
	button := NewButton(action, "", nil)
	dismiss := h.toast(glyph, text, toastActionLife, button)
	button.OnTapped = func() {
		dismiss()
		do()
	}
}

// toast shows a message for life, or until it is dismissed if life is zero.
func (h *Host) toast(glyph *Glyph, text string, life time.Duration, buttons ...fyne.CanvasObject) (dismiss func()) {
	var card fyne.CanvasObject
	dismiss = func() {
		SetObjects(h.toasts, slices.DeleteFunc(slices.Clone(h.toasts.Objects), func(o fyne.CanvasObject) bool { return o == card })...)
	}
	if len(buttons) > 0 {
		buttons = append(buttons, IconButton(theme.IconClose, "Dismiss", dismiss))
	}
	card = floating(Pad(12, 8, Sized(0, controlHeight, Line(10, glyph, Grow(Label(text).Lines(8)), Line(2, buttons...)))))
	kept := h.toasts.Objects[max(len(h.toasts.Objects)-maxToasts+1, 0):]
	SetObjects(h.toasts, append(slices.Clone(kept), card)...)
	if life > 0 {
		time.AfterFunc(life, func() { h.later(dismiss) })
	}
	return dismiss
}

// later runs do on the UI thread, unless the window has closed.
func (h *Host) later(do func()) {
	if h.ctx.Err() == nil {
		fyne.Do(do)
	}
}

// floating is content on a card that casts a shadow.
func floating(content fyne.CanvasObject) fyne.CanvasObject {
	card, shadow := Rounded(theme.Raised, content), Rounded(theme.Shadow, nil)
	card.Stroke, card.Radius, shadow.Radius = theme.Border, 8, 10
	return container.NewStack(container.New(layout.NewCustomPaddedLayout(0, -3, -1, -1), shadow), card)
}

// toastLayout piles toasts up from the bottom right, clear of the status bar.
type toastLayout struct{}

func (toastLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (toastLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	y := size.Height - 36
	for _, o := range slices.Backward(objects) {
		height := heightAt(o, toastWidth)
		y -= height + theme.Gap
		o.Resize(fyne.NewSize(toastWidth, height))
		o.Move(fyne.NewPos(size.Width-toastWidth-theme.Margin, y))
	}
}
