package translate

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"deskstudio/model/deskcraft"
)

// refusal says why something has no translation.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// Values is a JSON object that notes which keys a translation has read. One that it has not read might change
// the original's verdict, so the metric stays untranslated.
type Values struct {
	items map[string]any // of *Values, []any, string, int, float64, bool and nil
	read  map[string]bool
}

func track(object deskcraft.Object) *Values {
	v := &Values{items: make(map[string]any, len(object)), read: map[string]bool{}}
	for key, value := range object {
		v.items[key] = tracked(value)
	}
	return v
}

func tracked(value any) any {
	switch value := value.(type) {
	case deskcraft.Object:
		return track(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = tracked(item)
		}
		return items
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return int(whole)
		}
		number, _ := value.Float64() // one that is too large is infinite, and then does not compile
		return number
	default:
		return value
	}
}

// Has reports whether the key is there and not null.
func (v *Values) Has(key string) bool {
	if v.items[key] == nil {
		v.read[key] = true
	}
	return v.items[key] != nil
}

// Get is the value of a key that must be there.
func (v *Values) Get(key string) (any, error) {
	if _, ok := v.items[key]; !ok {
		return nil, refuse("it has no %q", key)
	}
	v.read[key] = true
	return v.items[key], nil
}

// Or is the value of a key, or else the original's default.
func (v *Values) Or(key string, otherwise any) any {
	if v.read[key] = true; v.items[key] == nil {
		return otherwise
	}
	return v.items[key]
}

// Keys lists the keys, sorted.
func (v *Values) Keys() []string { return slices.Sorted(maps.Keys(v.items)) }

// plain is the value without tracking. All of it then counts as read.
func plain(value any, reading bool) any {
	switch value := value.(type) {
	case *Values:
		object := make(map[string]any, len(value.items))
		for key, item := range value.items {
			object[key], value.read[key] = plain(item, reading), value.read[key] || reading
		}
		return object
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = plain(item, reading)
		}
		return items
	default:
		return value
	}
}

// unread gives a key, at any depth, that was neither read nor is ignored.
func unread(value any, ignored []string) (string, bool) {
	switch value := value.(type) {
	case *Values:
		for _, key := range value.Keys() {
			if slices.Contains(ignored, key) {
				continue
			}
			if !value.read[key] {
				return key, true
			}
			if inner, ok := unread(value.items[key], ignored); ok {
				return inner, true
			}
		}
	case []any:
		for _, item := range value {
			if key, ok := unread(item, ignored); ok {
				return key, true
			}
		}
	}
	return "", false
}
