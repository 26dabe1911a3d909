package recorder

import (
	"context"
	"errors"
	"image"
	"time"

	"deskstudio/model"
	"deskstudio/recorder/gesture"
	"deskstudio/vmctl"
)

// afterQuiet is how long the screen rests before it is taken as a step's result.
const afterQuiet = 250 * time.Millisecond

// draft is a step whose gesture has not ended.
type draft struct {
	step    model.Step
	frame   *image.RGBA // the screen before it
	version uint64      // of the frame
	crop    *image.RGBA // of Target.Rect
	guard   *guard      // for keys that could spell a password
	leads   []*draft    // pointer moves that have to come first
	shot    bool        // its After has been taken
}

// Input passes an event to the desktop and records it. An event that begins a step is held until the
// program has handled the input before it, since that is when the step's surroundings can be read.
func (r *Recorder) Input(ctx context.Context, e vmctl.Event) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped {
		return ErrStopped
	}
	e.Time = time.Now() // the desktop tells clicks apart by when they reach it
	if r.paused {
		r.machine.Feed(e) // it has to know what is held down when recording resumes
		return r.forward(ctx, e)
	}
	types := e.Kind == vmctl.TextEvent || e.Kind == vmctl.KeyEvent && e.Down
	if types && r.draft != nil && r.draft.guard.windowChanged() {
		r.complete(ctx, r.machine.Flush())
	}
	_, wasPressed := r.machine.Pointer()
	out := r.machine.Feed(e)
	var err error
	if out.Began.Type == "" {
		err = r.forward(ctx, e)
		r.complete(ctx, out.Ended)
	} else {
		r.complete(ctx, out.Ended)
		r.draft = r.observe(ctx, out.Began)
		r.machine.Postpone(time.Since(e.Time))
		err = r.forward(ctx, e)
	}
	at, pressed := r.machine.Pointer()
	if types || pressed || wasPressed {
		r.lastInput = time.Now()
		if r.draft != nil {
			r.draft.guard.sent()
		}
	}
	r.trail.follow(at, r.lastInput)
	return err
}

// forward releases each key at once. The guest would repeat a held key by its own clock, and the
// recording could not know how often.
func (r *Recorder) forward(ctx context.Context, e vmctl.Event) error {
	err := vmctl.Send(ctx, r.desktop, e)
	if err == nil && e.Kind == vmctl.KeyEvent && e.Down && gesture.Tapped(e.Key) {
		e.Down = false
		return vmctl.Send(ctx, r.desktop, e)
	}
	return err
}

// errWithheld explains a secret step that the author may not expect.
var errWithheld = errors.New("some typing was left out of the run, because the program did not say in time " +
	"whether it went into a password field; record again from that step")

// complete stores the draft with the actions that its gesture came to.
func (r *Recorder) complete(ctx context.Context, actions []model.Action) {
	d := r.draft
	if d == nil || len(actions) == 0 {
		return
	}
	r.draft = nil
	secret, sure := d.guard.close(ctx)
	if !sure {
		r.report(errWithheld)
	}
	for _, lead := range d.leads {
		r.journal.append(lead.step, lead.crop)
	}
	if secret {
		d.step.Secret, d.step.Clipboard, d.step.Target, d.crop = true, "", model.Target{}, nil
		actions = []model.Action{{Type: model.Type}}
	}
	for i, action := range actions {
		if i > 0 {
			r.shots.take(d.frame, d.version, r.journal.setAfter(d.step.At))
			d.step.At, d.step.Hurried = r.stamp(), true
			r.shots.take(d.frame, d.version, r.journal.setBefore(d.step.At))
		}
		d.step.Action = action
		r.journal.append(d.step, d.crop)
		if action.Points() {
			r.replayed = endOf(action)
		}
	}
	r.previous = d
	r.background.Go(func() { r.awaitResult(d) })
}

// stamp gives a new step its At, which no other step has.
func (r *Recorder) stamp() time.Duration {
	r.latest = max(time.Since(r.began), r.latest+1)
	return r.latest
}

// awaitResult takes a step's After when the screen rests, unless the next step comes first.
func (r *Recorder) awaitResult(d *draft) {
	current := func() bool { return r.previous == d && !d.shot }
	if sleep(r.life, afterQuiet) != nil {
		return
	}
	r.mu.Lock()
	wanted := current()
	r.mu.Unlock()
	if !wanted || comeToRest(r.life, r.desktop, afterQuiet) != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if current() && !r.stopped {
		r.shootAfter(r.desktop.Screen().Frame(nil))
	}
}

func (r *Recorder) shootAfter(frame *image.RGBA, version uint64) {
	if d := r.previous; d != nil && !d.shot {
		d.shot = true
		r.shots.take(frame, version, r.journal.setAfter(d.step.At))
	}
}

// endOf is where an action leaves the pointer.
func endOf(a model.Action) image.Point {
	if a.Type == model.Drag {
		return image.Pt(a.ToX, a.ToY)
	}
	return image.Pt(a.X, a.Y)
}
