package spreadsheet

import (
	"cmp"
	"strconv"
	"strings"
)

// The size of a sheet.
const (
	MaxRows    = 1 << 20
	MaxColumns = 1 << 14
)

// Ref is a cell's place. Rows and columns count from 1.
type Ref struct{ Row, Column int32 }

// ParseRef reads an address such as B2 or $b$2.
func ParseRef[Text string | []byte](text Text) (Ref, bool) {
	ref, ok := parseEdge(text)
	return ref, ok && ref.Row > 0 && ref.Column > 0
}

// parseEdge also accepts a column or a row alone, and leaves the other zero.
func parseEdge[Text string | []byte](text Text) (ref Ref, ok bool) {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '$':
		case c|0x20 >= 'a' && c|0x20 <= 'z' && ref.Row == 0:
			ref.Column = ref.Column*26 + int32(c|0x20-'a') + 1
		case c >= '1' && c <= '9' || c == '0' && ref.Row > 0:
			ref.Row = ref.Row*10 + int32(c-'0')
		default:
			return ref, false
		}
		if ref.Row > MaxRows || ref.Column > MaxColumns {
			return ref, false
		}
	}
	return ref, ref != Ref{}
}

// ColumnName is a column's letters.
func ColumnName(column int32) string {
	var letters [8]byte
	i := len(letters)
	for ; column > 0; column = (column - 1) / 26 {
		i--
		letters[i] = byte('A' + (column-1)%26)
	}
	return string(letters[i:])
}

func (r Ref) String() string { return ColumnName(r.Column) + strconv.Itoa(int(r.Row)) }

// Compare orders cells as they are read: by row, then by column.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(cmp.Compare(r.Row, other.Row), cmp.Compare(r.Column, other.Column))
}

// Area is a rectangle of cells. An open end reaches the edge of the sheet.
type Area struct{ From, To Ref }

// ParseArea reads A1, A1:C5, E2:E, E:F or 2:3.
func ParseArea(text string) (Area, bool) {
	first, last, ranged := strings.Cut(text, ":")
	if !ranged {
		ref, ok := ParseRef(text)
		return Area{ref, ref}, ok
	}
	a, okA := parseEdge(first)
	b, okB := parseEdge(last)
	a = Ref{max(a.Row, 1), max(a.Column, 1)}
	b = Ref{cmp.Or(b.Row, MaxRows), cmp.Or(b.Column, MaxColumns)}
	return Area{
		Ref{min(a.Row, b.Row), min(a.Column, b.Column)},
		Ref{max(a.Row, b.Row), max(a.Column, b.Column)},
	}, okA && okB
}

// Contains reports whether the cell is in the area.
func (a Area) Contains(r Ref) bool {
	return r.Row >= a.From.Row && r.Row <= a.To.Row && r.Column >= a.From.Column && r.Column <= a.To.Column
}

func (a Area) String() string { return a.From.String() + ":" + a.To.String() }
