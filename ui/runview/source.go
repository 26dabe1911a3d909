// Package runview holds the widgets that show any run, recorded or played by an agent: its steps, its filmstrip and
// its screenshots. They build only what is on screen, offer callbacks, and change nothing.
// It may import model, ui/theme and ui/kit.
package runview

import (
	"image"
	"sort"

	"deskstudio/model"
)

// None is the index of no step.
const None = -1

// Source is a run with what is needed to show it. The zero value shows nothing.
type Source struct {
	Run    *model.Run // not changed once it is shown
	Runs   *model.Runs
	Phases []model.Phase
}

// Steps are the run's steps.
func (s Source) Steps() []model.Step {
	if s.Run == nil {
		return nil
	}
	return s.Run.Steps
}

// Step gives the step at an index, if there is one.
func (s Source) Step(i int) (model.Step, bool) {
	if steps := s.Steps(); i >= 0 && i < len(steps) {
		return steps[i], true
	}
	return model.Step{}, false
}

// PhaseCount is at least one. Steps of a phase that the task no longer has count as its last.
func (s Source) PhaseCount() int { return max(len(s.Phases), 1) }

// PhaseOf is the phase of a step, or None.
func (s Source) PhaseOf(i int) int {
	step, ok := s.Step(i)
	if !ok {
		return None
	}
	return min(max(step.Phase, 0), s.PhaseCount()-1)
}

// Range gives the steps of a phase: from first up to, but without, end.
func (s Source) Range(phase int) (first, end int) {
	start := func(phase int) int {
		return sort.Search(len(s.Steps()), func(i int) bool { return s.PhaseOf(i) >= phase })
	}
	return start(phase), start(phase + 1)
}

// Say is the user's message in a phase.
func (s Source) Say(phase int) string {
	if phase < 0 || phase >= len(s.Phases) {
		return ""
	}
	return s.Phases[phase].Say
}

func (s Source) screen() image.Rectangle {
	size := model.DefaultScreen
	if s.Run != nil && s.Run.Screen.Width > 0 && s.Run.Screen.Height > 0 {
		size = s.Run.Screen
	}
	return image.Rect(0, 0, size.Width, size.Height)
}

// focus is where on the screen a step happened, if it happened at one place.
func focus(step model.Step) (image.Point, bool) {
	const smallControl = 120
	if step.Action.Points() {
		return image.Pt(step.Action.X, step.Action.Y), true
	}
	control := rectOf(step.Control.Rect)
	if step.Action.Type == model.Type && !control.Empty() && control.Dy() <= smallControl {
		return control.Min.Add(image.Pt(min(control.Dx(), smallControl), control.Dy()).Div(2)), true
	}
	return image.Point{}, false
}

func rectOf(r model.Rect) image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

// around is an area of the given size, as nearly centred on a point as the bounds allow.
func around(centre, size image.Point, bounds image.Rectangle) image.Rectangle {
	corner := centre.Sub(size.Div(2))
	corner.X = max(min(corner.X, bounds.Max.X-size.X), bounds.Min.X)
	corner.Y = max(min(corner.Y, bounds.Max.Y-size.Y), bounds.Min.Y)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(bounds)
}
