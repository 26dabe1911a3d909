package facts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"deskstudio/model"
)

// Missing is the error for a key, item or field that a value does not have. It counts as an absence.
type Missing struct {
	In, Key any
}

// Is makes the error match model.ErrAbsent.
func (*Missing) Is(target error) bool { return target == model.ErrAbsent }

func (m *Missing) Error() string {
	name, named := m.Key.(string)
	switch {
	case m.In == nil:
		return "is nil, so it has no " + Brief(m.Key)
	case !named && KindOf(m.In) == KindList:
		return fmt.Sprintf("has no item %s: its length is %d", Brief(m.Key), reflect.ValueOf(m.In).Len())
	}
	message := "has no " + Brief(m.Key)
	keys, _ := Keys(m.In)
	var names []string
	for _, key := range keys[:min(len(keys), 1000)] {
		names = append(names, fmt.Sprint(key))
	}
	if near := Nearest(name, names); near != "" {
		return fmt.Sprintf("%s (it has %s)", message, Brief(near))
	}
	if len(keys) > 0 && len(keys) <= 8 {
		return fmt.Sprintf("%s (it has %s)", message, strings.Trim(Brief(keys), "[]"))
	}
	return message
}

// Member is value.key or value[key]. A key that is not there is a *Missing error, never a zero.
func Member(ctx context.Context, value, key any) (any, error) {
	name, named := key.(string)
	if m, ok := value.(map[string]any); ok && named {
		if item, ok := m[name]; ok {
			return showAny(item)
		}
		return nil, &Missing{value, key}
	}
	v := reflect.ValueOf(value)
	switch KindOf(value) {
	case KindNil:
	case KindStruct:
		if f := FieldOf(v.Type(), name); f != nil {
			return f.Read(ctx, value)
		}
	case KindMap:
		if item, ok := lookup(value, key); ok {
			return showAny(item)
		}
	case KindList:
		i, err := position(v, key)
		if err != nil {
			return nil, err
		}
		if i >= 0 {
			return show(v.Index(i))
		}
	default:
		return nil, fmt.Errorf("is %s, which has no %s", Brief(value), Brief(key))
	}
	return nil, &Missing{value, key}
}

func showAny(value any) (any, error) {
	switch value.(type) {
	case nil, bool, int, float64, string:
		return value, nil
	}
	return show(reflect.ValueOf(value))
}

// keyText lets a number stand for the key that spells it, as a row's does.
func keyText(key any) (string, bool) {
	if number, ok := Number(key); ok {
		return strconv.FormatFloat(number, 'f', -1, 64), true
	}
	name, ok := key.(string)
	return name, ok
}

func lookup(container, key any) (any, bool) {
	name, named := keyText(key)
	if table, ok := container.(Table); ok {
		return table.Get(name)
	}
	m := reflect.ValueOf(container)
	var item reflect.Value
	switch t := m.Type().Key(); {
	case t.Kind() == reflect.String && named:
		item = m.MapIndex(reflect.ValueOf(name).Convert(t))
	case t.Kind() == reflect.String:
	case KindOf(key) == KindText && t.Kind() == reflect.Interface:
		item = m.MapIndex(reflect.ValueOf(key))
	default:
		for _, k := range sortedKeys(m) {
			if Equal(k, key) {
				item = m.MapIndex(reflect.ValueOf(&k).Elem())
				break
			}
		}
	}
	if !item.IsValid() {
		return nil, false
	}
	return item.Interface(), true
}

// position finds an item by its place, from the end when negative, or by its key. It is -1 when there is none.
func position(list reflect.Value, key any) (int, error) {
	if number, ok := Number(key); ok && number == math.Trunc(number) {
		if number < 0 {
			number += float64(list.Len())
		}
		if number < 0 || number >= float64(list.Len()) {
			return -1, nil
		}
		return int(number), nil
	}
	names, keyed := itemKeys(list)
	if name, ok := key.(string); ok && keyed {
		return slices.Index(names, name), nil
	}
	return -1, fmt.Errorf("is a list, which has no %s", Brief(key))
}

// itemKeys names the items of a list whose item type has a key field.
func itemKeys(list reflect.Value) ([]string, bool) {
	t := list.Type().Elem()
	if t.Kind() == reflect.Interface && list.Len() > 0 && !list.Index(0).IsNil() {
		t = list.Index(0).Elem().Type() // as filter and sortBy leave it
	}
	key := KeyOf(t)
	if key == nil {
		return nil, false
	}
	names := make([]string, list.Len())
	for i := range names {
		item := reflect.ValueOf(list.Index(i).Interface())
		if !item.IsValid() || item.Type() != t {
			return nil, false
		}
		if name := key.stored(item); name.IsValid() {
			names[i] = name.String()
		}
	}
	return names, true
}

// Has answers `key in value`: a map has its keys, and a list its items and their names.
func Has(value, key any) (bool, error) {
	if table, ok := value.(Table); ok {
		name, _ := keyText(key)
		return table.Has(name), nil
	}
	v := reflect.ValueOf(value)
	name, named := key.(string)
	switch KindOf(value) {
	case KindMap:
		_, ok := lookup(value, key)
		return ok, nil
	case KindStruct:
		return FieldOf(v.Type(), name) != nil, nil
	case KindList:
		if names, keyed := itemKeys(v); keyed && named {
			return slices.Contains(names, name), nil
		}
		items, err := Items(value)
		return slices.ContainsFunc(items, func(item any) bool { return Equal(item, key) }), err
	}
	return false, fmt.Errorf("%s is not a list or a map", Brief(value))
}

// Keys lists a map's keys in a stable order, a list's item names, or a struct's facts.
func Keys(value any) ([]any, bool) {
	keys := []any{}
	if table, ok := value.(Table); ok {
		for key := range table.Keys() {
			keys = append(keys, key)
		}
		return keys, true
	}
	switch v := reflect.ValueOf(value); KindOf(value) {
	case KindMap:
		return sortedKeys(v), true
	case KindStruct:
		for _, f := range Fields(v.Type()) {
			if !f.Derived {
				keys = append(keys, f.Name)
			}
		}
		return keys, true
	case KindList:
		names, keyed := itemKeys(v)
		for _, name := range names {
			keys = append(keys, name)
		}
		return keys, keyed || v.Len() == 0
	}
	return nil, false
}

func sortedKeys(m reflect.Value) []any {
	keys := make([]any, 0, m.Len())
	for key := range m.Seq() {
		shown, _ := show(key) // a key is never lazy
		keys = append(keys, shown)
	}
	slices.SortFunc(keys, func(a, b any) int {
		x, _ := Number(a)
		y, _ := Number(b)
		if order := cmp.Or(cmp.Compare(KindOf(a), KindOf(b)), cmp.Compare(x, y)); order != 0 {
			return order
		}
		if text, ok := a.(string); ok {
			return strings.Compare(text, b.(string))
		}
		return strings.Compare(Literal(a), Literal(b))
	})
	return keys
}

// Items gives a list's items as expressions see them. The caller must not change the result.
func Items(list any) ([]any, error) {
	if items, ok := list.([]any); ok {
		return items, nil
	}
	if KindOf(list) != KindList {
		return nil, fmt.Errorf("%s is not a list", Brief(list))
	}
	v := reflect.ValueOf(list)
	items := make([]any, v.Len())
	for i := range items {
		var err error
		if items[i], err = show(v.Index(i)); err != nil {
			return nil, err
		}
	}
	return items, nil
}
