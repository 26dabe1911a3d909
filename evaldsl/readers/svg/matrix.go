package svg

import (
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"

	"deskstudio/evaldsl/formats/xmlpull"
)

// point is x and y as a complex number, which adds and scales as a vector does.
type point = complex128

// matrix is a, b, c, d, e and f, as SVG writes them.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func translation(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }

func (m matrix) times(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[2]*n[1], m[1]*n[0] + m[3]*n[1], m[0]*n[2] + m[2]*n[3], m[1]*n[2] + m[3]*n[3],
		m[0]*n[4] + m[2]*n[5] + m[4], m[1]*n[4] + m[3]*n[5] + m[5],
	}
}

func (m matrix) apply(p point) point {
	return complex(m[0]*real(p)+m[2]*imag(p)+m[4], m[1]*real(p)+m[3]*imag(p)+m[5])
}

func (m matrix) scale() float64 { return math.Sqrt(math.Abs(m[0]*m[3] - m[1]*m[2])) }

// rotation takes a mirror image to be flipped left to right, and then turned.
func (m matrix) rotation() (degrees float64, flipped bool) {
	if flipped = m[0]*m[3] < m[1]*m[2]; flipped {
		m[0], m[1] = -m[0], -m[1]
	}
	if degrees = round(math.Atan2(m[1], m[0]) * 180 / math.Pi); degrees == -180 {
		degrees = 180
	}
	return degrees, flipped
}

func transformOf(text string) matrix {
	m := identity
	for step := range strings.SplitSeq(text, ")") {
		name, arguments, _ := strings.Cut(step, "(")
		given := numbers(arguments)
		if len(given) == 0 {
			continue
		}
		var v matrix
		copy(v[:], given)
		sin, cos := math.Sincos(v[0] * math.Pi / 180)
		switch strings.Trim(name, ", \t\r\n") {
		case "matrix":
			m = m.times(v)
		case "translate":
			m = m.times(translation(v[0], v[1]))
		case "scale":
			m = m.times(matrix{v[0], 0, 0, given[len(given)-1], 0, 0})
		case "rotate":
			m = m.times(matrix{cos, sin, -sin, cos, v[1], v[2]}).times(translation(-v[1], -v[2]))
		case "skewX":
			m = m.times(matrix{1, 0, sin / cos, 1, 0, 0})
		case "skewY":
			m = m.times(matrix{1, sin / cos, 0, 1, 0, 0})
		}
	}
	return m
}

// viewport fits a node's viewBox into a width and height.
func viewport(n *xmlpull.Node, width, height float64) matrix {
	box, aspect := numbers(n.Attr("viewBox")), n.Attr("preserveAspectRatio")
	if len(box) != 4 || min(box[2], box[3], width, height) <= 0 {
		return identity
	}
	x, y := width/box[2], height/box[3]
	if strings.Contains(aspect, "slice") {
		x, y = max(x, y), max(x, y)
	} else if aspect != "none" {
		x, y = min(x, y), min(x, y)
	}
	share := func(axis string) float64 {
		if strings.Contains(aspect, axis+"Min") {
			return 0
		} else if strings.Contains(aspect, axis+"Max") {
			return 1
		}
		return 0.5
	}
	return matrix{x, 0, 0, y, share("x")*(width-x*box[2]) - x*box[0], share("Y")*(height-y*box[3]) - y*box[1]}
}

// scanner reads numbers, which SVG lets run together as in "1.5.5-2".
type scanner []byte

func (s *scanner) skip() {
	for len(*s) > 0 && ((*s)[0] <= ' ' || (*s)[0] == ',') {
		*s = (*s)[1:]
	}
}

func (s *scanner) number() (float64, bool) {
	s.skip()
	v, n := strconv.ParseFloat(*s)
	*s = (*s)[n:]
	return v, n > 0 && math.Abs(v) < 1e15
}

func numbers(text string) (all []float64) {
	s := scanner(text)
	for v, ok := s.number(); ok; v, ok = s.number() {
		all = append(all, v)
	}
	return all
}

var pixelsPer = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}

// length reads the first length of a list in user units. A percentage is of whole.
func length(text string, whole float64) float64 {
	s := scanner(text)
	v, ok := s.number()
	unit := string(s[:len(s)-len(strings.TrimLeft(string(s), "%abcdefghijklmnopqrstuvwxyz"))])
	if !ok {
		return 0
	} else if unit == "%" {
		return v * whole / 100
	}
	return v * pixelsPer[unit]
}
