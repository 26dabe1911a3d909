package gesture

import (
	"image"
	"math"
)

// pathTolerance is how far, in pixels, a simplified drag may pass from where the pointer went.
const pathTolerance = 2

// simplify keeps a path's ends and its bends (Ramer, Douglas and Peucker).
func simplify(path []image.Point) []image.Point {
	first, last := path[0], path[len(path)-1]
	farthest, distance := 0, float64(pathTolerance)
	for i, p := range path {
		if d := fromSegment(p, first, last); d > distance {
			farthest, distance = i, d
		}
	}
	if farthest == 0 {
		return []image.Point{first, last}
	}
	return append(simplify(path[:farthest+1]), simplify(path[farthest:])[1:]...)
}

// fromSegment measures to the segment and not to its line, so that a stroke which doubles back keeps its turn.
func fromSegment(p, a, b image.Point) float64 {
	along, to := b.Sub(a), p.Sub(a)
	share := 0.0
	if length := along.X*along.X + along.Y*along.Y; length > 0 {
		share = min(max(float64(to.X*along.X+to.Y*along.Y)/float64(length), 0), 1)
	}
	return math.Hypot(float64(to.X)-share*float64(along.X), float64(to.Y)-share*float64(along.Y))
}
