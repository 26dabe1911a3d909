//go:build linux

package e2e

import (
	"image"
	"image/draw"
	"math"
)

// likeness is the least correlation at which a part of the screen is taken for a stencil.
const likeness = 0.93

// stencil is the shape of a label or an icon: bright where there is ink. It matches in any two colours.
type stencil struct {
	*image.Gray
	edges [][2]image.Point // a few pairs of ink and bare paper, which reject most places at once
}

func gray(src image.Image) *image.Gray {
	dst := image.NewGray(src.Bounds())
	draw.Draw(dst, dst.Rect, src, dst.Rect.Min, draw.Src)
	return dst
}

// newStencil trims a drawing in white on black to its ink, with a margin of bare paper.
func newStencil(drawing image.Image) stencil {
	whole := gray(drawing)
	var ink image.Rectangle
	var edges [][2]image.Point
	for x := whole.Rect.Min.X; x < whole.Rect.Max.X; x++ {
		for y := whole.Rect.Min.Y; y < whole.Rect.Max.Y; y++ {
			if whole.GrayAt(x, y).Y > 0x20 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
			if whole.GrayAt(x, y).Y > 0x80 && whole.GrayAt(x+2, y).Y < 0x10 {
				edges = append(edges, [2]image.Point{{x, y}, {x + 2, y}})
			}
		}
	}
	s := stencil{Gray: whole.SubImage(ink.Inset(-2)).(*image.Gray)}
	for i := 0; i < len(edges); i += len(edges)/16 + 1 {
		s.edges = append(s.edges, edges[i])
	}
	return s
}

// find gives the first place in the area where the stencil shows, in reading order.
func (s stencil) find(screen *image.Gray, area image.Rectangle) (image.Rectangle, bool) {
	area = area.Intersect(screen.Rect)
	for y := area.Min.Y; y+s.Rect.Dy() <= area.Max.Y; y++ {
		for x := area.Min.X; x+s.Rect.Dx() <= area.Max.X; x++ {
			shift := image.Pt(x, y).Sub(s.Rect.Min)
			if s.hasEdges(screen, shift) && s.correlation(screen, shift) >= likeness {
				return s.Rect.Add(shift), true
			}
		}
	}
	return image.Rectangle{}, false
}

func (s stencil) hasEdges(screen *image.Gray, shift image.Point) bool {
	level := func(p image.Point) int { return int(screen.Pix[screen.PixOffset(p.X+shift.X, p.Y+shift.Y)]) }
	first := 0
	for _, edge := range s.edges {
		step := level(edge[0]) - level(edge[1])
		if first == 0 {
			first = step
		}
		if step*first < 64 {
			return false
		}
	}
	return true
}

// correlation is Pearson's, without its sign: dark on light is as good as light on dark.
func (s stencil) correlation(screen *image.Gray, shift image.Point) float64 {
	var n, sumA, sumB, sumAA, sumBB, sumAB float64
	for y := s.Rect.Min.Y; y < s.Rect.Max.Y; y++ {
		for x := s.Rect.Min.X; x < s.Rect.Max.X; x++ {
			a, b := float64(s.GrayAt(x, y).Y), float64(screen.GrayAt(x+shift.X, y+shift.Y).Y)
			n, sumA, sumB = n+1, sumA+a, sumB+b
			sumAA, sumBB, sumAB = sumAA+a*a, sumBB+b*b, sumAB+a*b
		}
	}
	return math.Abs(n*sumAB-sumA*sumB) / math.Sqrt((n*sumAA-sumA*sumA)*(n*sumBB-sumB*sumB))
}
