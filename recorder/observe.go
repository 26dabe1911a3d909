package recorder

import (
	"context"
	"image"
	"strings"
	"sync"
	"time"

	"deskstudio/model"
	"deskstudio/recorder/gesture"
	"deskstudio/vmctl"
)

// How long the first event of a step may be held back.
const (
	// busyBudget is for a program that is still working on earlier input, and so would not handle the event anyway.
	busyBudget = 3 * time.Second
	// queryBudget is for the accessibility tree and the list of files, which answer in a few milliseconds.
	queryBudget = 150 * time.Millisecond
	// Input that follows other input within scriptGap is faster than a person's, and waits for the picture as well.
	scriptGap    = 50 * time.Millisecond
	scriptQuiet  = 50 * time.Millisecond
	scriptBudget = 500 * time.Millisecond
)

// hurryGap is the time after earlier input within which its effects may still be on their way.
const hurryGap = 700 * time.Millisecond

// observe reads the surroundings of a step that is about to begin.
func (r *Recorder) observe(ctx context.Context, a model.Action) *draft {
	screen, gap := r.desktop.Screen(), time.Since(r.lastInput)
	busy, cancel := context.WithTimeout(ctx, vmctl.Stretch(ctx, busyBudget))
	defer cancel()
	if gap < scriptGap {
		_ = comeToRestWithin(busy, r.desktop, scriptQuiet, scriptBudget) // a failure shows in what follows
	}
	windows, late := catchUp(busy, r.desktop)
	d := &draft{step: model.Step{Action: a, Phase: r.phase, Hurried: late != nil || gap < hurryGap}}

	quick, cancel := context.WithTimeout(ctx, vmctl.Stretch(ctx, queryBudget))
	defer cancel()
	var unread error
	var queries sync.WaitGroup
	queries.Go(func() { _ = r.saves.notice(quick) }) // the watcher tries again
	queries.Go(func() { d.step.Control, unread = controlFor(quick, r.desktop.Guest(), a) })
	d.frame, d.version = screen.Frame(nil)
	queries.Wait()

	d.step.Window = activeWindow(windows)
	switch {
	case a.Points():
		d.step.Window = windowAt(windows, image.Pt(a.X, a.Y))
		d.aim(pointerTarget(d.frame, image.Pt(a.X, a.Y), d.step.Control))
	case !a.Speaks() && r.previous != nil:
		d.aim(keyboardTarget(r.previous.frame, d.frame, d.step.Window))
	}
	if d.step.Clipboard = pastedText(screen, a, d.step.Control); spells(a) || d.step.Clipboard != "" {
		d.guard = startGuard(r.life, r.desktop, d.step, late == nil && unread == nil)
	}
	r.shootAfter(d.frame, d.version)
	for _, at := range r.movesBefore(d) {
		d.leads = append(d.leads, r.move(d, windows, at))
	}
	r.trail.reset()
	d.step.At = r.stamp()
	if !a.Speaks() {
		r.saves.begin(d.step.At)
	}
	r.shots.take(d.frame, d.version, r.journal.setBefore(d.step.At))
	return d
}

func controlFor(ctx context.Context, g vmctl.Guest, a model.Action) (model.Control, error) {
	switch {
	case a.Speaks():
		return model.Control{}, nil
	case a.Points():
		return g.ControlAt(ctx, image.Pt(a.X, a.Y))
	default:
		return g.Focused(ctx)
	}
}

func (d *draft) aim(area image.Rectangle) {
	if !area.Empty() {
		d.step.Target.Rect, d.crop = rectOf(area), cut(d.frame, area)
	}
}

// movesBefore lists the places where the pointer mattered since the last step, though no button was pressed.
func (r *Recorder) movesBefore(d *draft) []image.Point {
	a := d.step.Action
	at, _ := r.machine.Pointer()
	switch {
	case a.Speaks() || gesture.Near(at, r.replayed, gesture.Slop):
		return nil
	case a.Points():
		if r.previous != nil && r.previous.step.Window.PID != d.step.Window.PID {
			return nil
		}
		return r.trail.hovers(d.frame, d.crop, r.replayed)
	case d.step.Control.Role == "" || strings.Contains(d.step.Control.Role, "menu"):
		// Menus follow the pointer, and Blender, which has no tree, sends keys to the area under it.
		return append(r.trail.hovers(d.frame, cut(d.frame, pointerTarget(d.frame, at, model.Control{})), r.replayed), at)
	default:
		return nil
	}
}

func (r *Recorder) move(d *draft, windows []model.Window, at image.Point) *draft {
	move := &draft{frame: d.frame, step: model.Step{
		Action: model.Action{Type: model.Move, X: at.X, Y: at.Y},
		Phase:  r.phase, At: r.stamp(), Window: windowAt(windows, at),
	}}
	move.aim(pointerTarget(d.frame, at, model.Control{}))
	r.shots.take(d.frame, d.version, r.journal.setBefore(move.step.At))
	r.shots.take(d.frame, d.version, r.journal.setAfter(move.step.At))
	r.replayed = at
	return move
}
