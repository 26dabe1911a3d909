package svg

import (
	"math"
	"math/cmplx"

	"deskstudio/evaldsl/documents/fingerprint"
)

// outline is a shape as runs of straight lines on the page.
type outline struct {
	lines [][]point
	nodes int
}

type bounds struct {
	left, top, right, bottom float64
	set                      bool
}

func (a bounds) union(b bounds) bounds {
	if !a.set {
		return b
	} else if !b.set {
		return a
	}
	return bounds{min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom), true}
}

func (a bounds) grown(by float64) bounds {
	return bounds{a.left - by, a.top - by, a.right + by, a.bottom + by, a.set}
}

// box rounds to what the lines that stand for a curve can vouch for.
func (a bounds) box() Box {
	near := func(v float64) float64 { return round(math.Round(v*100) / 100) }
	return Box{near(a.left), near(a.top), near(a.right - a.left), near(a.bottom - a.top)}
}

func (o *outline) bounds() (all bounds) {
	for _, line := range o.lines {
		for _, p := range line {
			all = all.union(bounds{real(p), imag(p), real(p), imag(p), true})
		}
	}
	return all
}

// fingerprint shares the outline's length among a grid of points over its box, each bit going to the nearest four.
// So it does not depend on where the outline starts, which way it runs or how its curves are cut.
func (o *outline) fingerprint() string {
	const side, samplesAcross = 5, 48
	box := o.bounds()
	unit := func(p point) point {
		return complex((real(p)-box.left)/max(box.right-box.left, 0.01), (imag(p)-box.top)/max(box.bottom-box.top, 0.01))
	}
	var shares [side * side]float64
	total := 0.0
	for _, line := range o.lines {
		for i := 1; i < len(line); i++ {
			from, step := unit(line[i-1]), unit(line[i])-unit(line[i-1])
			size := cmplx.Abs(step)
			if !(size > 0 && size < 2) {
				continue
			}
			n := math.Ceil(size * samplesAcross)
			for k := 0.5; k < n; k++ {
				p := (from + step*complex(k/n, 0)) * (side - 1)
				column, row := min(max(int(real(p)), 0), side-2), min(max(int(imag(p)), 0), side-2)
				x, y, at := real(p)-float64(column), imag(p)-float64(row), row*side+column
				shares[at] += size / n * (1 - x) * (1 - y)
				shares[at+1] += size / n * x * (1 - y)
				shares[at+side] += size / n * (1 - x) * y
				shares[at+side+1] += size / n * x * y
			}
			total += size
		}
	}
	if total == 0 {
		return ""
	}
	measures := make([]byte, len(shares))
	for i, share := range shares {
		measures[i] = uint8(min(255, max(0, 1000*share/total+0.5)))
	}
	return fingerprint.Encode(measures)
}
