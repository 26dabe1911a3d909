package liveview

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
)

// Picture gives the part of the view that the guest's screen covers. It is empty when there is no screen.
func (v *View) Picture() (fyne.Position, fyne.Size) {
	return letterbox(v.Size(), v.guestSize())
}

// ToGuest gives the guest's pixel under a place in the view. Outside the picture it gives the nearest, and false.
func (v *View) ToGuest(at fyne.Position) (image.Point, bool) {
	guest := v.guestSize()
	origin, size := letterbox(v.Size(), guest)
	if size.IsZero() {
		return image.Point{}, false
	}
	const slack = 0.01 // of a pixel, for what float32 positions lose
	pixel := image.Pt(
		int(math.Floor(float64(at.X-origin.X)*float64(guest.X)/float64(size.Width)+slack)),
		int(math.Floor(float64(at.Y-origin.Y)*float64(guest.Y)/float64(size.Height)+slack)),
	)
	nearest := image.Pt(max(0, min(pixel.X, guest.X-1)), max(0, min(pixel.Y, guest.Y-1)))
	return nearest, nearest == pixel
}

// FromGuest gives the place in the view of the middle of a guest's pixel.
func (v *View) FromGuest(pixel image.Point) fyne.Position {
	guest := v.guestSize()
	origin, size := letterbox(v.Size(), guest)
	if size.IsZero() {
		return origin
	}
	return origin.AddXY(
		(float32(pixel.X)+0.5)*size.Width/float32(guest.X),
		(float32(pixel.Y)+0.5)*size.Height/float32(guest.Y),
	)
}

func (v *View) guestSize() image.Point {
	if v.screen == nil {
		return image.Point{}
	}
	return v.screen.Size()
}

// letterbox centres the guest in the room at the largest size that fits, on whole units.
func letterbox(room fyne.Size, guest image.Point) (fyne.Position, fyne.Size) {
	width, height := math.Floor(float64(room.Width)), math.Floor(float64(room.Height))
	if min(width, height) < 1 || min(guest.X, guest.Y) < 1 {
		return fyne.Position{}, fyne.Size{}
	}
	scale := min(width/float64(guest.X), height/float64(guest.Y))
	w, h := max(1, math.Round(float64(guest.X)*scale)), max(1, math.Round(float64(guest.Y)*scale))
	origin := fyne.NewPos(float32(math.Floor((width-w)/2)), float32(math.Floor((height-h)/2)))
	return origin, fyne.NewSize(float32(w), float32(h))
}
