package facts

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const (
	maxFeatures  = 3000   // facts of one item that are looked at
	maxPairs     = 40_000 // of unmatched items that are scored against each other
	leastSimilar = 0.4
)

// Earlier is the path of the same part in the earlier document, for a Change found with Options.Similar.
// The last step of an Added item has no earlier form, and stays as it is.
func (p Path) Earlier() Path {
	earlier := slices.Clone(p)
	for i, step := range p {
		if step.was != nil {
			earlier[i] = *step.was
		}
	}
	return earlier
}

// pair gives each item of right its place in left, or -1, and its step.
func (d differ) pair(left, right reflect.Value) ([]int, []Step) {
	steps := itemSteps(right)
	if !d.Similar {
		return match(left, right), steps
	}
	partners, earlier := matchSimilar(left, right), itemSteps(left)
	for j, i := range partners {
		if i >= 0 {
			steps[j].was = &earlier[i]
		}
	}
	return partners, steps
}

// pairing is a matching of two lists, under way.
type pairing struct {
	partners []int // for each item on the right
	taken    []bool
}

func (p *pairing) join(i, j int) { p.partners[j], p.taken[i] = i, true }

func (p *pairing) open() (left, right []int) {
	for i, taken := range p.taken {
		if !taken {
			left = append(left, i)
		}
	}
	for j, i := range p.partners {
		if i < 0 {
			right = append(right, j)
		}
	}
	return left, right
}

// matchSimilar pairs by a key or id that no other item has, then by equal content, then by shared facts, then by place.
func matchSimilar(left, right reflect.Value) []int {
	p := &pairing{partners: slices.Repeat([]int{-1}, right.Len()), taken: make([]bool, left.Len())}
	item := ElemOf(left.Type())
	if KindOfType(item) == KindNumber && left.Len() == right.Len() && left.Type().Elem().Kind() != reflect.Int {
		p.byPlace() // coordinates and samples
		return p.partners
	}
	keyed := KeyOf(item) != nil
	if keyed || len(layoutOf(item).ids) > 0 {
		p.byName(left, right)
	}
	if l, r := p.open(); len(l) == 0 || len(r) == 0 {
		return p.partners
	}
	a, b := featuresOf(left), featuresOf(right)
	p.byContent(a, b)
	p.byLikeness(a, b)
	if !keyed {
		p.byPlace()
	}
	return p.partners
}

func (p *pairing) byName(left, right reflect.Value) {
	places := func(list reflect.Value) map[string][]int {
		ids, _ := identities(list)
		at := make(map[string][]int, len(ids))
		for i, id := range ids {
			at[id] = append(at[id], i)
		}
		return at
	}
	earlier := places(left)
	for id, later := range places(right) {
		if id != "" && len(later) == 1 && len(earlier[id]) == 1 {
			p.join(earlier[id][0], later[0])
		}
	}
}

func (p *pairing) byContent(a, b [][]string) {
	left, right := p.open()
	// The common ends go first, so that an edit among repeated items does not shift their partners.
	for len(left) > 0 && len(right) > 0 && slices.Equal(a[left[0]], b[right[0]]) {
		p.join(left[0], right[0])
		left, right = left[1:], right[1:]
	}
	for len(left) > 0 && len(right) > 0 && slices.Equal(a[left[len(left)-1]], b[right[len(right)-1]]) {
		p.join(left[len(left)-1], right[len(right)-1])
		left, right = left[:len(left)-1], right[:len(right)-1]
	}
	waiting := map[string][]int{}
	for _, i := range left {
		content := strings.Join(a[i], "\x00")
		waiting[content] = append(waiting[content], i)
	}
	for _, j := range right {
		content := strings.Join(b[j], "\x00")
		if queue := waiting[content]; len(queue) > 0 {
			p.join(queue[0], j)
			waiting[content] = queue[1:]
		}
	}
}

// byLikeness pairs the most alike first. A feature counts for less the more items have it.
func (p *pairing) byLikeness(a, b [][]string) {
	left, right := p.open()
	if len(left)*len(right) > maxPairs {
		return
	}
	sets := func(items [][]string) ([]map[string]bool, map[string]float64) {
		all, count := make([]map[string]bool, len(items)), map[string]float64{}
		for i, features := range items {
			all[i] = make(map[string]bool, len(features))
			for _, f := range features {
				if !all[i][f] {
					all[i][f] = true
					count[f]++
				}
			}
		}
		return all, count
	}
	setsA, countA := sets(a)
	setsB, countB := sets(b)
	// Whole numbers, so that the sum does not depend on the order of a map.
	weigh := func(set, within map[string]bool) (sum int) {
		for f := range set {
			if within[f] {
				sum += int(1e6 / max(countA[f], countB[f]))
			}
		}
		return sum
	}
	type candidate struct {
		i, j  int
		score float64
	}
	var candidates []candidate
	wholeB := make([]int, len(b))
	for _, j := range right {
		wholeB[j] = weigh(setsB[j], setsB[j])
	}
	for _, i := range left {
		whole := weigh(setsA[i], setsA[i])
		for _, j := range right {
			if score := 2 * float64(weigh(setsA[i], setsB[j])) / float64(max(whole+wholeB[j], 1)); score >= leastSimilar {
				candidates = append(candidates, candidate{i, j, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.score, x.score) })
	for _, c := range candidates {
		if !p.taken[c.i] && p.partners[c.j] < 0 {
			p.join(c.i, c.j)
		}
	}
}

// byPlace takes an item that stands where another has gone for that item, edited.
func (p *pairing) byPlace() {
	next := 0
	for j, i := range p.partners {
		if i < 0 && next < len(p.taken) && !p.taken[next] {
			p.join(next, j)
		}
		if p.partners[j] >= 0 {
			next = p.partners[j] + 1
		}
	}
}

// featuresOf spells each item's facts, with text word by word and numbers rounded.
func featuresOf(list reflect.Value) [][]string {
	all := make([][]string, list.Len())
	for i := range all {
		for fact := range Walk(orUnknown(show(list.Index(i))), Options{}) {
			var where strings.Builder
			for _, step := range fact.Path {
				if step.Kind == StepField || step.Kind == StepKey {
					where.WriteString(step.Name + ".")
				}
			}
			switch v := fact.Value.(type) {
			case string:
				for word := range strings.SplitSeq(v, " ") {
					all[i] = append(all[i], where.String()+word)
				}
			case float64:
				all[i] = append(all[i], where.String()+strconv.FormatFloat(v, 'g', 6, 64))
			default:
				all[i] = append(all[i], where.String()+Literal(v))
			}
			if len(all[i]) > maxFeatures {
				break
			}
		}
	}
	return all
}
