package picture

import (
	"image"
	"image/color"
)

// thumbnailSide is the least side to which a large picture is reduced for comparing.
const thumbnailSide = 192

// grid is a small picture: the mean premultiplied R, G, B and A of each cell, from 0 to 255.
type grid struct {
	width, height int
	cells         [][4]float32
}

func newGrid(width, height int) *grid { return &grid{width, height, make([][4]float32, width*height)} }

// cuts divides a length into n runs of whole pixels.
func cuts(length, n int) []int {
	at := make([]int, n+1)
	for i := range at {
		at[i] = (i*length + n/2) / n
	}
	return at
}

func thumbnailOf(m image.Image) *grid {
	size := m.Bounds().Size()
	side := func(length int) int {
		if length < 2*thumbnailSide {
			return length
		}
		return thumbnailSide
	}
	g := newGrid(side(size.X), side(size.Y))
	xs, ys := cuts(size.X, g.width), cuts(size.Y, g.height)
	if planes, ok := m.(*image.YCbCr); ok && min(size.X, size.Y) >= 2*thumbnailSide {
		g.fromPlanes(planes, xs, ys)
		return g
	}
	row := rowReader(m)
	for j := range g.height {
		for y := ys[j]; y < ys[j+1]; y++ {
			line := row(y)
			for i := range g.width {
				var r, gr, b, a uint32
				for p := line[4*xs[i] : 4*xs[i+1]]; len(p) >= 4; p = p[4:] {
					alpha := uint32(p[3])
					r, gr, b, a = r+uint32(p[0])*alpha, gr+uint32(p[1])*alpha, b+uint32(p[2])*alpha, a+255*alpha
				}
				g.add(j*g.width+i, [4]float32{float32(r), float32(gr), float32(b), float32(a)}, 1/float32(255*(xs[i+1]-xs[i])*(ys[j+1]-ys[j])))
			}
		}
	}
	return g
}

func (g *grid) add(at int, value [4]float32, weight float32) {
	cell := &g.cells[at]
	for c := range cell {
		cell[c] += value[c] * weight
	}
}

// fromPlanes averages before it converts to RGB, which spares converting each pixel of a photograph.
func (g *grid) fromPlanes(m *image.YCbCr, xs, ys []int) {
	origin := m.Rect.Min
	mean := func(plane []byte, stride, first, last int) uint8 {
		width, sum, n := last%stride-first%stride+1, 0, 0
		for at := first; at <= last; at += stride {
			for _, v := range plane[at : at+width] {
				sum += int(v)
			}
			n += width
		}
		return uint8((sum + n/2) / n)
	}
	for j := range g.height {
		for i := range g.width {
			x0, y0, x1, y1 := origin.X+xs[i], origin.Y+ys[j], origin.X+xs[i+1]-1, origin.Y+ys[j+1]-1
			first, last := m.COffset(x0, y0), m.COffset(x1, y1)
			r, gr, b := color.YCbCrToRGB(mean(m.Y, m.YStride, m.YOffset(x0, y0), m.YOffset(x1, y1)),
				mean(m.Cb, m.CStride, first, last), mean(m.Cr, m.CStride, first, last))
			g.cells[j*g.width+i] = [4]float32{float32(r), float32(gr), float32(b), 255}
		}
	}
}

// resized weighs each cell by the area that it covers.
func (g *grid) resized(width, height int) *grid {
	overlaps := func(from, to int, each func(source, target int, weight float32)) {
		for target := range to {
			for source := target * from / to; source*to < (target+1)*from; source++ {
				each(source, target, float32(min((source+1)*to, (target+1)*from)-max(source*to, target*from))/float32(from))
			}
		}
	}
	short, out := newGrid(g.width, height), newGrid(width, height)
	overlaps(g.height, height, func(source, target int, weight float32) {
		for x := range g.width {
			short.add(target*g.width+x, g.cells[source*g.width+x], weight)
		}
	})
	overlaps(g.width, width, func(source, target int, weight float32) {
		for y := range height {
			out.add(y*width+target, short.cells[y*g.width+source], weight)
		}
	})
	return out
}

func (g *grid) bytes() []byte {
	out := make([]byte, 0, 4*len(g.cells))
	for _, cell := range g.cells {
		for _, v := range cell {
			out = append(out, uint8(min(v+0.5, 255)))
		}
	}
	return out
}
