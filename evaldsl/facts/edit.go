package facts

import (
	"fmt"
	"reflect"
	"slices"
)

// With is a copy of doc in which the part at path is value. A map gains the key if it lacks it.
// Only what lies on the path is copied; the rest is shared with doc, which is left as it was.
func With(doc any, path Path, value any) (any, error) {
	return edit(doc, path, replacement{value: value})
}

// Without is a copy of doc without the item or key at path; a field becomes zero. It shares as With does.
func Without(doc any, path Path) (any, error) {
	return edit(doc, path, replacement{remove: true})
}

type replacement struct {
	value  any
	remove bool
}

func edit(doc any, path Path, r replacement) (any, error) {
	edited, err := r.apply(reflect.ValueOf(&doc).Elem(), path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path.Address("document"), err)
	}
	return edited.Interface(), nil
}

// apply gives a value that can be assigned wherever v is stored.
func (r replacement) apply(v reflect.Value, path Path) (reflect.Value, error) {
	t := v.Type()
	if t.Kind() == reflect.Struct && t.Implements(lazyType) {
		return r.inLazy(v.Interface().(lazy), path)
	}
	switch {
	case len(path) == 0 && r.value == nil:
		return reflect.Zero(t), nil
	case len(path) == 0:
		return convert(r.value, t)
	case (t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer) && v.IsNil():
		return v, &Missing{Key: path[0].Key()}
	case t.Kind() == reflect.Interface:
		return r.apply(v.Elem(), path)
	case t.Implements(tableType):
		return r.inTable(v.Interface().(Table), path)
	case t.Kind() == reflect.Pointer:
		inner, err := r.apply(v.Elem(), path)
		if err != nil {
			return v, err
		}
		return clone(inner).Addr(), nil
	case t.Kind() == reflect.Struct:
		if f := FieldOf(t, path[0].Name); f != nil && !f.Derived {
			return r.inStruct(v, f.index, path[1:])
		}
	case t.Kind() == reflect.Map:
		return r.inMap(v, path)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return r.inList(v, path)
	}
	return v, &Missing{v.Interface(), path[0].Key()}
}

func (r replacement) inLazy(l lazy, path Path) (inner reflect.Value, err error) {
	if inner = reflect.Zero(l.elem()); len(path) > 0 {
		if inner, err = l.force(); err != nil {
			return inner, err
		}
	}
	if inner, err = r.apply(inner, path); err != nil {
		return inner, err
	}
	return reflect.ValueOf(l.holding(inner)), nil
}

// inStruct copies each embedded struct on the way to the field, since others may share it.
func (r replacement) inStruct(v reflect.Value, index []int, rest Path) (reflect.Value, error) {
	if len(index) == 0 {
		return r.apply(v, rest)
	}
	var copied, result reflect.Value
	if v.Kind() == reflect.Pointer {
		result = reflect.New(v.Type().Elem())
		if copied = result.Elem(); !v.IsNil() {
			copied.Set(v.Elem())
		}
	} else {
		copied = clone(v)
		result = copied
	}
	field, err := r.inStruct(copied.Field(index[0]), index[1:], rest)
	if err == nil {
		copied.Field(index[0]).Set(field)
	}
	return result, err
}

func (r replacement) inTable(table Table, path Path) (reflect.Value, error) {
	key, _ := keyText(path[0].Key())
	value := r.value
	if len(path) > 1 {
		old, ok := table.Get(key)
		if !ok {
			return reflect.Value{}, &Missing{table, key}
		}
		edited, err := r.apply(reflect.ValueOf(&old).Elem(), path[1:])
		if err != nil {
			return edited, err
		}
		value = edited.Interface()
	}
	edited, err := table.With(key, value)
	return reflect.ValueOf(edited), err
}

func (r replacement) inMap(v reflect.Value, path Path) (reflect.Value, error) {
	name, _ := keyText(path[0].Key())
	key := reflect.ValueOf(name).Convert(v.Type().Key())
	old := v.MapIndex(key)
	if !old.IsValid() {
		if len(path) > 1 || r.remove {
			return v, &Missing{v.Interface(), name}
		}
		old = reflect.Zero(v.Type().Elem())
	}
	item, err := r.apply(old, path[1:])
	if err != nil {
		return v, err
	}
	if r.remove && len(path) == 1 {
		item = reflect.Value{}
	}
	copied := reflect.MakeMapWithSize(v.Type(), v.Len())
	for k, value := range v.Seq2() {
		copied.SetMapIndex(k, value)
	}
	copied.SetMapIndex(key, item)
	return copied, nil
}

func (r replacement) inList(v reflect.Value, path Path) (reflect.Value, error) {
	if path[0].Kind == StepOrder {
		return r.inOrder(v)
	}
	i, err := position(v, path[0].Key())
	if err != nil {
		return v, err
	} else if i < 0 {
		return v, &Missing{v.Interface(), path[0].Key()}
	}
	copied := clone(v)
	if v.Kind() == reflect.Slice {
		copied = reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
		if r.remove && len(path) == 1 {
			return reflect.AppendSlice(copied.Slice(0, i), v.Slice(i+1, v.Len())), nil
		}
	}
	item, err := r.apply(v.Index(i), path[1:])
	if err == nil {
		copied.Index(i).Set(item)
	}
	return copied, err
}

// inOrder keeps the items that the replacement names, in its order.
func (r replacement) inOrder(v reflect.Value) (reflect.Value, error) {
	order, err := convert(r.value, reflect.TypeFor[[]string]())
	if err != nil {
		return v, err
	}
	names, _ := itemKeys(v)
	list := reflect.MakeSlice(v.Type(), 0, order.Len())
	for _, name := range order.Interface().([]string) {
		i := slices.Index(names, name)
		if i < 0 {
			return v, &Missing{v.Interface(), name}
		}
		list, names[i] = reflect.Append(list, v.Index(i)), "\x00" // a repeated name means the next such item
	}
	return list, nil
}
