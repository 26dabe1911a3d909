package recorder

import (
	"bytes"
	"image"
	"image/draw"

	"deskstudio/model"
	"deskstudio/recorder/match"
)

// targetSizes are tried in turn until a crop has shapes enough. They are wide and low, as labels are.
var targetSizes = [...]image.Point{{X: 96, Y: 22}, {X: 240, Y: 22}, {X: 440, Y: 22}, {X: 320, Y: 120}}

// A control up to this size, such as a button or a menu's item, is its own target.
var largestControl = image.Pt(480, 64)

// pointerTarget is the area by which replay will know the thing at a point.
func pointerTarget(frame *image.RGBA, at image.Point, control model.Control) image.Rectangle {
	area := areaOf(control.Rect).Intersect(frame.Rect)
	if at.In(area) && area.Dx() <= largestControl.X && area.Dy() <= largestControl.Y && area.Dy() >= 12 {
		if area = area.Inset(2); match.New(frame.SubImage(area)).Distinct() {
			return area
		}
	}
	for _, size := range targetSizes {
		corner := at.Sub(size.Div(2))
		area = image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(frame.Rect)
		if match.New(frame.SubImage(area)).Distinct() {
			break
		}
	}
	return area
}

// keyboardTile is the size of a keyboard step's target.
var keyboardTile = image.Pt(128, 32)

// keyboardTarget is the part of the window that shows best that the previous step has taken effect: the tile
// where the most detail appeared. It is empty if no more than a caret changed.
func keyboardTarget(before, now *image.RGBA, window model.Window) image.Rectangle {
	if before.Rect != now.Rect {
		return image.Rectangle{}
	}
	within := areaOf(window.Rect).Intersect(now.Rect)
	var best image.Rectangle
	most := 3 * keyboardTile.Y // more than the two sides of a caret
	for y := within.Min.Y; y+keyboardTile.Y <= within.Max.Y; y += keyboardTile.Y {
		for x := within.Min.X; x+keyboardTile.X <= within.Max.X; x += keyboardTile.X {
			tile := image.Rect(x, y, x+keyboardTile.X, y+keyboardTile.Y)
			if detail := newDetail(before, now, tile); detail > most {
				best, most = tile, detail
			}
		}
	}
	return best
}

// newDetail counts the pixels that changed and differ from their left neighbour, by their green.
func newDetail(before, now *image.RGBA, area image.Rectangle) int {
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from, to := now.PixOffset(area.Min.X, y), now.PixOffset(area.Max.X, y)
		old, row := before.Pix[from:to], now.Pix[from:to]
		if bytes.Equal(old, row) {
			continue
		}
		for i := 5; i < len(row); i += 4 {
			if row[i] != old[i] && row[i] != row[i-4] {
				count++
			}
		}
	}
	return count
}

// cut copies an area, which keeps its place on the screen as its bounds.
func cut(frame *image.RGBA, area image.Rectangle) *image.RGBA {
	part := image.NewRGBA(area.Intersect(frame.Rect))
	draw.Draw(part, part.Rect, frame, part.Rect.Min, draw.Src)
	return part
}
