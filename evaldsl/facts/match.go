package facts

import (
	"context"
	"reflect"
	"strings"
)

// match gives, for each item of right, its place in left, or -1 when it is new.
func match(left, right reflect.Value) []int {
	a, keyed := identities(left)
	b, _ := identities(right)
	partners := make([]int, len(b))
	taken := make([]bool, len(a))

	// The common ends go first, so that an edit among repeated items does not shift their partners.
	start, endA, endB := 0, len(a), len(b)
	for ; start < min(endA, endB) && a[start] == b[start]; start++ {
		partners[start], taken[start] = start, true
	}
	for start < min(endA, endB) && a[endA-1] == b[endB-1] {
		endA, endB = endA-1, endB-1
		partners[endB], taken[endA] = endA, true
	}
	waiting := map[string][]int{}
	for i := start; i < endA; i++ {
		waiting[a[i]] = append(waiting[a[i]], i)
	}
	for j := start; j < endB; j++ {
		partners[j] = -1
		if queue := waiting[b[j]]; len(queue) > 0 {
			partners[j], taken[queue[0]], waiting[b[j]] = queue[0], true, queue[1:]
		}
	}
	if keyed {
		matchMadeUp(left, right, partners, taken)
		return partners
	}

	// An unnamed item that stands where another has gone is that item, edited.
	next := 0
	for j, i := range partners {
		if i < 0 && next < len(a) && !taken[next] {
			partners[j], taken[next] = next, true
		}
		if partners[j] >= 0 {
			next = partners[j] + 1
		}
	}
	return partners
}

// identities spells what identifies each item: its key, its id fields, or else all its facts that are not incidental.
func identities(list reflect.Value) (ids []string, keyed bool) {
	if names, keyed := itemKeys(list); keyed {
		return names, true
	}
	ids = make([]string, list.Len())
	for i := range ids {
		ids[i] = identity(orUnknown(show(list.Index(i))))
	}
	return ids, false
}

func identity(item any) string {
	if KindOf(item) < KindList {
		return Literal(item)
	}
	var id strings.Builder
	for _, f := range layoutOf(reflect.TypeOf(item)).ids {
		id.WriteString(Literal(orUnknown(f.Read(context.Background(), item))) + ",")
	}
	if id.Len() == 0 {
		for fact := range Walk(item, Options{}) {
			id.WriteString(fact.Path.Address("") + "=" + Literal(fact.Value) + ",")
		}
	}
	return id.String()
}
