package svg

import (
	"math"
	"math/cmplx"
)

// pen draws in a node's own coordinates, and leaves straight lines on the page.
type pen struct {
	*outline
	matrix    matrix
	spend     func(int) bool
	at, start point
}

func (p *pen) move(to point) {
	p.lines, p.at, p.start = append(p.lines, []point{p.matrix.apply(to)}), to, to
	p.nodes++
}

func (p *pen) plot(to point) {
	line := &p.lines[len(p.lines)-1]
	*line, p.at = append(*line, p.matrix.apply(to)), to
}

func (p *pen) line(to point) {
	p.plot(to)
	p.nodes++
}

// steps is how many lines keep a curve of about this size within a hundredth of a px.
func (p *pen) steps(size float64) int {
	n := 2
	if pixels := size * max(math.Hypot(p.matrix[0], p.matrix[1]), math.Hypot(p.matrix[2], p.matrix[3])); pixels > 0 {
		n += int(min(4*math.Sqrt(pixels), 200))
	}
	p.spend(5 * n) // a point is kept, so it costs more than a step
	return n
}

func (p *pen) cubic(b, c, d point) {
	a := p.at
	for i, n := 1, p.steps(cmplx.Abs(b-a)+cmplx.Abs(c-b)+cmplx.Abs(d-c)); i < n; i++ {
		t := complex(float64(i)/float64(n), 0)
		u := 1 - t
		p.plot(u*u*u*a + 3*u*u*t*b + 3*u*t*t*c + t*t*t*d)
	}
	p.line(d)
}

// arc works on the unit circle that the ellipse is an image of.
func (p *pen) arc(rx, ry, degrees float64, large, sweep bool, to point) {
	rx, ry = math.Abs(rx), math.Abs(ry)
	if rx != 0 && ry != 0 && to != p.at {
		turn, middle := cmplx.Rect(1, degrees*math.Pi/180), (p.at+to)/2
		half := (p.at - middle) / turn
		half = complex(real(half)/rx, imag(half)/ry)
		if excess := cmplx.Abs(half); excess > 1 {
			rx, ry, half = rx*excess, ry*excess, half/complex(excess, 0)
		}
		chord := cmplx.Abs(half)
		centre := half * complex(0, math.Sqrt(max(0, 1-chord*chord))/chord)
		if large != sweep {
			centre = -centre
		}
		angle := 2 * math.Asin(min(chord, 1))
		if large {
			angle = 2*math.Pi - angle
		}
		n := p.steps(angle * angle * max(rx, ry))
		if !sweep {
			angle = -angle
		}
		for i := 1; i < n; i++ {
			q := centre + (half-centre)*cmplx.Rect(1, angle*float64(i)/float64(n))
			p.plot(middle + turn*complex(real(q)*rx, imag(q)*ry))
		}
	}
	p.line(to)
}

func (p *pen) rectangle(x, y, width, height, rx, ry float64) {
	right, bottom := x+width, y+height
	p.move(complex(x+rx, y))
	for _, corner := range [4][2]point{
		{complex(right-rx, y), complex(right, y+ry)}, {complex(right, bottom-ry), complex(right-rx, bottom)},
		{complex(x+rx, bottom), complex(x, bottom-ry)}, {complex(x, y+ry), complex(x+rx, y)},
	} {
		p.plot(corner[0])
		p.arc(rx, ry, 0, false, true, corner[1])
	}
	p.nodes--
}

var argumentCount = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7, 'z': 0}

// arguments reads those of one command. An arc's two flags are single digits, and need nothing after them.
func (s *scanner) arguments(command byte) (v [7]float64, ok bool) {
	count, ok := argumentCount[command]
	for i := 0; ok && i < count; i++ {
		if s.skip(); command == 'a' && (i == 3 || i == 4) && len(*s) > 0 {
			v[i], *s = float64((*s)[0]-'0'), (*s)[1:]
		} else {
			v[i], ok = s.number()
		}
	}
	return v, ok
}

// path draws path data up to its first error, as a browser does.
func (p *pen) path(data string) {
	const lower = 'a' - 'A'
	var command, previous byte
	var control point
	s := scanner(data)
	p.spend(len(data) / 16)
	for s.skip(); len(s) > 0 && p.spend(5); s.skip() {
		if s[0] >= 'A' {
			command, s = s[0], s[1:]
		} else if previous == 'z' {
			return
		}
		kind, origin := command|lower, point(0)
		v, ok := s.arguments(kind)
		if !ok || previous == 0 && kind != 'm' {
			return
		}
		if command == kind {
			origin = p.at
		}
		at := func(i int) point { return origin + complex(v[i], v[i+1]) }
		mirrored := p.at
		if kind == 's' && (previous == 'c' || previous == 's') || kind == 't' && (previous == 'q' || previous == 't') {
			mirrored = 2*p.at - control
		}
		quadratic := func(b, c point) { control = b; p.cubic((p.at+2*b)/3, (c+2*b)/3, c) }
		switch previous = kind; kind {
		case 'm':
			p.move(at(0))
			command-- // further pairs are lines
		case 'l':
			p.line(at(0))
		case 'h':
			p.line(complex(real(origin)+v[0], imag(p.at)))
		case 'v':
			p.line(complex(real(p.at), imag(origin)+v[0]))
		case 'c':
			control = at(2)
			p.cubic(at(0), control, at(4))
		case 's':
			control = at(0)
			p.cubic(mirrored, control, at(2))
		case 'q':
			quadratic(at(0), at(2))
		case 't':
			quadratic(mirrored, at(0))
		case 'a':
			p.arc(v[0], v[1], v[2], v[3] != 0, v[4] != 0, at(5))
		case 'z':
			if cmplx.Abs(p.at-p.start) < 1e-3 {
				p.nodes--
			}
			p.plot(p.start)
		}
	}
}
