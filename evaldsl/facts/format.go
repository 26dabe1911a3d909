package facts

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// Unknown stands for a fact whose value could not be computed.
type Unknown struct{ Reason string }

// Literal writes a value as the expression that equals it.
func Literal(value any) string {
	w := writer{limit: math.MaxInt}
	w.value(value)
	return w.String()
}

// Brief is Literal cut to a line, for people. Its cost does not grow with the depth of the value.
func Brief(value any) string {
	const length = 160
	w := writer{limit: 4 * length, sparse: true}
	w.value(value)
	if runes := []rune(w.String()); len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return w.String()
}

// NumberText writes a number to 15 digits, with an exponent only where it is very large or small.
func NumberText(n float64) string {
	if n == 0 {
		return "0"
	}
	return strconv.FormatFloat(n, 'g', 15, 64)
}

type writer struct {
	strings.Builder
	limit  int
	sparse bool
}

func (w *writer) value(value any) {
	switch v := value.(type) {
	case nil:
		w.WriteString("nil")
	case string:
		w.WriteString(strconv.Quote(v[:min(len(v), w.limit)]))
	case float64:
		w.WriteString(NumberText(v))
	case time.Time:
		fmt.Fprintf(w, "date(%q)", v.Format(time.RFC3339Nano))
	case time.Duration:
		fmt.Fprintf(w, "duration(%q)", v)
	case Unknown:
		fmt.Fprintf(w, "unknown (%s)", v.Reason)
	default:
		switch KindOf(value) {
		case KindList:
			w.list(reflect.ValueOf(value))
		case KindMap, KindStruct:
			w.members(value)
		default:
			fmt.Fprint(w, value)
		}
	}
}

func (w *writer) list(list reflect.Value) {
	w.WriteByte('[')
	for i := 0; i < list.Len() && w.Len() < w.limit; i++ {
		if i > 0 {
			w.WriteString(", ")
		}
		w.value(orUnknown(show(list.Index(i))))
	}
	w.WriteByte(']')
}

func (w *writer) members(value any) {
	keys, _ := Keys(value)
	separator := ""
	w.WriteByte('{')
	for _, key := range keys {
		if w.Len() >= w.limit {
			break
		}
		item := orUnknown(Member(context.Background(), value, key))
		name, _ := key.(string)
		f := FieldOf(reflect.TypeOf(value), name)
		if f != nil && f.Sparse && w.sparse && isZero(item) {
			continue
		}
		w.WriteString(separator)
		if separator = ", "; f != nil {
			w.WriteString(name)
		} else {
			w.value(key)
		}
		w.WriteString(": ")
		w.value(item)
	}
	w.WriteByte('}')
}

func orUnknown(value any, err error) any {
	if err != nil {
		return Unknown{err.Error()}
	}
	return value
}

func isZero(value any) bool {
	v := reflect.ValueOf(value)
	return value == nil || v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

// Plain turns a value into the maps, lists and scalars that encoding/json writes. A struct gives its facts.
func Plain(value any) (any, error) {
	value, err := showAny(value)
	if err != nil {
		return nil, err
	}
	switch KindOf(value) {
	case KindList:
		items, err := Items(value)
		list := make([]any, len(items))
		for i := 0; i < len(items) && err == nil; i++ {
			list[i], err = Plain(items[i])
		}
		return list, err
	case KindMap, KindStruct:
		return plainMembers(value)
	case KindDuration:
		return fmt.Sprint(value), nil
	}
	if n, ok := value.(float64); ok && (math.IsInf(n, 0) || math.IsNaN(n)) {
		return NumberText(n), nil
	}
	return value, nil
}

func plainMembers(value any) (any, error) {
	keys, _ := Keys(value)
	members := make(map[string]any, len(keys))
	for _, key := range keys {
		item, err := Member(context.Background(), value, key)
		if err != nil {
			return nil, err
		}
		name, ok := key.(string)
		if !ok {
			name = Literal(key)
		}
		if members[name], err = Plain(item); err != nil {
			return nil, err
		}
	}
	return members, nil
}
