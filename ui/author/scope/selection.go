package scope

import (
	"slices"

	"deskstudio/model"
)

// NoStep is the step of a selection that is a whole run.
const NoStep = -1

// Selection is the run and the step that every pane shows. It is for the UI thread.
type Selection struct {
	run       string
	step      int
	listeners []*func()
}

// NewSelection selects the reference.
func NewSelection() *Selection { return &Selection{run: model.ReferenceRun, step: NoStep} }

// Get gives the run's name, and an index into its steps or NoStep. An edit may have removed either.
func (s *Selection) Get() (run string, step int) { return s.run, s.step }

// Run is the selected run's name.
func (s *Selection) Run() string { return s.run }

// Step is an index into the run's steps, or NoStep.
func (s *Selection) Step() int { return s.step }

// Set selects a step of a run.
func (s *Selection) Set(run string, step int) {
	if run == s.run && step == s.step {
		return
	}
	s.run, s.step = run, step
	for _, changed := range slices.Clone(s.listeners) {
		(*changed)()
	}
}

// Subscribe has changed called after each change.
func (s *Selection) Subscribe(changed func()) (cancel func()) {
	s.listeners = append(s.listeners, &changed)
	return func() { s.listeners = slices.DeleteFunc(s.listeners, func(l *func()) bool { return l == &changed }) }
}
