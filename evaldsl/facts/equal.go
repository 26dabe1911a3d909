package facts

import (
	"context"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// Number gives a number of any Go type as a float64.
func Number(value any) (float64, bool) {
	switch n := value.(type) {
	case float64:
		return n, true
	case int:
		return float64(n), true
	case nil, string, bool, time.Duration:
		return 0, false
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return v.Float(), true
	}
	return 0, false
}

// SameNumber reports whether a and b are equal to 15 significant digits, which is what spreadsheets store.
func SameNumber(a, b float64) bool {
	if a == b {
		return true
	}
	gap, size := math.Abs(a-b), max(math.Abs(a), math.Abs(b))
	if !(gap <= size*1e-14) || math.IsInf(size, 0) {
		return false
	}
	// Neighbours may lie on either side of a rounding boundary, so the gap counts as well as the digits.
	return gap <= size*5e-16 || strconv.FormatFloat(a, 'e', 14, 64) == strconv.FormatFloat(b, 'e', 14, 64)
}

// Equal is the operator ==. Numbers are compared by SameNumber at any depth, and text never equals a number.
// A struct equals a map of all its facts. A part that cannot be read equals nothing; Same says why.
func Equal(a, b any) bool {
	same, _ := Same(a, b)
	return same
}

// Same is Equal, with the error of a lazy part that could not be read.
func Same(a, b any) (bool, error) {
	if x, ok := Number(a); ok {
		y, ok := Number(b)
		return ok && SameNumber(x, y), nil
	}
	switch ka, kb := KindOf(a), KindOf(b); {
	case ka >= KindMap && kb >= KindMap:
		return sameMembers(a, b)
	case ka != kb:
		return false, nil
	case ka == KindList:
		return sameItems(a, b)
	case ka == KindTime:
		return a.(time.Time).Equal(b.(time.Time)), nil
	}
	return a == b, nil
}

func sameItems(a, b any) (bool, error) {
	if reflect.ValueOf(a).Len() != reflect.ValueOf(b).Len() {
		return false, nil
	}
	left, err := Items(a)
	if err != nil {
		return false, err
	}
	right, err := Items(b)
	same := err == nil && slices.EqualFunc(left, right, func(x, y any) (same bool) {
		same, err = Same(x, y)
		return same
	})
	return same, err
}

func sameMembers(a, b any) (bool, error) {
	keys, _ := Keys(a)
	if others, _ := Keys(b); len(keys) != len(others) {
		return false, nil
	} else if _, ok := b.(Table); ok {
		keys = append(keys, others...) // a table answers for keys that it does not list
	}
	for _, key := range keys {
		var pair [2]any
		for i, owner := range [...]any{a, b} {
			var err error
			pair[i], err = Member(context.Background(), owner, key)
			if _, missing := err.(*Missing); missing { //nolint:errorlint // only this level's own absence is a difference
				return false, nil
			} else if err != nil {
				return false, err
			}
		}
		if same, err := Same(pair[0], pair[1]); !same {
			return false, err
		}
	}
	return true, nil
}
