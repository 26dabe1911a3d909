package helpers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
)

func orders() []*lang.Function {
	return []*lang.Function{
		{
			Name: "ascending", Params: "list",
			Do:      func(call *lang.Call, list []any) (bool, error) { return sorted(call, list, 1) },
			Help:    "Whether no item is less than the one before it. Text is compared without regard to case, and lists item by item, for a sort on several keys.",
			Example: `ascending([1, 2, 2, 10]) and ascending(["apple", "Banana"]) and ascending([["a", 2], ["b", 1]])`,
		},
		{
			Name: "descending", Params: "list",
			Do:      func(call *lang.Call, list []any) (bool, error) { return sorted(call, list, -1) },
			Help:    "Whether no item is greater than the one before it.",
			Example: `descending([10, 2, 2, 1])`,
		},
		{
			Name: "in_order", Params: "whole, parts", Do: inOrder,
			Help:    "Whether a list has these items, or a text these pieces, in this order, with anything between them.",
			Example: `in_order("Summary, then Costs, then Risks", ["Summary", "Risks"]) and not in_order([1, 2, 3], [3, 1])`,
		},
		{
			Name: "same_items", Params: "list, other", Do: sameItems,
			Help:    "Whether two lists have the same items, each as often, in any order.",
			Example: `same_items(xlsx("~/orders.xlsx").sheets["Orders"].records, before.xlsx("~/orders.xlsx").sheets["Orders"].records)`,
		},
	}
}

// plain gives the items with their lazy parts read, so that one that cannot be is an error and not a difference.
func plain(list any) ([]any, error) {
	items, err := facts.Plain(list)
	if err != nil {
		return nil, err
	}
	return facts.Items(items)
}

func sorted(call *lang.Call, list []any, direction int) (bool, error) {
	items, err := plain(list)
	if err != nil {
		return false, err
	}
	if len(items) == 0 {
		return false, fault.Absent("the list is empty, so it has no order")
	}
	for i := 1; i < len(items); i++ {
		order, err := compare(items[i-1], items[i])
		if err != nil {
			return false, err
		}
		if order == direction {
			call.Mismatch("", fmt.Sprintf("%s %s at [%d]", either(direction > 0, ">=", "<="), facts.Brief(items[i-1]), i), facts.Brief(items[i]))
			return false, nil
		}
	}
	return true, nil
}

func compare(a, b any) (int, error) {
	switch kind := facts.KindOf(a); {
	case kind != facts.KindOf(b):
	case kind == facts.KindNumber:
		x, _ := facts.Number(a)
		y, _ := facts.Number(b)
		if facts.SameNumber(x, y) {
			return 0, nil
		}
		return cmp.Compare(x, y), nil
	case kind == facts.KindText:
		return strings.Compare(strings.ToLower(a.(string)), strings.ToLower(b.(string))), nil
	case kind == facts.KindTime:
		return a.(time.Time).Compare(b.(time.Time)), nil
	case kind == facts.KindList:
		left, right := a.([]any), b.([]any)
		for i := range min(len(left), len(right)) {
			if order, err := compare(left[i], right[i]); order != 0 || err != nil {
				return order, err
			}
		}
		return cmp.Compare(len(left), len(right)), nil
	}
	return 0, fmt.Errorf("%s and %s have no order", facts.Brief(a), facts.Brief(b))
}

func inOrder(call *lang.Call, whole any, parts []any) (bool, error) {
	if len(parts) == 0 {
		return false, fault.Absent("there is nothing to look for")
	}
	text, isText := whole.(string)
	items, err := facts.Items(whole)
	if !isText && err != nil {
		return false, &facts.ArgumentError{Err: fmt.Errorf("%s is not a list or text", facts.Brief(whole))}
	}
	for i, part := range parts {
		found := false
		if piece, ok := part.(string); ok && isText {
			_, text, found = strings.Cut(text, piece)
		} else if at := slices.IndexFunc(items, func(item any) bool { return facts.Equal(item, part) }); at >= 0 {
			items, found = items[at+1:], true
		}
		if !found {
			expected := "has " + facts.Brief(part)
			if i > 0 {
				expected += " after " + facts.Brief(parts[i-1])
			}
			call.Mismatch("", expected, facts.Brief(whole))
			return false, nil
		}
	}
	return true, nil
}

func sameItems(call *lang.Call, list, other []any) (bool, error) {
	var spellings []string
	counts := map[string]*[2]int{}
	for side, given := range [...][]any{list, other} {
		items, err := plain(given)
		if err != nil {
			return false, &facts.ArgumentError{Index: side, Err: err}
		}
		for _, item := range items {
			spelling := facts.Literal(item)
			if counts[spelling] == nil {
				counts[spelling], spellings = new([2]int), append(spellings, spelling)
			}
			counts[spelling][side]++
		}
	}
	for _, spelling := range spellings {
		if n := counts[spelling]; n[0] != n[1] {
			call.Mismatch("", fmt.Sprintf("%d of %.160s", n[1], spelling), fmt.Sprint(n[0], " of it"))
			return false, nil
		}
	}
	return true, nil
}
