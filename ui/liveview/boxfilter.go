package liveview

import (
	"encoding/binary"
	"image"
	"image/draw"
)

// The filter works on four channels at once, each in 16 bits of a uint64. A pixel's weights add up to 256,
// so a weighted sum of bytes just fits.
const (
	wholeWeight = 256
	lanes       = 0x00ff_00ff_00ff_00ff
	halves      = 0x0080_0080_0080_0080 // for rounding
)

// boxFilter shrinks a picture: each new pixel is the mean of the old ones, weighted by how much of each it covers.
// Thin strokes fade instead of vanishing, which keeps small text legible.
type boxFilter struct {
	from, to      image.Point
	columns, rows []taps
	line          []uint64 // one row, already shrunk vertically
}

// taps are the old pixels, along one axis, that make a new one.
type taps struct {
	first   int
	weights []uint64
}

func newBoxFilter(from, to image.Point) *boxFilter {
	return &boxFilter{
		from: from, to: to,
		columns: tapsFor(from.X, to.X), rows: tapsFor(from.Y, to.Y), line: make([]uint64, from.X),
	}
}

func tapsFor(from, to int) []taps {
	all := make([]taps, to)
	weights := make([]uint64, 0, from+to)
	for i := range all {
		// Counted in parts of which an old pixel has `to`, and a new one `from`.
		start, end := i*from, (i+1)*from
		given, offset := 0, len(weights)
		for old := start / to; old*to < end; old++ {
			soFar := ((min((old+1)*to, end)-start)*wholeWeight + from/2) / from
			weights = append(weights, uint64(soFar-given))
			given = soFar
		}
		all[i] = taps{start / to, weights[offset:]}
	}
	return all
}

// apply redraws all of dst that an area of src bears on, and gives its bounds.
func (f *boxFilter) apply(dst, src *image.RGBA, area image.Rectangle) image.Rectangle {
	area = area.Intersect(src.Rect)
	if area.Empty() || f.from == f.to {
		draw.Draw(dst, area, src, area.Min, draw.Src)
		return area
	}
	target := image.Rect(
		area.Min.X*f.to.X/f.from.X, area.Min.Y*f.to.Y/f.from.Y,
		(area.Max.X*f.to.X+f.from.X-1)/f.from.X, (area.Max.Y*f.to.Y+f.from.Y-1)/f.from.Y,
	)
	columns := f.columns[target.Min.X:target.Max.X]
	last := columns[len(columns)-1]
	left, right := columns[0].first, last.first+len(last.weights)
	for y := target.Min.Y; y < target.Max.Y; y++ {
		line := f.line[left:right]
		clear(line)
		for i, weight := range f.rows[y].weights {
			addRow(line, src.Pix[src.PixOffset(left, f.rows[y].first+i):], weight)
		}
		shrinkLine(dst.Pix[dst.PixOffset(target.Min.X, y):], f.line, columns)
	}
	return target
}

// addRow adds weighted pixels to the line, as lanes of red, blue, green and alpha.
func addRow(line []uint64, pixels []byte, weight uint64) {
	for len(line) >= 4 && len(pixels) >= 16 {
		line[0] += spread(pixels[0:4]) * weight
		line[1] += spread(pixels[4:8]) * weight
		line[2] += spread(pixels[8:12]) * weight
		line[3] += spread(pixels[12:16]) * weight
		line, pixels = line[4:], pixels[16:]
	}
	for i := range line {
		line[i] += spread(pixels[4*i:]) * weight
	}
}

func spread(pixel []byte) uint64 {
	v := uint64(binary.LittleEndian.Uint32(pixel))
	return (v | v<<24) & lanes
}

func shrinkLine(pixels []byte, line []uint64, columns []taps) {
	for x, column := range columns {
		sum := uint64(halves)
		old := line[column.first:][:len(column.weights)]
		for i, weight := range column.weights {
			sum += (old[i] + halves) >> 8 & lanes * weight
		}
		sum = sum >> 8 & lanes
		binary.LittleEndian.PutUint32(pixels[4*x:], uint32(sum|sum>>24))
	}
}
