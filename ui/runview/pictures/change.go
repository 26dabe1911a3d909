package pictures

import (
	"bytes"
	"image"
)

// Around is an area of the given size, as nearly centred on a point as the bounds allow.
func Around(centre, size image.Point, bounds image.Rectangle) image.Rectangle {
	corner := centre.Sub(size.Div(2))
	corner.X = max(min(corner.X, bounds.Max.X-size.X), bounds.Min.X)
	corner.Y = max(min(corner.Y, bounds.Max.Y-size.Y), bounds.Min.Y)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(bounds)
}

// mostChanged is the middle of the densest change between two pictures of one size, if they differ.
func mostChanged(a, b *image.RGBA) (centre image.Point, differ bool) {
	const tile, reach = 16, 3
	if a.Rect != b.Rect {
		return image.Point{}, false
	}
	tiles := image.Rectangle{Max: a.Rect.Size().Div(tile)}
	changed := make([]int, tiles.Dx()*tiles.Dy()) // rows of each tile
	for y := range tiles.Dy() * tile {
		for x := range tiles.Dx() {
			if at := y*a.Stride + 4*tile*x; !bytes.Equal(a.Pix[at:at+4*tile], b.Pix[at:at+4*tile]) {
				changed[y/tile*tiles.Dx()+x]++
			}
		}
	}
	most := 0
	for i, own := range changed {
		if own == 0 {
			continue
		}
		at, sum := image.Pt(i%tiles.Dx(), i/tiles.Dx()), 0
		near := image.Rect(at.X-reach, at.Y-reach, at.X+reach+1, at.Y+reach+1).Intersect(tiles)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			for _, count := range changed[y*tiles.Dx()+near.Min.X : y*tiles.Dx()+near.Max.X] {
				sum += count
			}
		}
		if sum > most {
			most, centre = sum, at.Mul(tile).Add(image.Pt(tile/2, tile/2))
		}
	}
	return centre, most > 0
}
