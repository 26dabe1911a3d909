package facts

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Method is the type of a blank field that shows a method of the struct under the field's expr tag:
//
//	_ facts.Method `expr:"last_row" help:"..."`   // LastRow()
//
// The method may take a context first and return an error last. With no other parameter it reads like a field.
// Being computed from its receiver, it follows the edits of [With], which a stored closure would not.
type Method struct{}

// Field is one member of a document's struct, with what its tags declare.
type Field struct {
	Name, Help string
	Type       reflect.Type // of its value or result, as Shown gives it
	Func       *Func        // of a method; nil for a stored field

	Key, ID, Incidental, Derived, Sparse bool
	Lazy                                 bool // it may be costly to read
	Tolerance                            float64
	Follows                              string

	index   []int // of the field, or of the embedded struct that has the method
	context bool
}

// Callable reports whether the member takes arguments.
func (f *Field) Callable() bool { return f.Func != nil && len(f.Func.Params) > 0 }

type layout struct {
	fields []*Field
	byName map[string]*Field
	key    *Field
	ids    []*Field
}

var layouts sync.Map

// Fields lists the members of a struct type, or of a pointer to one, in their declared order.
func Fields(t reflect.Type) []*Field { return layoutOf(t).fields }

// FieldOf is the member of t with the given name, or nil.
func FieldOf(t reflect.Type, name string) *Field { return layoutOf(t).byName[name] }

// KeyOf is the field by which a list of t is indexed, or nil.
func KeyOf(t reflect.Type) *Field { return layoutOf(t).key }

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := &layout{fields: declared(t, nil), byName: map[string]*Field{}}
	for _, f := range l.fields {
		l.byName[f.Name] = f
		if f.Key {
			l.key = f
		}
		if f.ID {
			l.ids = append(l.ids, f)
		}
	}
	layouts.Store(t, l)
	return l
}

func declared(t reflect.Type, index []int) []*Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var fields []*Field
	for i := range t.NumField() {
		sf, at := t.Field(i), append(slices.Clone(index), i)
		name := sf.Tag.Get("expr")
		if name == "" {
			if sf.Anonymous && sf.IsExported() {
				fields = append(fields, declared(sf.Type, at)...)
			}
			continue
		}
		f := &Field{Name: name, Help: sf.Tag.Get("help"), Type: Shown(sf.Type), index: at, Lazy: sf.Type.Implements(lazyType)}
		f.readTag(sf.Tag.Get("fact"))
		if sf.Type == reflect.TypeFor[Method]() {
			f.bind(t, index)
		}
		fields = append(fields, f)
	}
	return fields
}

func (f *Field) readTag(tag string) {
	flags := map[string]*bool{"key": &f.Key, "id": &f.ID, "incidental": &f.Incidental, "derived": &f.Derived, "sparse": &f.Sparse}
	for option := range strings.SplitSeq(tag, ",") {
		name, value, _ := strings.Cut(option, "=")
		number, err := strconv.ParseFloat(value, 64)
		switch {
		case flags[option] != nil:
			*flags[option] = true
		case name == "follows":
			f.Follows = value
		case name == "tol" && err == nil:
			f.Tolerance = number
		case option != "":
			panic(fmt.Sprintf("facts: field %s has the unknown option %q", f.Name, option))
		}
	}
}

func (f *Field) bind(owner reflect.Type, index []int) {
	for m := range reflect.PointerTo(owner).Methods() {
		if !strings.EqualFold(m.Name, strings.ReplaceAll(f.Name, "_", "")) {
			continue
		}
		f.context = m.Type.NumIn() > 1 && m.Type.In(1) == reflect.TypeFor[context.Context]()
		given := 1
		if f.context {
			given = 2
		}
		f.Func = NewFunc(m.Func.Interface(), given)
		f.Type, f.Derived, f.index = f.Func.Result, true, index
		return
	}
	panic(fmt.Sprintf("facts: %v has no method for %q", owner, f.Name))
}

// Read gives the member's value in owner, which is the struct or a pointer to it.
func (f *Field) Read(ctx context.Context, owner any, args ...any) (any, error) {
	if f.Func == nil {
		return show(f.stored(reflect.ValueOf(owner)))
	}
	receiver := reflect.Indirect(f.stored(reflect.ValueOf(owner)))
	if !receiver.IsValid() {
		return nil, &Missing{In: owner, Key: f.Name}
	}
	if !receiver.CanAddr() {
		receiver = clone(receiver)
	}
	given := []any{receiver.Addr().Interface()}
	if f.context {
		given = append(given, ctx)
	}
	return f.Func.Call(given, args)
}

// stored follows the field's index. The result is invalid when an embedded pointer on the way is nil.
func (f *Field) stored(v reflect.Value) reflect.Value {
	for _, i := range f.index {
		if v = reflect.Indirect(v); !v.IsValid() {
			break
		}
		v = v.Field(i)
	}
	return v
}

// clone is an addressable shallow copy.
func clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}
