package liveview

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

const ringWidth = 2

// ring marks a view that has the keyboard: its top, bottom, left and right bar. Software GL would shade all of
// an outline's inside.
type ring [4]canvas.Rectangle

type renderer struct {
	view    *View
	ring    *ring
	objects []fyne.CanvasObject
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer {
	r := &renderer{view: v, ring: &v.ring, objects: []fyne.CanvasObject{v.raster}}
	for i := range r.ring {
		r.objects = append(r.objects, &r.ring[i])
	}
	r.Refresh()
	return r
}

func (r *renderer) Layout(fyne.Size) {
	origin, size := r.view.Picture()
	place := func(object fyne.CanvasObject, x, y, width, height float32) {
		object.Move(origin.AddXY(x, y))
		object.Resize(fyne.NewSize(width, height))
	}
	place(r.view.raster, 0, 0, size.Width, size.Height)
	place(&r.ring[0], 0, 0, size.Width, ringWidth)
	place(&r.ring[1], 0, size.Height-ringWidth, size.Width, ringWidth)
	place(&r.ring[2], 0, 0, ringWidth, size.Height)
	place(&r.ring[3], size.Width-ringWidth, 0, ringWidth, size.Height)
}

func (r *renderer) Refresh() {
	r.Layout(r.view.Size())
	var fill color.Color = color.Transparent // not hidden: typingBlind asks where the ring is
	if r.view.HasKeyboard() {
		fill = theme.ColorForWidget(theme.ColorNamePrimary, r.view)
	}
	for i := range r.ring {
		r.ring[i].FillColor = fill
	}
	r.view.raster.Hidden = r.view.screen == nil
	canvas.Refresh(r.view)
	r.view.raster.Refresh()
}

func (r *renderer) MinSize() fyne.Size { return fyne.NewSize(160, 90) }

func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }

// Destroy leaves the stream alone: it is parked while nothing paints, and ends with its screen.
func (r *renderer) Destroy() {}
