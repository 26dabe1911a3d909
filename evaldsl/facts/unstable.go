package facts

import "reflect"

// Partial is a struct that was read from a format with no place for some of its fields, as Plain SVG has none for layers.
// In a comparison such a field is incidental: the later document does not say that it changed.
type Partial interface {
	Lacks(name string) bool
}

func lackedBy(later any, f *Field) bool {
	p, ok := later.(Partial)
	return ok && p.Lacks(f.Name)
}

// MadeUpKey reports whether an item's key is incidental, as an id that the app made up is.
// An equally right document may have the same item under another key.
func MadeUpKey(item any) bool {
	if KindOf(item) != KindStruct {
		return false
	}
	key := KeyOf(reflect.TypeOf(item))
	return key != nil && incidentalIn(item, key)
}

// matchMadeUp pairs, in order, the items with made-up keys that have no partner yet.
func matchMadeUp(left, right reflect.Value, partners []int, taken []bool) {
	madeUp := func(list reflect.Value, i int) bool { return MadeUpKey(orUnknown(show(list.Index(i)))) }
	i := 0
	for j := range partners {
		if partners[j] >= 0 || !madeUp(right, j) {
			continue
		}
		for i < len(taken) && (taken[i] || !madeUp(left, i)) {
			i++
		}
		if i < len(taken) {
			partners[j], taken[i] = i, true
		}
	}
}
