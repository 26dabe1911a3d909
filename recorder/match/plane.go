package match

import (
	"image"
	"image/draw"
	"slices"
)

// inkLevel is the strength of an edge that belongs to text or an icon, and not to a gradient.
const inkLevel = 24

// plane is one number a pixel, with its origin at the top left.
type plane struct {
	w, h int
	v    []int16
}

func (p plane) row(y int) []int16 { return p.v[y*p.w : (y+1)*p.w] }

func greyOf(picture image.Image, area image.Rectangle) plane {
	rgba, ok := picture.(*image.RGBA)
	if !ok {
		rgba = image.NewRGBA(area)
		draw.Draw(rgba, area, picture, area.Min, draw.Src)
	}
	p := plane{w: area.Dx(), h: area.Dy(), v: make([]int16, area.Dx()*area.Dy())}
	for y := range p.h {
		pix, row := rgba.Pix[rgba.PixOffset(area.Min.X, area.Min.Y+y):], p.row(y)
		for x := range row {
			row[x] = int16((77*int(pix[4*x]) + 150*int(pix[4*x+1]) + 29*int(pix[4*x+2])) >> 8)
		}
	}
	return p
}

// edges is the change from left to right, lightly blurred. It is blind to the bands that menus and lists highlight with.
func (p plane) edges() plane {
	e := plane{w: p.w, h: p.h, v: make([]int16, len(p.v))}
	for y := range p.h {
		in, out := p.row(y), e.row(y)
		for x := 1; x < p.w-1; x++ {
			before, after := in[x]-in[x-1], in[x+1]-in[x]
			out[x] = (max(before, -before) + max(after, -after)) / 2
		}
	}
	return e
}

// columnsAbove counts the columns that hold a value above the level.
func (p plane) columnsAbove(level int16) int {
	count := 0
	for x := range p.w {
		for y := range p.h {
			if p.v[y*p.w+x] > level {
				count++
				break
			}
		}
	}
	return count
}

// peak is the largest value in an area.
func (p plane) peak(area image.Rectangle) int {
	var peak int16
	for y := area.Min.Y; y < area.Max.Y; y++ {
		peak = max(peak, slices.Max(p.row(y)[area.Min.X:area.Max.X]))
	}
	return int(peak)
}
