package recorder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"time"

	"deskstudio/model"
	"deskstudio/recorder/match"
	"deskstudio/vmctl"
)

// The weaker the evidence for a target, the longer it has to last, in case better evidence is on its way.
const (
	certain  time.Duration = 0
	likely                 = 250 * time.Millisecond
	probable               = time.Second
	doubtful               = 5 * time.Second
	absent                 = time.Duration(1<<63 - 1)
)

// hoverAfter is how long a target is looked for before the pointer is put on it, in case it was recorded lit.
const hoverAfter = 150 * time.Millisecond

// largestTarget bounds each side of a target that is read from a run.
const largestTarget = 2048

// sighting is what one look at the desktop says of a step's target.
type sighting struct {
	patience time.Duration
	shift    image.Point // from where it was recorded
	lacking  string      // what is amiss, for the error
	windows  []model.Window
}

// search is the wait for one step.
type search struct {
	*Player
	step    model.Step
	pattern *match.Pattern // nil if the step has no target
	began   time.Time

	hovering bool // the pointer has been put on the target
	hoverAt  time.Time

	widened   sighting // the latest look further afield, which is slow
	widenedAt time.Time
}

func (p *Player) awaitTarget(ctx context.Context, step model.Step) (sighting, error) {
	s := &search{Player: p, step: step, began: time.Now(), hoverAt: time.Now()}
	if err := s.loadPattern(); err != nil {
		return sighting{}, err
	}
	last := sighting{patience: absent, lacking: "the active program is not taking input"}
	var since time.Time
	wait := vmctl.Wait{For: describeTarget(step), Deadline: max(p.pace.of(p.Deadline), vmctl.Stretch(ctx, p.Deadline)).Round(time.Millisecond)}
	ctx = vmctl.WithPatience(ctx, 1) // from here the measured pace does the stretching
	err := wait.Until(ctx, func(ctx context.Context) (bool, error) {
		now, err := s.look(ctx)
		if err != nil {
			return false, err
		}
		if now.patience != last.patience || now.shift != last.shift {
			since = time.Now()
		}
		last = now
		return now.patience != absent && time.Since(since) >= p.pace.of(now.patience), nil
	})
	if timeout, ok := errors.AsType[*vmctl.TimeoutError](err); ok && ctx.Err() == nil {
		timeout.Hint = last.lacking + "; if the app or the setup has changed, record again from this step"
	}
	return last, err
}

func (s *search) loadPattern() error {
	if s.step.Target.Image == "" {
		return nil
	}
	data, err := s.store.Read(s.step.Target.Image)
	if err != nil {
		return fmt.Errorf("reading the step's target: %w", err)
	}
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(size.Width, size.Height) > largestTarget {
		return fmt.Errorf("the step's target is %dx%d, and the limit is %d a side", size.Width, size.Height, largestTarget)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("reading the step's target: %w", err)
	}
	s.pattern = match.New(picture)
	return nil
}

// look lets the desktop come to rest, and weighs what it shows.
func (s *search) look(ctx context.Context) (sighting, error) {
	if _, err := catchUp(ctx, s.desktop); err != nil {
		return sighting{}, err
	}
	if err := vmctl.Settle(ctx, s.desktop.Screen(), s.pace.of(stepQuiet), s.pace.of(restDeadline)); err != nil {
		return sighting{}, err
	}
	asked := time.Now()
	windows, err := catchUp(ctx, s.desktop)
	if err != nil {
		return sighting{}, err
	}
	s.pace.note(time.Since(asked))
	s.frame, _ = s.desktop.Screen().Frame(s.frame)

	window, found := s.findWindow(windows)
	if found.patience != absent {
		sight := s.sightKeyboard
		if s.step.Action.Points() {
			sight = s.sightPointer
		}
		target := sight(ctx, window, found.shift)
		if target.patience < found.patience {
			target.patience, target.lacking = found.patience, found.lacking
		}
		found = target
	}
	if s.step.Action.Type == model.Move {
		found.patience = min(found.patience, doubtful) // a move presses nothing, and the next step has its own target
	}
	found.windows = windows
	return found, nil
}

// likeness compares the step's target with the screen. A step without one has nothing to contradict.
func (s *search) likeness(shift image.Point) match.Likeness {
	if s.pattern == nil {
		return match.Same
	}
	return s.pattern.At(s.frame, areaOf(s.step.Target.Rect).Min.Add(shift))
}

func describeTarget(step model.Step) string {
	what := "the keyboard to be on "
	if step.Action.Points() {
		what = ""
	}
	switch {
	case step.Control.Role != "":
		what += describeControl(step.Control)
	case step.Action.Points():
		what = fmt.Sprintf("the recorded picture at %d, %d", step.Action.X, step.Action.Y)
	default:
		return "the keyboard to be in " + describeWindow(step.Window)
	}
	return what + " in " + describeWindow(step.Window)
}

func describeControl(c model.Control) string {
	switch {
	case c.Role == "":
		return "an unknown control"
	case c.Name == "":
		return "a " + c.Role
	default:
		return fmt.Sprintf("the %s %q", c.Role, c.Name)
	}
}

func describeWindow(w model.Window) string {
	switch {
	case w.Title != "":
		return fmt.Sprintf("the window %q", w.Title)
	case w.Class != "":
		return "a window of " + w.Class
	default:
		return "no window"
	}
}
