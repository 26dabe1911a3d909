package editor

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"deskstudio/ui/theme"
)

const (
	padX, padY float32 = 8, 6
	rowHeight  float32 = 19
)

var mono = fyne.TextStyle{Monospace: true}

// row is one line on the screen: the runes from one place up to another, without the line end.
type row struct {
	from, to int
	indent   float32 // of a row that continues a line
}

// page is where each rune of a text lies at one width.
type page struct {
	rows   []row
	starts []float32 // for each place, the width of all before it
}

func measure(text string) float32 {
	return fyne.MeasureText(text, theme.Size(theme.SizeBody), mono).Width
}

// layOut wraps after a space or an opening bracket, or before a dot, and failing that anywhere.
func layOut(text []rune, width float32) (p page) {
	const sample = 64
	cell := measure(strings.Repeat("0", sample)) / sample
	p.starts = make([]float32, len(text)+1)
	for i, r := range text {
		advance := cell
		if joins(r) {
			advance = 0
		} else if r >= utf8.RuneSelf {
			advance = measure(string(r))
		}
		p.starts[i+1] = p.starts[i] + advance
	}
	if width < 12*cell {
		width = math.MaxFloat32 // not yet laid out
	}
	current, gap := row{}, 0
	for i, r := range text {
		if r == '\n' {
			current.to = i
			p.rows, current = append(p.rows, current), row{from: i + 1}
			continue
		}
		if i > 0 && (r != ' ' && strings.ContainsRune(" (", text[i-1]) || r == '.' && strings.ContainsRune(")]", text[i-1])) {
			gap = i
		}
		if r != ' ' && current.indent+p.starts[i+1]-p.starts[current.from] > width {
			if current.to = i; gap > current.from && p.starts[i+1]-p.starts[gap] <= width-2*cell {
				current.to = gap
			}
			p.rows, current = append(p.rows, current), row{from: current.to, indent: 2 * cell}
		}
	}
	current.to = len(text)
	p.rows = append(p.rows, current)
	return p
}

// rowOf is the row that a place is in. One at which a line wraps is in the later.
func (p page) rowOf(at int) int {
	i, found := slices.BinarySearchFunc(p.rows, at, func(r row, at int) int { return r.from - at })
	if !found {
		i--
	}
	return i
}

func (p page) x(r row, at int) float32 { return padX + r.indent + p.starts[at] - p.starts[r.from] }

// point is the top left of a place.
func (p page) point(at int) fyne.Position {
	i := p.rowOf(at)
	return fyne.NewPos(p.x(p.rows[i], at), padY+float32(i)*rowHeight)
}

// end is the last place that is shown in a row.
func (p page) end(i int) int {
	if i+1 < len(p.rows) && p.rows[i+1].from == p.rows[i].to {
		return p.rows[i].to - 1
	}
	return p.rows[i].to
}

// place is the one nearest to a point.
func (p page) place(point fyne.Position) int {
	i := int(math.Floor(float64((point.Y - padY) / rowHeight)))
	switch {
	case point.Y < 0:
		return 0
	case i > len(p.rows) || i == len(p.rows) && point.Y > p.height():
		return len(p.starts) - 1
	}
	i = min(max(i, 0), len(p.rows)-1)
	r := p.rows[i]
	at := r.from
	for at < p.end(i) && (p.x(r, at)+p.x(r, at+1))/2 < point.X {
		at++
	}
	return at
}

func (p page) height() float32 { return 2*padY + float32(len(p.rows))*rowHeight }
