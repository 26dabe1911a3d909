package model

import "slices"

// Clone is a deep copy.
func (t *Task) Clone() *Task {
	c := *t
	c.Apps, c.Operations, c.Tags = slices.Clone(t.Apps), slices.Clone(t.Operations), slices.Clone(t.Tags)
	c.Capture = slices.Clone(t.Capture)
	c.Setup, c.Finish = cloneSteps(t.Setup), cloneSteps(t.Finish)
	c.Phases, c.Let, c.Checks = slices.Clone(t.Phases), slices.Clone(t.Let), slices.Clone(t.Checks)
	c.Private, c.Functions, c.Waivers = slices.Clone(t.Private), slices.Clone(t.Functions), slices.Clone(t.Waivers)
	c.Shared = slices.Clone(t.Shared)
	return &c
}

func cloneSteps(steps []SetupStep) []SetupStep {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].URLs = slices.Clone(steps[i].URLs)
	}
	return steps
}
