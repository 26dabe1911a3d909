package liveview

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func scribble(random *rand.Rand, img *image.RGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			img.SetRGBA(x, y, color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 0xff})
		}
	}
}

// exactMean works out one channel of a shrunk pixel from the areas that overlap.
func exactMean(src *image.RGBA, to, pixel image.Point, channel int) float64 {
	from, sum := src.Rect.Max, 0
	cell := func(p, size image.Point) image.Rectangle {
		return image.Rect(p.X*size.X, p.Y*size.Y, (p.X+1)*size.X, (p.Y+1)*size.Y)
	}
	for y := range from.Y {
		for x := range from.X {
			shared := cell(pixel, from).Intersect(cell(image.Pt(x, y), to))
			sum += shared.Dx() * shared.Dy() * int(src.Pix[src.PixOffset(x, y)+channel])
		}
	}
	return float64(sum) / float64(from.X*from.Y)
}

func TestShrinkingChangedAreasGivesTheExactMean(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		from := image.Pt(1+random.IntN(24), 1+random.IntN(12))
		to := image.Pt(1+random.IntN(from.X), 1+random.IntN(from.Y))
		src, dst := image.NewRGBA(image.Rectangle{Max: from}), image.NewRGBA(image.Rectangle{Max: to})
		filter := newBoxFilter(from, to)
		part := image.Rect(random.IntN(from.X), random.IntN(from.Y), random.IntN(from.X+1), random.IntN(from.Y+1))
		for _, area := range []image.Rectangle{src.Rect, part} {
			scribble(random, src, area)
			filter.apply(dst, src, area)
		}
		require.True(t, dst.Opaque())
		for i, got := range dst.Pix {
			require.InDelta(t, exactMean(src, to, image.Pt(i/4%to.X, i/4/to.X), i%4), got, 3, "%v to %v", from, to)
		}
	}
}

func BenchmarkShrinkWholeScreen(b *testing.B) {
	src, dst := image.NewRGBA(image.Rect(0, 0, 1920, 1080)), image.NewRGBA(image.Rect(0, 0, 900, 506))
	scribble(rand.New(rand.NewPCG(1, 2)), src, src.Rect)
	filter := newBoxFilter(src.Rect.Max, dst.Rect.Max)
	for b.Loop() {
		filter.apply(dst, src, src.Rect)
	}
}
