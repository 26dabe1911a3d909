package yamledit

import (
	"strconv"

	"gopkg.in/yaml.v3"
)

// match says which item of before each item of after was, or -1 for a new one. Items have no identity of their own,
// so the likeliest pairs are made first: the unchanged, then those that kept a field, then those that kept their place.
func match(before, after []*Value) []int {
	was := make([]int, len(after))
	for i := range was {
		was[i] = -1
	}
	taken := make([]bool, len(before))
	for _, likeness := range []func(int, *Value) string{
		func(i int, v *Value) string { return strconv.Itoa(i) + strconv.Quote(v.Key) + v.content() },
		func(_ int, v *Value) string { return strconv.Quote(v.Key) + v.content() },
		func(_ int, v *Value) string { return v.Key },
		func(_ int, v *Value) string { return v.content() },
		func(_ int, v *Value) string { return v.field(0) },
		func(_ int, v *Value) string { return v.field(1) },
		func(i int, _ *Value) string { return strconv.Itoa(i) },
		func(_ int, v *Value) string { return v.firstKey() },
	} {
		free := map[string][]int{}
		for i, item := range before {
			if key := likeness(i, item); !taken[i] && key != "" {
				free[key] = append(free[key], i)
			}
		}
		for i, item := range after {
			if key := likeness(i, item); was[i] < 0 && len(free[key]) > 0 {
				was[i], free[key] = free[key][0], free[key][1:]
				taken[was[i]] = true
			}
		}
	}
	return was
}

// field spells out a mapping's field, unless it is empty and so says nothing of which item this is.
func (v *Value) field(i int) string {
	if v.Kind != yaml.MappingNode || i >= len(v.Items) {
		return ""
	}
	if item := v.Items[i]; !item.Default && (item.Text != "" || len(item.Items) > 0) {
		return item.Key + item.content()
	}
	return ""
}

func (v *Value) firstKey() string {
	if len(v.Items) == 0 {
		return ""
	}
	return v.Items[0].Key
}
