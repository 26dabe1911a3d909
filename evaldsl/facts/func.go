package facts

import (
	"fmt"
	"math"
	"reflect"
)

// Func is a Go function that expressions can call. It returns a value, or a value and an error.
type Func struct {
	Params   []reflect.Type // those that an expression supplies; a variadic one stands as its element
	Variadic bool
	Result   reflect.Type
	fn       reflect.Value
}

// NewFunc wraps fn, whose first `given` parameters come from the caller and not from the expression.
func NewFunc(fn any, given int) *Func {
	t := reflect.TypeOf(fn)
	f := &Func{Variadic: t.IsVariadic(), Result: Shown(t.Out(0)), fn: reflect.ValueOf(fn)}
	for i := given; i < t.NumIn(); i++ {
		f.Params = append(f.Params, t.In(i))
	}
	if last := len(f.Params) - 1; f.Variadic {
		f.Params[last] = f.Params[last].Elem()
	}
	return f
}

// Takes reports whether the function can be called with n arguments.
func (f *Func) Takes(n int) bool {
	return n == len(f.Params) || f.Variadic && n >= len(f.Params)-1
}

// Param is the type of the argument at position i.
func (f *Func) Param(i int) reflect.Type { return f.Params[min(i, len(f.Params)-1)] }

// ArgumentError is an argument of the wrong type.
type ArgumentError struct {
	Index int
	Err   error
}

func (e *ArgumentError) Error() string { return fmt.Sprintf("argument %d: %v", e.Index+1, e.Err) }

// Call converts args to the parameters' types and calls the function.
func (f *Func) Call(given, args []any) (any, error) {
	if !f.Takes(len(args)) {
		return nil, fmt.Errorf("takes %d arguments, not %d", len(f.Params), len(args))
	}
	in := make([]reflect.Value, 0, len(given)+len(args))
	for _, g := range given {
		in = append(in, reflect.ValueOf(g))
	}
	for i, arg := range args {
		v, err := convert(arg, f.Param(i))
		if err != nil {
			return nil, &ArgumentError{Index: i, Err: err}
		}
		in = append(in, v)
	}
	out := f.fn.Call(in)
	if len(out) > 1 && !out[1].IsNil() {
		return nil, out[1].Interface().(error)
	}
	return show(out[0])
}

// convert undoes show: it gives value as a t, or says why it is not one.
func convert(value any, t reflect.Type) (reflect.Value, error) {
	v := reflect.ValueOf(value)
	number, isNumber := Number(value)
	kind := KindOfType(t)
	switch {
	case value == nil && t.Kind() == reflect.Interface:
		return reflect.Zero(t), nil
	case value == nil:
	case v.Type().AssignableTo(t):
		return v, nil
	case v.Type() == reflect.PointerTo(t):
		return v.Elem(), nil
	case t.Kind() == reflect.Pointer:
		inner, err := convert(value, t.Elem())
		if err != nil {
			return inner, err
		}
		return clone(inner).Addr(), nil
	case isNumber && kind == KindNumber:
		if Shown(t).Kind() == reflect.Int && number != math.Trunc(number) {
			return v, fmt.Errorf("%s is not a whole number", Brief(value))
		}
		return v.Convert(t), nil
	case v.Kind() == t.Kind() && (kind == KindText || kind == KindBool):
		return v.Convert(t), nil
	case v.Kind() == reflect.Slice && t.Kind() == reflect.Slice:
		return convertList(v, t)
	}
	return v, fmt.Errorf("%s is not %s", Brief(value), TypeName(t))
}

func convertList(v reflect.Value, t reflect.Type) (reflect.Value, error) {
	list := reflect.MakeSlice(t, v.Len(), v.Len())
	for i := range v.Len() {
		item, err := convert(v.Index(i).Interface(), t.Elem())
		if err != nil {
			return list, err
		}
		list.Index(i).Set(item)
	}
	return list, nil
}
