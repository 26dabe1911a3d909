// Package runview holds the widgets that show any run, recorded or played by an agent: its steps, its filmstrip and
// its screenshots. They build only what is on screen, offer callbacks, and change nothing.
// It may import model, ui/theme and ui/kit.
package runview

import (
	"cmp"
	"image"
	"sort"

	"deskstudio/model"
	"deskstudio/ui/runview/pictures"
)

// None is the index of no step.
const None = -1

// Source is a run with what is needed to show it. The zero value shows nothing.
type Source struct {
	Run    *model.Run // not changed once it is shown
	Runs   *model.Runs
	Phases []model.Phase
	// Gained and Lost count, by step, the checks that became true there and those that stopped being so.
	Gained, Lost map[int]int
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

// focus is where on the screen the latest of the steps up to i pointed. Keys mostly act where the pointer last did.
func (s Source) focus(i int) image.Point {
	const lookBack = 50
	for j := i; j >= max(i-lookBack, 0); j-- {
		if step, _ := s.Step(j); step.Action.Points() {
			return image.Pt(step.Action.X, step.Action.Y)
		}
	}
	return image.Point{}
}

// after is the screen after a step. Speaking leaves the screen as it was.
func (s Source) after(i int) model.Hash {
	step, _ := s.Step(i)
	next, _ := s.Step(i + 1)
	return cmp.Or(step.After, next.Before, step.Before)
}

// whole is one side of a step, with all of the screen.
func (s Source) whole(i int, side Side) subject {
	step, _ := s.Step(i)
	shown := subject{runs: s.Runs, shot: step.Before, target: step.Target}
	if side == After {
		shown.shot = s.after(i)
	}
	return shown
}

// closeUp is the part of that where the step happened: where it pointed, or else where the screen changed.
func (s Source) closeUp(i int, side Side, size image.Point) subject {
	shown := s.whole(i, side)
	shown.crop = pictures.Around(s.focus(i), size, s.screen())
	if step, _ := s.Step(i); !step.Action.Points() {
		shown.unlike = s.whole(i, After-side).shot
	}
	return shown
}

func rectOf(r model.Rect) image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }
