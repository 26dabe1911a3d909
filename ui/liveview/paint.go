package liveview

import (
	"image"
	"image/draw"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// paint is called by Fyne when it is about to draw the picture, with the size in real pixels. It alone takes
// frames from the stream, so the stream runs as fast as the window paints, and stops while the view cannot
// be seen, for whatever reason.
func (v *View) paint(width, height int) image.Image {
	size := image.Pt(width, height)
	if v.screen != nil && min(width, height) > 0 && (v.stream == nil || v.stream.size != size) {
		v.stopStream()
		v.stream = startStream(v.screen, size, v.frameReady)
	}
	if v.stream != nil {
		v.stream.take(func(scaled *image.RGBA, changed image.Rectangle) {
			if v.front == nil || v.front.Rect != scaled.Rect {
				v.front, changed = image.NewRGBA(scaled.Rect), scaled.Rect
			}
			draw.Draw(v.front, changed, scaled, changed.Min, draw.Src)
		})
	}
	if v.front == nil {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	v.raster.ScaleMode = canvas.ImageScaleFastest
	if v.front.Rect.Max == size {
		v.raster.ScaleMode = canvas.ImageScalePixels
	}
	return v.front
}

// frameReady is called by the stream, off the UI thread.
func (v *View) frameReady(guestResized bool) {
	if guestResized {
		fyne.Do(v.Refresh)
	} else {
		fyne.Do(v.raster.Refresh)
	}
}

func (v *View) stopStream() {
	if v.stream != nil {
		v.stream.stop()
		v.stream = nil
	}
}
