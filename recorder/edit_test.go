package recorder

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"deskstudio/model"
)

func TestDeleteStepKeepsItsState(t *testing.T) {
	run := &model.Run{Steps: []model.Step{{Note: "a"}, {Note: "b", State: "saved"}, {Note: "c"}}}
	DeleteStep(run, 1)
	DeleteStep(run, 7)
	assert.Equal(t, []model.Step{{Note: "a", State: "saved"}, {Note: "c"}}, run.Steps)
}

func TestTruncateDropsTheEnd(t *testing.T) {
	run := &model.Run{End: "end", Steps: []model.Step{{}, {Phase: 1}}, Messages: []model.Message{{Text: "first"}, {Phase: 1}}}
	Truncate(run, 1)
	assert.Equal(t, &model.Run{Steps: []model.Step{{}}, Messages: []model.Message{{Text: "first"}}}, run)
}

func TestMoveBoundaryKeepsPhasesInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := &model.Run{}
		for _, phase := range slices.Sorted(slices.Values(rapid.SliceOfN(rapid.IntRange(0, 3), 0, 12).Draw(t, "phases"))) {
			run.Steps = append(run.Steps, model.Step{Phase: phase})
		}
		phase, first := rapid.IntRange(1, 3).Draw(t, "phase"), rapid.IntRange(-1, 13).Draw(t, "first")
		MoveBoundary(run, phase, first)
		assert.True(t, slices.IsSortedFunc(run.Steps, func(a, b model.Step) int { return a.Phase - b.Phase }))
		for i, step := range run.Steps {
			assert.Equal(t, i >= first, step.Phase >= phase)
		}
	})
}
