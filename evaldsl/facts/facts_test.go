package facts_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/evaldsl/facts"
)

type picture struct {
	Layers []*layer             `expr:"layers"`
	Notes  []note               `expr:"notes"`
	Zoom   int                  `expr:"zoom" fact:"incidental"`
	Levels facts.Lazy[[]uint16] `expr:"levels" fact:"tol=1"`
	_      facts.Method         `expr:"layer_count"`
}

func (p *picture) LayerCount() int { return len(p.Layers) }

type layer struct {
	Name string `expr:"name" fact:"key"`
	*Look
}

type Look struct {
	Hidden bool `expr:"hidden" fact:"sparse"`
}

type note struct {
	Text string `expr:"text" fact:"id"`
	Size int    `expr:"size"`
}

func newPicture(levels ...uint16) *picture {
	shared := &Look{}
	return &picture{
		Layers: []*layer{{"a", shared}, {"b", shared}, {"a", shared}},
		Notes:  []note{{"one", 1}, {"two", 2}},
		Levels: facts.NewLazy(func() ([]uint16, error) { return levels, nil }),
	}
}

func changes(before, after any) (lines []string) {
	for c := range facts.Diff(before, after, facts.Options{}) {
		lines = append(lines, [...]string{"~", "+", "-", "order "}[c.Kind]+c.Path.Address(""))
	}
	return lines
}

func TestWalkFollowsTheTags(t *testing.T) {
	var lines []string
	for f := range facts.Walk(newPicture(), facts.Options{}) {
		lines = append(lines, f.Path.Address("p")+" = "+facts.Literal(f.Value))
	}
	assert.Equal(t, []string{
		`keys(p.layers) = ["a", "b", "a"]`, `p.layers["a"].name = "a"`, `p.layers["b"].name = "b"`, `p.layers[2].name = "a"`,
		`p.notes[0].text = "one"`, `p.notes[0].size = 1`, `p.notes[1].text = "two"`, `p.notes[1].size = 2`, `p.levels = []`,
	}, lines)
}

func TestDiffMatchesItemsByIdentity(t *testing.T) {
	before, after := newPicture(10, 20), newPicture(11, 22)
	after.Zoom = 200
	after.Notes = []note{{"new", 0}, {"one", 1}, {"too", 2}}
	after.Layers = []*layer{{"b", &Look{true}}, {"a", &Look{}}}
	assert.Equal(t, []string{
		`~.layers["b"].hidden`, `-.layers["a"]`, `+.notes[0]`, `~.notes[2].text`, `~.levels[1]`,
	}, changes(before, after))
	assert.Equal(t, []string{"order "}, changes([]int{1, 2, 3}, []int{3, 1, 2}))
}

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	original := newPicture(5)
	layers := facts.Step{Name: "layers"}
	hidden, err := facts.With(original, facts.Path{layers, {Kind: facts.StepNamed, Name: "b"}, {Name: "hidden"}}, true)
	require.NoError(t, err)
	assert.Equal(t, []string{`~.layers["b"].hidden`}, changes(original, hidden))

	louder, err := facts.With(original, facts.Path{{Name: "levels"}, {Kind: facts.StepIndex}}, 9)
	require.NoError(t, err)
	assert.Equal(t, []string{`~.levels[0]`}, changes(original, louder))

	sorted, err := facts.With(original, facts.Path{layers, {Kind: facts.StepOrder}}, []any{"a", "a", "b"})
	require.NoError(t, err)
	assert.Equal(t, []string{`order .layers`}, changes(original, sorted))

	fewer, err := facts.Without(original, facts.Path{layers, {Kind: facts.StepIndex, Index: 1}})
	require.NoError(t, err)
	count, err := facts.Member(t.Context(), fewer, "layer_count")
	require.NoError(t, err)
	assert.Equal(t, 2, count)

	_, err = facts.With(original, facts.Path{{Name: "zoom"}}, "wide")
	assert.ErrorContains(t, err, "is not a number")
	assert.Empty(t, changes(original, newPicture(5)))
}

func values(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.Float64Range(-1e6, 1e6).AsAny(), rapid.StringN(0, 3, -1).AsAny()}
	if depth > 0 {
		inner := values(depth - 1)
		kinds = append(kinds, rapid.SliceOfN(inner, 0, 4).AsAny(), rapid.MapOfN(rapid.StringN(0, 2, -1), inner, 0, 4).AsAny())
		slices.Reverse(kinds)
	}
	return rapid.OneOf(kinds...)
}

func TestEveryFactCanBeReadAndEdited(t *testing.T) {
	documents := values(3)
	rapid.Check(t, func(t *rapid.T) {
		document := documents.Draw(t, "document")
		written := facts.Literal(document)
		for fact := range facts.Walk(document, facts.Options{}) {
			value, err := facts.Get(t.Context(), document, fact.Path)
			require.NoError(t, err)
			require.True(t, facts.Equal(value, fact.Value))

			edited, err := facts.With(document, fact.Path, "another value")
			require.NoError(t, err)
			require.NotEmpty(t, changes(document, edited))
			require.Equal(t, written, facts.Literal(document))
		}
		require.Empty(t, changes(document, document))
	})
}
