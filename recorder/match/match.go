// Package match finds a small picture on a screen, allowing for highlights, carets and other font rendering.
// It imports no other package of this module.
package match

import (
	"image"
	"math"
)

// Likeness says how well a part of a screen shows a pattern.
type Likeness int

// The likenesses, from worst to best.
const (
	Different Likeness = iota
	// Faded has the same shapes with much less contrast, as a button has while it is disabled.
	Faded
	// Similar has the same shapes, in other colours or drawn slightly differently.
	Similar
	// Same has the same pixels, but for a caret's worth.
	Same
)

const (
	sameLevel    = 20   // grey levels by which two pixels may differ and count as one
	caretColumns = 2    // columns that may differ altogether
	strayShare   = 1600 // and one pixel in this many
	stripWidth   = 24   // shapes are compared a strip at a time, since text drifts between font versions
	driftX       = 2    // how far a strip may drift sideways
	driftY       = 1    // and up or down
	fadedPercent = 58   // of the pattern's contrast
	worstScore   = 0.7  // the least correlation of a strip that holds a fair part of the shapes
	similarScore = 0.8  // and the least mean
	// Other rendering costs every strip alike. One strip that is worse than another by this much holds other text.
	widestSpread = 0.11
)

// Pattern is a picture prepared for finding.
type Pattern struct {
	grey, edges plane
}

// New prepares a picture.
func New(picture image.Image) *Pattern {
	grey := greyOf(picture, picture.Bounds())
	return &Pattern{grey: grey, edges: grey.edges()}
}

// Size is the pattern's size.
func (p *Pattern) Size() image.Point { return image.Pt(p.grey.w, p.grey.h) }

// Distinct reports whether the pattern has shapes enough to be told from its surroundings.
func (p *Pattern) Distinct() bool { return p.edges.columnsAbove(inkLevel) >= 14 }

// At compares the pattern with the part of the screen whose top left corner is given.
func (p *Pattern) At(screen image.Image, corner image.Point) Likeness {
	area := image.Rectangle{Min: corner, Max: corner.Add(p.Size())}
	if area.Empty() || !area.In(screen.Bounds()) {
		return Different
	}
	if p.same(greyOf(screen, area)) {
		return Same
	}
	around := area.Inset(-driftX - 2).Intersect(screen.Bounds())
	edges, offset := greyOf(screen, around).edges(), corner.Sub(around.Min)
	switch {
	case !p.similar(edges, offset):
		return Different
	case p.Distinct() && 100*edges.peak(area.Sub(around.Min)) < fadedPercent*p.edges.peak(area.Sub(corner)):
		return Faded
	default:
		return Similar
	}
}

func (p *Pattern) same(other plane) bool {
	columns := make([]int, other.w+caretColumns)
	total := 0
	for i, v := range other.v {
		if d := v - p.grey.v[i]; d > sameLevel || d < -sameLevel {
			columns[i%other.w]++
			total++
		}
	}
	caret := 0
	for x := range other.w {
		caret = max(caret, columns[x]+columns[x+1])
	}
	return total-caret <= len(other.v)/strayShare
}

// similar correlates edges, which a highlight leaves in place even when it turns dark text light.
func (p *Pattern) similar(screen plane, corner image.Point) bool {
	type strip struct{ score, weight float64 }
	var strips []strip
	var total float64
	inner := image.Rect(0, 0, p.edges.w, p.edges.h).Inset(2)
	count := max(1, inner.Dx()/stripWidth)
	for i := range count {
		part := inner
		part.Min.X, part.Max.X = inner.Min.X+i*inner.Dx()/count, inner.Min.X+(i+1)*inner.Dx()/count
		var best strip
		for dy := -driftY; dy <= driftY; dy++ {
			for dx := -driftX; dx <= driftX; dx++ {
				score, weight := correlate(p.edges, part, screen, corner.Add(image.Pt(dx, dy)))
				best.score = max(best.score, score)
				if dx == 0 && dy == 0 {
					best.weight = weight
				}
			}
		}
		strips = append(strips, best)
		total += best.weight
	}
	if total < faint*float64(inner.Dx()*inner.Dy()) {
		return false // blank on both sides, and not the same: another background
	}
	mean, worst, best := 0.0, 1.0, 0.0
	for _, s := range strips {
		mean += s.score * s.weight / total
		if s.weight > total/float64(3*len(strips)) {
			worst, best = min(worst, s.score), max(best, s.score)
		}
	}
	return mean >= similarScore && worst >= worstScore && best-worst <= widestSpread
}

// faint is the variance of edges below which an area is blank.
const faint = 4

// correlate compares part of a with the same part of b, moved by shift. The weight is the larger of their variations.
func correlate(a plane, part image.Rectangle, b plane, shift image.Point) (score, weight float64) {
	part = part.Intersect(image.Rect(0, 0, b.w, b.h).Sub(shift))
	if part.Empty() {
		return 0, 0
	}
	var sumA, sumB, sumAA, sumBB, sumAB int64
	for y := part.Min.Y; y < part.Max.Y; y++ {
		rowB := b.row(y + shift.Y)[part.Min.X+shift.X:]
		for i, va := range a.row(y)[part.Min.X:part.Max.X] {
			x, z := int64(va), int64(rowB[i])
			sumA, sumB, sumAA, sumBB, sumAB = sumA+x, sumB+z, sumAA+x*x, sumBB+z*z, sumAB+x*z
		}
	}
	n := float64(part.Dx() * part.Dy())
	varA, varB := float64(sumAA)-float64(sumA*sumA)/n, float64(sumBB)-float64(sumB*sumB)/n
	if varA <= 0 || varB <= 0 {
		return 0, max(varA, varB, 0)
	}
	return (float64(sumAB) - float64(sumA*sumB)/n) / math.Sqrt(varA*varB), max(varA, varB)
}
