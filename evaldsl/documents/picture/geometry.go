package picture

import (
	"fmt"
	"image"
)

// Box is a rectangle of pixels.
type Box struct {
	X      int `expr:"x" help:"The left edge."`
	Y      int `expr:"y" help:"The top edge."`
	Width  int `expr:"width" help:"The width."`
	Height int `expr:"height" help:"The height."`
}

// Region is a part of the picture.
func (p *Picture) Region(x, y, width, height int) (*Picture, error) {
	m := p.sized()
	size := m.Bounds().Size()
	if x < 0 || y < 0 || width <= 0 || height <= 0 || width > size.X-x || height > size.Y-y {
		return nil, fmt.Errorf("%d by %d at (%d, %d) is not inside the picture, which is %d by %d", width, height, x, y, size.X, size.Y)
	}
	whole, ok := m.(interface {
		SubImage(image.Rectangle) image.Image
	})
	if !ok {
		whole = plain(m)
	}
	return New(whole.SubImage(image.Rect(x, y, x+width, y+height).Add(m.Bounds().Min))), nil
}

// Mirrored swaps left and right.
func (p *Picture) Mirrored() *Picture {
	m := p.sized()
	w, h := m.Bounds().Dx(), m.Bounds().Dy()
	return New(remap(m, w, h, func(x, y int) (int, int) { return w - 1 - x, y }))
}

// Flipped swaps top and bottom.
func (p *Picture) Flipped() *Picture {
	m := p.sized()
	w, h := m.Bounds().Dx(), m.Bounds().Dy()
	return New(remap(m, w, h, func(x, y int) (int, int) { return x, h - 1 - y }))
}

// Rotated turns the picture clockwise.
func (p *Picture) Rotated(degrees int) (*Picture, error) {
	m := p.sized()
	w, h := m.Bounds().Dx(), m.Bounds().Dy()
	switch (degrees%360 + 360) % 360 {
	case 0:
		return p, nil
	case 90:
		return New(remap(m, h, w, func(x, y int) (int, int) { return y, h - 1 - x })), nil
	case 180:
		return New(remap(m, w, h, func(x, y int) (int, int) { return w - 1 - x, h - 1 - y })), nil
	case 270:
		return New(remap(m, h, w, func(x, y int) (int, int) { return w - 1 - y, x })), nil
	}
	return nil, fmt.Errorf("%d is not a multiple of 90", degrees)
}

// Content is the box around what differs from the background.
func (p *Picture) Content() *Box {
	const noise = 16
	m := p.sized()
	corner := [4]byte(rowReader(m)(0))
	transparent := p.Colors().Transparent > 0
	var box image.Rectangle
	for y, row := range rows(m) {
		first, last := -1, -1
		for x := range len(row) / 4 {
			pixel := row[4*x:][:4]
			if pixel[3] > noise && (transparent || !within(pixel, corner[:], noise)) {
				if last = x; first < 0 {
					first = x
				}
			}
		}
		if first >= 0 {
			box = box.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	if box.Empty() {
		return nil
	}
	return &Box{box.Min.X, box.Min.Y, box.Dx(), box.Dy()}
}

func apart(a, b uint8) int { return int(max(a, b) - min(a, b)) }

func within(a, b []byte, tolerance int) bool {
	return max(apart(a[0], b[0]), apart(a[1], b[1]), apart(a[2], b[2])) <= tolerance
}
