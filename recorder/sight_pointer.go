package recorder

import (
	"context"
	"image"
	"time"

	"deskstudio/model"
	"deskstudio/recorder/match"
)

const (
	// searchReach is how far from its place, in pixels, a target is looked for by its picture.
	searchReach = 160
	// widenEvery spaces out the looks further afield, which keep the program busy.
	widenEvery = 500 * time.Millisecond
)

// sightPointer looks for the target where it was, in its window, and failing that nearby.
func (s *search) sightPointer(ctx context.Context, _ model.Window, shift image.Point) sighting {
	found := s.sightAt(ctx, shift)
	if found.patience > likely && shift != (image.Point{}) {
		// A menu stays where it is when the window under it moves.
		if unmoved := s.sightAt(ctx, image.Point{}); unmoved.patience < found.patience && s.pattern != nil && s.pattern.Distinct() {
			found, shift = unmoved, image.Point{}
		}
	}
	if found.patience == certain {
		return found
	}
	s.hover(shift, found)
	if found.patience <= likely || time.Since(s.began) < s.pace.of(widenEvery) {
		return found
	}
	if time.Since(s.widenedAt) > s.pace.of(widenEvery) {
		s.widened, s.widenedAt = s.widen(ctx, shift), time.Now()
	}
	if s.widened.patience <= found.patience && s.widened.patience != absent && s.sightAt(ctx, s.widened.shift).patience != absent {
		return s.widened
	}
	return found
}

// sightAt weighs the picture and the control at one place.
func (s *search) sightAt(ctx context.Context, shift image.Point) sighting {
	a := shifted(s.step.Action, shift)
	found := sighting{patience: absent, shift: shift, lacking: "something else is in its place"}
	if !image.Pt(a.X, a.Y).In(s.frame.Rect) {
		found.lacking = "its place is off the screen"
		return found
	}
	control, tree := s.ask(ctx, a)
	likeness := s.likeness(shift)
	switch {
	case tree == disputes:
		found.lacking = describeControl(control) + " is in its place"
		if s.pattern != nil && likeness == match.Same && s.pattern.Distinct() {
			found.patience = probable // trees lag behind what is drawn, and are sometimes off by a bar's height
		}
	case likeness == match.Same:
		found.patience = certain
	case likeness == match.Similar:
		found.patience = likely
	case likeness == match.Faded:
		found.patience, found.lacking = doubtful, "it looks disabled"
	case tree == confirms && s.step.Hurried:
		found.patience = probable
	case tree == confirms:
		found.patience = doubtful
	}
	if a.Type == model.Scroll && s.step.Hurried {
		found.patience = min(found.patience, doubtful) // recorded while the view was still gliding
	}
	return found
}

// hover puts the pointer on the target, which may have been recorded lit. If that does not help it goes back
// and forth, which also dismisses tooltips. After a move it has to stay where it is for a good while, or the
// submenu that it is opening would never come.
func (s *search) hover(shift image.Point, found sighting) {
	delay := hoverAfter
	switch {
	case s.hovering && found.patience != absent:
		return
	case found.patience == likely:
		delay = 0
	case s.hovering:
		delay = probable
	case s.previous.Action.Type == model.Move:
		delay = doubtful
	}
	if time.Since(s.hoverAt) < s.pace.of(delay) {
		return
	}
	a, to := shifted(s.step.Action, shift), s.pointer
	if s.hovering = !s.hovering; s.hovering {
		to = image.Pt(a.X, a.Y)
	}
	s.hoverAt = time.Now()
	_ = s.desktop.Screen().Pointer(to, 0) // a lost desktop shows at the next look
}

// widen looks for a target that has moved: by its control if that is the only one of its name, else by its picture.
func (s *search) widen(ctx context.Context, shift image.Point) sighting {
	if by, ok := s.controlShift(ctx); ok && by != shift {
		if s.likeness(by) >= match.Similar {
			return sighting{patience: likely, shift: by}
		}
		return sighting{patience: doubtful, shift: by}
	}
	if s.pattern != nil {
		corner := areaOf(s.step.Target.Rect).Min
		if at, likeness := s.pattern.Find(s.frame, corner.Add(shift), searchReach); likeness >= match.Similar {
			return sighting{patience: probable, shift: at.Sub(corner)}
		}
	}
	return sighting{patience: absent}
}

func (s *search) controlShift(ctx context.Context) (by image.Point, ok bool) {
	want := s.step.Control
	if want.Name == "" {
		return by, false
	}
	ctx, cancel := context.WithTimeout(ctx, s.pace.of(controlBudget))
	defer cancel()
	controls, _ := s.desktop.Guest().VisibleControls(ctx) // without them, the picture decides
	count := 0
	for _, c := range controls {
		if c.Role == want.Role && c.Name == want.Name {
			by = areaOf(c.Rect).Min.Sub(areaOf(want.Rect).Min)
			count++
		}
	}
	return by, count == 1
}
