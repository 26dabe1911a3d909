package theme

import (
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	stock "fyne.io/fyne/v2/theme"
)

// Icon is a line drawing on a 16 by 16 grid, and a fyne.Resource in the colour of text. Strokes are joined by ";":
// "x y x y ..." is a line through points, "fill x y ..." a polygon, "arc x y radius from to" an arc
// (degrees, clockwise from the right) and "dot x y radius" a disc.
type Icon string

// In is the icon in another colour of the theme.
func (i Icon) In(color fyne.ThemeColorName) fyne.Resource {
	return stock.NewColoredResource(i.svg(), color)
}

// Name implements fyne.Resource.
func (i Icon) Name() string { return i.In(Text).Name() }

// Content implements fyne.Resource.
func (i Icon) Content() []byte { return i.In(Text).Content() }

// ThemeColorName lets Fyne's own widgets tint the icon.
func (Icon) ThemeColorName() fyne.ThemeColorName { return Text }

var drawn sync.Map // Icon to fyne.Resource

func (i Icon) svg() fyne.Resource {
	svg, ok := drawn.Load(i)
	if !ok {
		svg = fyne.NewStaticResource(fmt.Sprintf("icon-%x.svg", crc32.ChecksumIEEE([]byte(i))),
			[]byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="`+i.outline()+`"/></svg>`))
		drawn.Store(i, svg)
	}
	return svg.(fyne.Resource)
}

const halfPen = 0.68

// outline is the icon as filled shapes, all clockwise. Fyne neither tints nor scales an SVG stroke.
func (i Icon) outline() string {
	var d strings.Builder
	for stroke := range strings.SplitSeq(string(i), ";") {
		kind, n := "", []float64{}
		for word := range strings.FieldsSeq(stroke) {
			if v, err := strconv.ParseFloat(word, 64); err == nil {
				n = append(n, v)
			} else {
				kind = word
			}
		}
		switch kind {
		case "dot":
			polygon(&d, arc(n[0], n[1], n[2], 0, 2*math.Pi))
		case "arc":
			from, to := n[3]*math.Pi/180, n[4]*math.Pi/180
			polygon(&d, append(arc(n[0], n[1], n[2]+halfPen, from, to), arc(n[0], n[1], n[2]-halfPen, to, from)...))
		case "fill":
			polygon(&d, n)
			line(&d, append(n, n[0], n[1]))
		default:
			line(&d, n)
		}
	}
	return d.String()
}

// line draws each segment with round ends.
func line(d *strings.Builder, p []float64) {
	for ; len(p) >= 4; p = p[2:] {
		side := math.Atan2(p[3]-p[1], p[2]-p[0]) + math.Pi/2
		polygon(d, append(arc(p[0], p[1], halfPen, side, side+math.Pi), arc(p[2], p[3], halfPen, side-math.Pi, side)...))
	}
}

func arc(x, y, radius, from, to float64) []float64 {
	steps := max(4, int(math.Abs(to-from)*radius))
	var points []float64
	for s := range steps + 1 {
		sin, cos := math.Sincos(from + (to-from)*float64(s)/float64(steps))
		points = append(points, x+radius*cos, y+radius*sin)
	}
	return points
}

func polygon(d *strings.Builder, p []float64) {
	for verb := 'M'; len(p) >= 2; verb, p = 'L', p[2:] {
		fmt.Fprintf(d, "%c%.2f %.2f", verb, p[0], p[1])
	}
	d.WriteByte('Z')
}
