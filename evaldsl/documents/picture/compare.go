package picture

import (
	"errors"
	"fmt"
	"image"
	"math"

	"deskstudio/evaldsl/documents/fingerprint"
)

// Visual is a picture, or a document that is one.
type Visual interface{ picture() *Picture }

func (p *Picture) picture() *Picture { return p }

// What can just be told apart, in levels of 255, and in doublings of the contrast between neighbouring pixels.
const (
	noticedInOneCell = 14
	noticedOverall   = 2.6
	noticedFocus     = 1
)

// Likeness is from 0 to 1.
func (p *Picture) Likeness(other Visual) float64 {
	return fingerprint.Likeness(Distance(p, other.picture()))
}

// Distance is 1 for pictures that can just be told apart.
// It goes by the worst cell as well as the mean, so that a small missing object is not averaged away.
func Distance(p, q *Picture) float64 {
	a, b := p.current(), q.current()
	worst, mean := a.thumbnail().distance(b.thumbnail())
	focus := 0.0
	if size := a.image.Bounds().Size(); size == b.image.Bounds().Size() && min(size.X, size.Y) >= 64 {
		const flat = 2 // so that the noise of compression on a smooth picture is no change of focus
		focus = math.Abs(math.Log2((math.Sqrt(a.detail().variance) + flat) / (math.Sqrt(b.detail().variance) + flat)))
	}
	return max(worst/noticedInOneCell, mean/noticedOverall, focus/noticedFocus)
}

func (g *grid) distance(other *grid) (worst, mean float64) {
	cells := func(a, b int) int { return min(a, b, max(min(min(a, b)/4, 48), printCells)) }
	width, height := cells(g.width, other.width), cells(g.height, other.height)
	a, b := g.resized(width, height), other.resized(width, height)
	for i := range a.cells {
		var d [4]float64
		for c := range d {
			d[c] = float64(a.cells[i][c] - b.cells[i][c])
		}
		// Compression keeps colour less exactly than brightness.
		bright := 0.299*d[0] + 0.587*d[1] + 0.114*d[2]
		cell := max(math.Abs(bright), math.Abs(d[0]-bright)/2, math.Abs(d[2]-bright)/2, math.Abs(d[3]))
		worst, mean = max(worst, cell), mean+cell
	}
	return worst, mean / float64(len(a.cells))
}

func (p *Picture) paired(other Visual) (a, b image.Image, err error) {
	a, b = p.sized(), other.picture().sized()
	if x, y := a.Bounds().Size(), b.Bounds().Size(); x != y {
		return nil, nil, fmt.Errorf("the pictures differ in size: %d by %d, and %d by %d", x.X, x.Y, y.X, y.Y)
	}
	return a, b, nil
}

// Difference is the mean absolute difference of the channels, over black.
func (p *Picture) Difference(other Visual) (float64, error) {
	a, b, err := p.paired(other)
	if err != nil {
		return 0, err
	}
	sum, rowOfB := 0, rowReader(b)
	for y, left := range rows(a) {
		right := rowOfB(y)
		for i := range left {
			if alpha := i | 3; i != alpha {
				d := int(left[i])*int(left[alpha]) - int(right[i])*int(right[alpha])
				sum += max(d, -d)
			}
		}
	}
	return float64(sum) / 255 / float64(3*a.Bounds().Dx()*a.Bounds().Dy()), nil
}

// moments is the sums over a block of a, b, a² + b² and ab.
type moments struct{ a, b, squares, products int32 }

// SSIM is the mean over windows of 8 by 8 that lie 4 apart, as x264 and ffmpeg take it.
func (p *Picture) SSIM(other Visual) (float64, error) {
	first, second, err := p.paired(other)
	if err != nil {
		return 0, err
	}
	a, b := brightness(first), brightness(second)
	columns, lines := a.Rect.Dx()/4, a.Rect.Dy()/4
	if columns < 2 || lines < 2 {
		return 0, errors.New("the pictures are smaller than 8 by 8")
	}
	const c1, c2 = 0.01 * 0.01 * 255 * 255 * 64, 0.03 * 0.03 * 255 * 255 * 64 * 63
	above, below, total := make([]moments, columns), make([]moments, columns), 0.0
	for line := range lines {
		above, below = below, above
		blockMoments(below, a, b, 4*line)
		for x := 0; line > 0 && x < columns-1; x++ {
			m, n, o, q := above[x], above[x+1], below[x], below[x+1]
			sa, sb := float64(m.a+n.a+o.a+q.a), float64(m.b+n.b+o.b+q.b)
			variances := 64*float64(m.squares+n.squares+o.squares+q.squares) - sa*sa - sb*sb
			covariance := 64*float64(m.products+n.products+o.products+q.products) - sa*sb
			total += (2*sa*sb + c1) * (2*covariance + c2) / ((sa*sa + sb*sb + c1) * (variances + c2))
		}
	}
	return total / float64((columns-1)*(lines-1)), nil
}

func blockMoments(blocks []moments, a, b *image.Gray, top int) {
	clear(blocks)
	for y := top; y < top+4; y++ {
		left, right := a.Pix[y*a.Stride:], b.Pix[y*b.Stride:]
		for i := range blocks {
			l, r, m := (*[4]byte)(left[4*i:]), (*[4]byte)(right[4*i:]), &blocks[i]
			l0, l1, l2, l3 := int32(l[0]), int32(l[1]), int32(l[2]), int32(l[3])
			r0, r1, r2, r3 := int32(r[0]), int32(r[1]), int32(r[2]), int32(r[3])
			m.a += l0 + l1 + l2 + l3
			m.b += r0 + r1 + r2 + r3
			m.squares += l0*l0 + l1*l1 + l2*l2 + l3*l3 + r0*r0 + r1*r1 + r2*r2 + r3*r3
			m.products += l0*r0 + l1*r1 + l2*r2 + l3*r3
		}
	}
}
