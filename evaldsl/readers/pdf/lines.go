package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// piece is one string as it is drawn: from where to where, and how large.
type piece struct {
	text                   string
	x, y, endX, endY, size float64
}

// phrases joins the pieces that follow one another directly, in whichever direction they run.
func phrases(pieces []piece) []piece {
	var joined []piece
	for len(pieces) > 0 {
		phrase := pieces[0]
		var text strings.Builder
		for first := true; len(pieces) > 0; pieces, first = pieces[1:], false {
			p := pieces[0]
			if !first && math.Hypot(p.x-phrase.endX, p.y-phrase.endY) > 0.15*p.size {
				break
			}
			text.WriteString(p.text)
			phrase.endX, phrase.endY = p.endX, p.endY
		}
		phrase.text = text.String()
		joined = append(joined, phrase)
	}
	return joined
}

// lines orders text by its place, since the order of drawing differs between exports of one page.
func lines(pieces []piece) []string {
	rest := phrases(pieces)
	slices.SortStableFunc(rest, func(a, b piece) int { return cmp.Compare(b.y, a.y) })
	var all []string
	for len(rest) > 0 {
		n := 1
		for n < len(rest) && rest[0].y-rest[n].y < 0.5*max(rest[0].size, rest[n].size) {
			n++
		}
		slices.SortStableFunc(rest[:n], func(a, b piece) int { return cmp.Compare(a.x, b.x) })
		var line strings.Builder
		for i, p := range rest[:n] {
			if i > 0 && p.x-rest[i-1].endX > 0.15*p.size {
				line.WriteByte(' ')
			}
			line.WriteString(p.text)
		}
		if words := strings.Fields(line.String()); len(words) > 0 {
			all = append(all, strings.Join(words, " "))
		}
		rest = rest[n:]
	}
	return all
}
