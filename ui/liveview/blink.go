package liveview

import (
	"image"

	"deskstudio/vmctl"
)

// blinksShown is how many changes of a caret are painted before it is held still.
const blinksShown = 3

// blinkWatch holds a blinking caret still, and lit. Fyne paints the whole window for any change, which
// twice a second would be most of an idle studio's work.
type blinkWatch struct {
	area     image.Rectangle // of the last change, if a caret could have made it
	count    int             // changes of that area in a row
	contrast int             // of that area, when last shown
	lit      bool
}

// skips takes each change, and reports whether it is only another blink.
func (b *blinkWatch) skips(area image.Rectangle) bool {
	if !vmctl.IsCaret(area) {
		area = image.Rectangle{}
	}
	if area != b.area || area.Empty() {
		*b = blinkWatch{area: area}
	}
	b.count++
	return b.count > blinksShown && b.lit
}

// shown takes each frame that is painted. A caret is lit when it stands out more than it did the last time.
func (b *blinkWatch) shown(frame *image.RGBA) {
	area := b.area.Intersect(frame.Rect)
	contrast := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, side := range [][2]int{{area.Min.X, area.Min.X - 1}, {area.Max.X - 1, area.Max.X}} {
			step := brightness(frame, side[0], y) - brightness(frame, side[1], y)
			contrast += max(step, -step)
		}
	}
	b.lit, b.contrast = contrast >= b.contrast, contrast
}

func brightness(frame *image.RGBA, x, y int) int {
	c := frame.RGBAAt(x, y)
	return int(c.R) + int(c.G) + int(c.B)
}
