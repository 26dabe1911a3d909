package lang_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/lang"
	"deskstudio/model"
)

func TestLimitsFailTheCheck(t *testing.T) {
	small := lang.Limits{Steps: 100_000, Items: 100_000, Time: time.Hour}
	scope, _ := lang.NewScope(nil, lang.Definitions{})
	for _, c := range []struct {
		source, reason string
		limits         lang.Limits
	}{
		{`let l = 1..1000; all(l, all(l, all(l, true)))`, "steps", small},
		{`len(1..1000000000000) > 0`, "memory", small},
		{`len(reduce(1..64, #acc + #acc, "x")) > 0`, "memory", small},
		{`reduce(1..64, [#acc, #acc], 1) != nil`, "memory", small},
		{`let l = 1..1000; string(map(l, l)) != ""`, "memory", small},
		{`len(repeat("long text", 999999)) > 0`, "memory", small},
		{`all(1..10, true)`, "time limit", lang.Limits{Steps: 100, Items: 100, Time: -1}},
	} {
		expression, problems := scope.Compile(c.source)
		require.Empty(t, problems)
		fault := lang.NewRun(t.Context(), nil, c.limits).Eval(expression).Fault
		require.NotNil(t, fault, c.source)
		assert.Equal(t, model.VerdictFail, fault.Verdict)
		assert.Contains(t, fault.Reason, c.reason, c.source)
	}
}

func TestSharedNodesCannotExplode(t *testing.T) {
	source := "true"
	for range 60 {
		source = "(" + source + " ?: false)"
	}
	scope, _ := lang.NewScope(nil, lang.Definitions{})
	_, problems := scope.Compile(source)
	assert.ErrorContains(t, problems.Err(), "too large")
}
