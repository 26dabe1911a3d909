package recorder

import (
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"deskstudio/model"
)

// findWindow picks the window that stands for the step's, and says how far it has moved.
func (s *search) findWindow(windows []model.Window) (model.Window, sighting) {
	want, active := s.step.Window, activeWindow(windows)
	if want.Title == "" && want.Class == "" {
		return active, sighting{patience: certain}
	}
	var best model.Window
	found := sighting{patience: absent, lacking: "the active one is " + describeWindow(active)}
	for _, w := range slices.Backward(windows) {
		shift := areaOf(w.Rect).Min.Sub(areaOf(want.Rect).Min)
		patience := windowPatience(want, w)
		if !w.Active && !s.reaches(windows, w, shift) {
			patience = absent
		}
		if patience < found.patience {
			best, found.patience, found.shift = w, patience, shift
		}
	}
	if found.patience == absent && s.typedAhead(active) {
		return active, sighting{patience: probable, lacking: found.lacking}
	}
	return best, found
}

// reaches reports whether the step can act on a window that is not active. That is so only for a click that did
// the same when it was recorded: otherwise a dialog is in the way.
func (s *search) reaches(windows []model.Window, w model.Window, shift image.Point) bool {
	a := s.step.Action
	return a.Points() && !s.step.Window.Active && windowAt(windows, image.Pt(a.X, a.Y).Add(shift)).ID == w.ID
}

func windowPatience(want, w model.Window) time.Duration {
	switch {
	case w.Class != want.Class || w.Dialog != want.Dialog:
		return absent
	case w.Title == want.Title:
		return certain
	case gist(w.Title) == gist(want.Title):
		return probable
	case w.Dialog:
		return absent
	default:
		return doubtful // a main window's title follows its document, which may carry a date or a random name
	}
}

// gist is a title without the counters and marks of unsaved work that programs put in it.
func gist(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, title)
}

// typedAhead reports whether the step's keys were meant for a dialog that had not shown when they were
// recorded: they came in a hurry, and the previous step has just made the same program open it.
func (s *search) typedAhead(active model.Window) bool {
	opener := activeWindow(s.windows)
	return s.step.Hurried && !s.step.Action.Points() && active.Dialog &&
		windowPatience(s.step.Window, opener) <= probable && active.PID == opener.PID &&
		!slices.ContainsFunc(s.windows, func(w model.Window) bool { return w.ID == active.ID })
}
