// Package recorder turns a person's input into the steps of a run, and plays steps back.
// It may import model, templates and vmctl.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"image"
	"sync"
	"time"

	"deskstudio/model"
	"deskstudio/recorder/gesture"
	"deskstudio/vmctl"
)

// ErrStopped is what a Recorder answers after Stop.
var ErrStopped = errors.New("the recording has stopped")

// Options says what to record, and where.
type Options struct {
	Desktop vmctl.Desktop
	Runs    *model.Runs
	Run     *model.Run   // new, or to be continued; the recorder works on a copy
	Phase   int          // of the next step
	Extent  model.Extent // watched for saves
	// Capture stores the desktop's state in Runs.Store(). Calls do not overlap.
	Capture func(context.Context) (model.Hash, error)
	// OnChange gets a copy of the run after each change, from any goroutine. It must not call the Recorder.
	OnChange func(*model.Run)
	// OnError is told, from any goroutine, of what could not be kept. Recording goes on.
	OnError func(error)
}

// Recorder stands between a person and a desktop. It is safe for concurrent use.
type Recorder struct {
	desktop vmctl.Desktop
	report  func(error)
	journal *journal
	shots   *shots
	saves   *saves
	trail   *trail

	life       context.Context // of the work in the background
	end        context.CancelFunc
	background sync.WaitGroup

	mu              sync.Mutex
	machine         gesture.Machine
	phase           int
	paused, stopped bool
	began           time.Time     // what a step's At counts from
	latest          time.Duration // the At of the newest step, which is also what identifies it
	draft           *draft        // the step in progress
	previous        *draft
	lastInput       time.Time   // of the latest key, button or notch
	replayed        image.Point // where the steps so far leave the pointer
}

// tickEvery is how often gestures are tested for having ended.
const tickEvery = 100 * time.Millisecond

// Start begins recording. It captures the run's start if it has none, and stores the run at once.
func Start(ctx context.Context, o Options) (*Recorder, error) {
	run := o.Run.Clone()
	size := o.Desktop.Screen().Size()
	run.Format, run.Screen, run.End = model.RunFormat, model.Size{Width: size.X, Height: size.Y}, ""
	if run.Start == "" {
		var err error
		if run.Start, err = o.Capture(ctx); err != nil {
			return nil, fmt.Errorf("capturing the start: %w", err)
		}
	}
	r := &Recorder{desktop: o.Desktop, report: o.OnError, phase: o.Phase}
	if r.report == nil {
		r.report = func(error) {}
	}
	for i := range run.Steps {
		step := &run.Steps[i]
		r.latest = max(step.At, r.latest+1)
		step.At, r.phase = r.latest, max(r.phase, step.Phase)
	}
	r.began = time.Now().Add(-r.latest)
	files, err := o.Desktop.Guest().List(ctx, o.Extent)
	if err != nil {
		return nil, fmt.Errorf("listing the desktop's files: %w", err)
	}
	if r.journal, err = openJournal(o.Runs, run, o.OnChange, r.report); err != nil {
		return nil, err
	}
	r.life, r.end = context.WithCancel(context.WithoutCancel(ctx))
	r.shots = startShots(o.Runs.Shots(), r.report)
	r.saves = newSaves(o, r.journal, files, r.latest)
	r.trail = newTrail(o.Desktop.Screen())
	r.background.Go(r.tick)
	r.background.Go(func() { r.saves.watch(r.life, r.report) })
	r.background.Go(func() { r.trail.watch(r.life) })
	return r, nil
}

func (r *Recorder) tick() {
	for sleep(r.life, tickEvery) == nil {
		r.mu.Lock()
		if r.draft != nil && !r.draft.guard.pending() {
			r.complete(r.life, r.machine.Expire(time.Now()))
		}
		r.mu.Unlock()
		r.journal.saveAmendments()
	}
}

// Pause passes input on without recording it.
func (r *Recorder) Pause() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.complete(r.life, r.machine.Flush())
	r.paused = true
	quick, cancel := context.WithTimeout(r.life, vmctl.Stretch(r.life, queryBudget))
	defer cancel()
	_ = r.saves.notice(quick) // the watcher reports failures
	r.saves.begin(0)          // replay must not wait for files that no step writes
}

// Resume ends a Pause.
func (r *Recorder) Resume() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.paused {
		r.machine.Flush()
		r.trail.reset()
		r.paused = false
	}
}

// Ask records a question to the user.
func (r *Recorder) Ask(ctx context.Context, text string) error {
	return r.Say(ctx, model.Action{Type: model.Ask, Text: text})
}

// Done records saying that the work is done.
func (r *Recorder) Done(ctx context.Context) error {
	return r.Say(ctx, model.Action{Type: model.Done})
}

// Say records an action that is not input: an ask, a done, a fail or a wait.
func (r *Recorder) Say(ctx context.Context, a model.Action) error {
	return r.between(ctx, func() error {
		r.draft = r.observe(ctx, a)
		r.complete(ctx, []model.Action{a})
		return r.journal.sync()
	})
}

// NextPhase captures a state once the desktop has finished the last step, and puts later steps in the next phase.
func (r *Recorder) NextPhase(ctx context.Context) error {
	return r.between(ctx, func() error {
		if err := r.conclude(ctx, true); err != nil {
			return err
		}
		r.phase++
		return r.journal.edit(func(*model.Run) {})
	})
}

// Edit changes the run as recorded so far, and stores it.
func (r *Recorder) Edit(change func(*model.Run)) error { return r.journal.edit(change) }

// Stop ends the recording, once the last step has taken effect and its files are written. It gives the run
// even with an error. The caller carries out the finish steps and sets Run.End.
func (r *Recorder) Stop(ctx context.Context) (*model.Run, error) {
	err := r.between(ctx, func() error {
		r.stopped = true
		return r.conclude(ctx, false)
	})
	if errors.Is(err, ErrStopped) {
		return r.journal.copy(), err
	}
	r.end()
	r.background.Wait()
	r.shots.close()
	err = errors.Join(err, r.journal.close())
	return r.journal.copy(), err
}

// between ends the step in progress, and holds input back while work is done.
func (r *Recorder) between(ctx context.Context, work func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped {
		return ErrStopped
	}
	r.complete(ctx, r.machine.Flush())
	return work()
}

// conclude waits for the effects of the last step, and keeps them.
func (r *Recorder) conclude(ctx context.Context, boundary bool) error {
	if err := comeToRest(ctx, r.desktop, afterQuiet); err != nil {
		return err
	}
	r.shootAfter(r.desktop.Screen().Frame(nil))
	return r.saves.capture(ctx, boundary)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
