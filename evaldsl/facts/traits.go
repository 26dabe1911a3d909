package facts

import (
	"encoding/hex"
	"math"
	"strings"
)

// Traits is what a reader has declared about a fact, on its own field or on one above it.
type Traits struct {
	Field      *Field // the nearest struct field on its path; nil in a document of maps and lists
	Incidental bool
	Tolerance  float64
}

func (t Traits) under(f *Field) Traits {
	t.Field, t.Incidental = f, t.Incidental || f.Incidental
	if f.Tolerance > 0 {
		t.Tolerance = f.Tolerance
	}
	return t
}

// Alike reports whether two values of the fact count as unchanged: equal, or numbers or #RRGGBB colours within its tolerance.
func (t Traits) Alike(a, b any) bool {
	if same := Equal(a, b); same || t.Tolerance == 0 {
		return same
	}
	left, right := measures(a), measures(b)
	if len(left) == 0 || len(left) != len(right) {
		return false
	}
	for i := range left {
		if !(math.Abs(left[i]-right[i]) <= t.Tolerance) {
			return false
		}
	}
	return true
}

// measures gives a number, or the channels of a colour.
func measures(value any) (numbers []float64) {
	if n, ok := Number(value); ok {
		return []float64{n}
	}
	text, _ := value.(string)
	digits, isColor := strings.CutPrefix(text, "#")
	if channels, err := hex.DecodeString(digits); isColor && err == nil {
		for _, channel := range channels {
			numbers = append(numbers, float64(channel))
		}
	}
	return numbers
}

// Situational is a struct in which a field is incidental only for some values.
type Situational interface {
	IncidentalField(name string) bool
}

func incidentalIn(owner any, f *Field) bool {
	s, ok := owner.(Situational)
	return ok && s.IncidentalField(f.Name)
}
