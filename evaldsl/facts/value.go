package facts

import (
	"iter"
	"reflect"
	"strings"
	"sync"
	"time"
)

// Table is a map that a document implements itself, to be compact or to answer for keys that it does not store.
type Table interface {
	// Keys lists what is stored, in a stable order.
	Keys() iter.Seq[string]
	// Get may answer for more keys than are stored, as a sheet does for its empty cells.
	Get(key string) (any, bool)
	// Has answers the operator in.
	Has(key string) bool
	// With is a copy in which key has the value, or is removed when that is nil.
	With(key string, value any) (Table, error)
	// Elem is the type of the values. It is also called on the table's zero value.
	Elem() reflect.Type
}

// Spanner is a Table in which one pattern, such as a range of cells, can stand for many keys.
type Spanner interface {
	// Spans reports whether pattern covers key. A valid pattern covers itself.
	Spans(pattern, key string) bool
}

// Differ is a Table that can narrow a comparison quickly.
type Differ interface {
	// Differing lists at least every key whose value differs in other, which is of the same type.
	Differing(other Table) iter.Seq[string]
}

// Lazy is a part of a document that is computed once, when it is first read. Its facts are listed like any others.
type Lazy[T any] struct{ get func() (T, error) }

// NewLazy defers compute, which must not keep a context or an open file: the document outlives both.
func NewLazy[T any](compute func() (T, error)) Lazy[T] { return Lazy[T]{sync.OnceValues(compute)} }

// Get gives the part.
func (l Lazy[T]) Get() (value T, err error) {
	if l.get == nil {
		return value, nil
	}
	return l.get()
}

type lazy interface {
	force() (reflect.Value, error)
	elem() reflect.Type
	holding(reflect.Value) any
}

func (Lazy[T]) elem() reflect.Type { return reflect.TypeFor[T]() }

func (l Lazy[T]) force() (reflect.Value, error) {
	value, err := l.Get()
	return reflect.ValueOf(&value).Elem(), err
}

func (Lazy[T]) holding(v reflect.Value) any {
	value, _ := v.Interface().(T)
	return NewLazy(func() (T, error) { return value, nil })
}

var (
	lazyType     = reflect.TypeFor[lazy]()
	tableType    = reflect.TypeFor[Table]()
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
)

// Shown is the type that expressions see for a t: named and sized scalars become int, float64, string and bool,
// a lazy part its value, and a struct a pointer to it.
func Shown(t reflect.Type) reflect.Type {
	switch k := t.Kind(); {
	case t == timeType || t == durationType || t.Implements(tableType):
		return t
	case k == reflect.Pointer:
		return Shown(t.Elem())
	case k == reflect.Struct && t.Implements(lazyType):
		return Shown(reflect.Zero(t).Interface().(lazy).elem())
	case k == reflect.Struct:
		return reflect.PointerTo(t)
	case k >= reflect.Int && k <= reflect.Uint64:
		return reflect.TypeFor[int]()
	case k == reflect.Float32 || k == reflect.Float64:
		return reflect.TypeFor[float64]()
	case k == reflect.String:
		return reflect.TypeFor[string]()
	case k == reflect.Bool:
		return reflect.TypeFor[bool]()
	}
	return t
}

// show is Shown for a value.
func show(v reflect.Value) (any, error) {
	switch v.Kind() {
	case reflect.Invalid:
		return nil, nil
	case reflect.Interface:
		return show(v.Elem())
	case reflect.Pointer:
		return show(v.Elem())
	case reflect.Struct:
		return showStruct(v)
	case reflect.String:
		return v.String(), nil
	case reflect.Bool:
		return v.Bool(), nil
	}
	switch {
	case v.Type() == durationType:
	case v.CanInt():
		return int(v.Int()), nil
	case v.CanUint():
		return int(v.Uint()), nil
	case v.CanFloat():
		return v.Float(), nil
	}
	return v.Interface(), nil
}

func showStruct(v reflect.Value) (any, error) {
	if !v.CanAddr() {
		v = clone(v)
	}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		return *p, nil
	case lazy:
		inner, err := p.force()
		if err != nil {
			return nil, err
		}
		return show(inner)
	default:
		return p, nil
	}
}

// Kind is what a value is to an expression.
type Kind int

// The kinds. KindAny is the kind of a type whose values are only known at run time.
const (
	KindAny Kind = iota
	KindNil
	KindBool
	KindNumber
	KindText
	KindTime
	KindDuration
	KindList
	KindMap // a Go map or a Table
	KindStruct
)

// KindOf is the kind of a value.
func KindOf(value any) Kind {
	switch value.(type) {
	case nil:
		return KindNil
	case bool:
		return KindBool
	case int, float64:
		return KindNumber
	case string:
		return KindText
	case Table:
		return KindMap
	}
	return KindOfType(reflect.TypeOf(value))
}

// KindOfType is the kind of the values of t.
func KindOfType(t reflect.Type) Kind {
	switch t = Shown(t); {
	case t == timeType:
		return KindTime
	case t == durationType:
		return KindDuration
	case t.Kind() == reflect.Map || t.Implements(tableType):
		return KindMap
	}
	switch t.Kind() {
	case reflect.Bool:
		return KindBool
	case reflect.Int, reflect.Float64:
		return KindNumber
	case reflect.String:
		return KindText
	case reflect.Slice, reflect.Array:
		return KindList
	case reflect.Pointer:
		return KindStruct
	}
	return KindAny
}

// ElemOf is the type of the items of a list or the values of a map, and any for every other type.
func ElemOf(t reflect.Type) reflect.Type {
	switch t = Shown(t); {
	case t.Kind() == reflect.Interface:
	case t.Implements(tableType):
		return Shown(reflect.Zero(t).Interface().(Table).Elem())
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Map:
		return Shown(t.Elem())
	}
	return reflect.TypeFor[any]()
}

// TypeName names a type for authors: "a number", "a list", "a sheet".
func TypeName(t reflect.Type) string {
	kind := KindOfType(t)
	if kind != KindStruct {
		return [...]string{"any value", "nil", "true or false", "a number", "text", "a time", "a duration", "a list", "a map"}[kind]
	}
	name := strings.ToLower(Shown(t).Elem().Name())
	if strings.IndexAny(name, "aeiou") == 0 {
		return "an " + name
	}
	return "a " + name
}
