package recorder

import (
	"context"
	"image"
	"time"

	"deskstudio/model"
	"deskstudio/recorder/match"
)

// controlBudget bounds a question to the accessibility tree, which then counts as blind.
const controlBudget = 2 * time.Second

// agreement is what the accessibility tree says of a step's control.
type agreement int

const (
	silent    agreement = iota // the tree is blind, or the control has no name to know it by
	confirms                   // the same role and name
	disputes                   // another control
	unplugged                  // it was recorded, and the tree is blind now, as it is just after a program starts
)

func (s *search) ask(ctx context.Context, a model.Action) (model.Control, agreement) {
	want := s.step.Control
	if want.Role == "" && a.Points() {
		return model.Control{}, silent
	}
	ctx, cancel := context.WithTimeout(ctx, s.pace.of(controlBudget))
	defer cancel()
	got, err := controlFor(ctx, s.desktop.Guest(), a)
	switch {
	case want.Role == "":
		return got, silent
	case err != nil || got.Role == "":
		return model.Control{}, unplugged
	case got.Role != want.Role || got.Name != want.Name:
		return got, disputes
	case want.Name == "":
		return got, silent
	default:
		return got, confirms
	}
}

// sightKeyboard weighs the focus and the picture. The picture shows the previous step's effect, which may
// rightly differ (a date, a process number), so it can delay keys but not forbid them.
func (s *search) sightKeyboard(ctx context.Context, window model.Window, shift image.Point) sighting {
	focus, tree := s.ask(ctx, s.step.Action)
	likeness, hurried := s.likeness(shift), s.step.Hurried
	found := sighting{lacking: "the window does not look as it did"}
	switch {
	case focus.Password && !s.step.Control.Password && spells(s.step.Action):
		found.patience, found.lacking = absent, "the keyboard is on a password field"
	case window.Dialog != s.step.Window.Dialog: // typed ahead, so nothing of the dialog was recorded
	case tree == disputes:
		found.patience, found.lacking = absent, "the keyboard is on "+describeControl(focus)
		if hurried || s.pattern != nil && likeness == match.Same {
			found.patience = doubtful
		}
	case likeness == match.Same && tree != unplugged:
	case likeness >= match.Similar && tree != unplugged, tree == confirms && hurried:
		found.patience = likely
	case likeness >= match.Similar, tree == confirms:
		found.patience = probable
	default:
		found.patience = doubtful
	}
	return found
}
