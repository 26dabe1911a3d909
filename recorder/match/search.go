package match

import (
	"cmp"
	"image"
	"slices"
)

const (
	probeCount     = 48 // pixels that are tried at every position, half on edges and half off them
	candidateCount = 24 // positions that are then compared in full
	apart          = 6  // positions closer than this are one find
)

// Find looks for the pattern with its corner within reach of the given one. It gives Different unless
// exactly one place shows the pattern best: one of several equal buttons is not a find.
func (p *Pattern) Find(screen image.Image, corner image.Point, reach int) (image.Point, Likeness) {
	area := image.Rectangle{Min: corner, Max: corner.Add(p.Size())}.Inset(-reach).Intersect(screen.Bounds())
	if !p.Distinct() || area.Dx() < p.grey.w || area.Dy() < p.grey.h {
		return corner, Different
	}
	found, best, equals := corner, Different, 0
	for _, at := range p.candidates(greyOf(screen, area).edges()) {
		at = at.Add(area.Min)
		switch likeness := p.At(screen, at); {
		case likeness > best:
			found, best, equals = at, likeness, 1
		case likeness == best:
			equals++
		}
	}
	if equals != 1 {
		return corner, Different
	}
	return found, best
}

// candidates are the separate positions at which a sample of the pattern's pixels fits best, best first.
func (p *Pattern) candidates(screen plane) []image.Point {
	type fit struct {
		at   image.Point
		miss int32
	}
	probes := p.probes()
	var weight int32
	for _, probe := range probes {
		weight += int32(p.edges.row(probe.Y)[probe.X])
	}
	var fits []fit
	misses := make([]int32, screen.w-p.edges.w+1)
	for y := range screen.h - p.edges.h + 1 {
		clear(misses)
		for _, probe := range probes {
			want := p.edges.row(probe.Y)[probe.X]
			for x, got := range screen.row(y + probe.Y)[probe.X:][:len(misses)] {
				misses[x] += int32(max(got-want, want-got))
			}
		}
		for x, miss := range misses {
			if miss < weight*2/3 { // a blank area misses by the whole weight
				fits = append(fits, fit{image.Pt(x, y), miss})
			}
		}
	}
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Compare(a.miss, b.miss) })
	var chosen []image.Point
	for _, f := range fits {
		near := image.Rectangle{Min: f.at, Max: f.at}.Inset(-apart)
		if !slices.ContainsFunc(chosen, func(c image.Point) bool { return c.In(near) }) {
			if chosen = append(chosen, f.at); len(chosen) == candidateCount {
				break
			}
		}
	}
	return chosen
}

// probes are spread evenly over the pattern's edges, and over the gaps beside them.
func (p *Pattern) probes() []image.Point {
	var on, off []image.Point
	for x := 2; x < p.edges.w-2; x++ {
		for y := range p.edges.h {
			switch row := p.edges.row(y); {
			case row[x] > inkLevel:
				on = append(on, image.Pt(x, y))
			case row[x-2] > inkLevel || row[x+2] > inkLevel:
				off = append(off, image.Pt(x, y))
			}
		}
	}
	var probes []image.Point
	for _, from := range [][]image.Point{on, off} {
		count := min(len(from), probeCount/2)
		for i := range count {
			probes = append(probes, from[i*len(from)/count])
		}
	}
	return probes
}
