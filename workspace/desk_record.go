package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"deskstudio/model"
	"deskstudio/recorder"
	"deskstudio/runner/stage"
)

// recording is a recorder at work on one run.
type recording struct {
	*recorder.Recorder
	stage    *stage.Stage
	replaced *model.Run // what the run was before, if it was
	spare    string     // the name under which replaced is kept meanwhile
	paused   bool       // under Desk.mu
	fault    error      // under Desk.mu: the first thing that could not be stored
}

var errNotRecording = errors.New("nothing is being recorded")

func (d *Desk) currentRecording() *recording {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.recording
}

// Record resets the desktop and records a new run. Undo brings back one of the same name.
func (d *Desk) Record(ctx context.Context, runName string, expect model.Verdict) error {
	if err := model.CheckName(runName); err != nil {
		return err
	}
	run := &model.Run{Format: model.RunFormat, Name: runName, Expect: expect}
	return d.do(ctx, func(ctx context.Context) error { return d.record(ctx, run, 0) })
}

// RecordFrom resets the desktop, replays the steps of a run before the given one, and records the rest anew.
func (d *Desk) RecordFrom(ctx context.Context, runName string, step int) error {
	run, err := d.doc.Run(runName)
	if err != nil {
		return err
	}
	step = min(max(step, 0), len(run.Steps))
	phase := 0
	if len(run.Steps) > 0 {
		phase = run.Steps[min(step, len(run.Steps)-1)].Phase
	}
	recorder.Truncate(run, step)
	return d.do(ctx, func(ctx context.Context) error { return d.record(ctx, run, phase) })
}

func (d *Desk) record(ctx context.Context, run *model.Run, phase int) error {
	s, err := d.returnTo(ctx, run)
	if err != nil {
		return err
	}
	r := &recording{stage: s}
	r.replaced, _ = d.doc.Run(run.Name) // nil for a new name
	if r.replaced != nil {
		// Undo ends with the window, so the old run stays on disk until the author has finished the new one.
		spare := r.replaced.Clone()
		spare.Name, spare.Expect = freeName(run.Name+"-replaced", "", d.doc.store.Has), ""
		if err := d.doc.store.Save(spare); err != nil {
			return err
		}
		r.spare = spare.Name
	}
	if err := d.putRun("Record "+run.Name, run.Name, run); err != nil {
		return err
	}
	d.doc.hold(run.Name)
	r.Recorder, err = recorder.Start(context.WithoutCancel(ctx), recorder.Options{
		Desktop: s.Desktop(), Runs: d.doc.store, Run: run, Phase: phase, Extent: s.Extent(),
		Capture:  func(ctx context.Context) (model.Hash, error) { return d.captureState(ctx, s) },
		OnChange: d.doc.show,
		OnError:  func(err error) { d.set(func() { r.fault, d.status.Err = cmp.Or(r.fault, err), err }) },
	})
	if err != nil {
		d.doc.hold("")
		return errors.Join(err, d.putRun("Record "+run.Name, run.Name, r.replaced))
	}
	d.set(func() { d.recording, d.status.Run, d.status.Phase = r, run.Name, phase })
	return nil
}

// putRun stores a run, or deletes it if it is nil, as one undo step.
func (d *Desk) putRun(label, name string, run *model.Run) error {
	err := d.doc.EditAll(label, func(_ *model.Task, runs map[string]*model.Run) {
		if runs[name] = nil; run != nil {
			runs[name] = run.Clone()
		}
	})
	return errors.Join(err, d.doc.Flush())
}

// Pause lets the author use the desktop without being recorded.
func (d *Desk) Pause() { d.setPaused(true) }

// Resume ends a Pause.
func (d *Desk) Resume() { d.setPaused(false) }

func (d *Desk) setPaused(paused bool) {
	d.set(func() {
		r := d.recording
		if r == nil || d.input == nil || (d.status.State != DeskRecording && d.status.State != DeskPaused) {
			return
		}
		// It takes its turn among the events, so that what was typed before it is still recorded.
		if r.paused = paused; paused {
			d.status.State = DeskPaused
			d.input.add(func(context.Context) { r.Pause() })
		} else {
			d.status.State = DeskRecording
			d.input.add(func(context.Context) { r.Resume() })
		}
	})
}

// Ask records a question to the user. It ends a phase that waits for one.
func (d *Desk) Ask(ctx context.Context, text string) error {
	return d.whileRecording(ctx, func(ctx context.Context, r *recording) error {
		return d.endPhaseOn(ctx, r, model.AgentAsks, r.Ask(ctx, text))
	})
}

// Done records saying done. It ends a phase that waits for that, unless it is the last.
func (d *Desk) Done(ctx context.Context) error {
	return d.whileRecording(ctx, func(ctx context.Context, r *recording) error {
		return d.endPhaseOn(ctx, r, model.AgentDone, r.Done(ctx))
	})
}

func (d *Desk) endPhaseOn(ctx context.Context, r *recording, trigger model.TriggerKind, err error) error {
	phases, now := d.doc.Task().Phases, d.Status().Phase
	if err != nil || now+1 >= len(phases) || phases[now].Until.Kind != trigger {
		return err
	}
	return d.nextPhase(ctx, r)
}

// NextPhase puts a phase boundary here, and adds a phase to the task if it has no more.
func (d *Desk) NextPhase(ctx context.Context) error { return d.whileRecording(ctx, d.nextPhase) }

func (d *Desk) nextPhase(ctx context.Context, r *recording) error {
	next := d.Status().Phase + 1
	if next >= len(d.doc.Task().Phases) {
		if err := AddPhase(d.doc, next); err != nil {
			return err
		}
	}
	if err := r.NextPhase(ctx); err != nil {
		return err
	}
	d.set(func() { d.status.Phase = next })
	return nil
}

func (d *Desk) whileRecording(ctx context.Context, work func(context.Context, *recording) error) error {
	return d.do(ctx, func(ctx context.Context) error {
		r := d.currentRecording()
		if r == nil {
			return errNotRecording
		}
		if err := d.drainInput(ctx); err != nil {
			return err
		}
		return work(ctx, r)
	})
}

// StopRecording carries out the task's finish steps and captures the end of the run.
// A recording with no steps does not replace an earlier one.
func (d *Desk) StopRecording(ctx context.Context) error {
	return d.whileRecording(ctx, func(ctx context.Context, r *recording) error {
		if err := d.endRecording(ctx); err != nil || r.spare == "" {
			return err
		}
		defer d.doc.Reload()
		return d.doc.store.Delete(r.spare)
	})
}

func (d *Desk) endRecording(ctx context.Context) error {
	r := d.currentRecording()
	if r == nil {
		return nil
	}
	name := d.Status().Run
	d.announce(DeskBusy, "capturing the end")
	err := d.drainInput(ctx)
	run, stopErr := r.Stop(ctx)
	err = errors.Join(err, stopErr)
	if run != nil {
		err = errors.Join(err, d.captureEnd(ctx, r.stage, run), d.doc.store.Save(run))
		d.doc.show(run.Clone())
	}
	d.doc.hold("")
	d.set(func() {
		d.recording, d.status.Run, d.status.Phase = nil, "", 0
		if r.fault != nil {
			err = errors.Join(err, fmt.Errorf("part of the recording may be missing: %w", r.fault))
		}
	})
	if run != nil && len(run.Steps) == 0 {
		err = errors.Join(err, d.putRun("Record "+name, name, r.replaced))
	}
	return err
}

// Annotate sets the note of a step, also of the run being recorded.
func (d *Desk) Annotate(runName string, step int, note string) error {
	return d.editStep(fmt.Sprintf("Note on step %d", step+1), runName, step, func(run *model.Run) { run.Steps[step].Note = note })
}

// DeleteStep removes a step, also from the run being recorded.
func (d *Desk) DeleteStep(runName string, step int) error {
	return d.editStep("Delete step", runName, step, func(run *model.Run) { recorder.DeleteStep(run, step) })
}

func (d *Desk) editStep(label, runName string, step int, change func(*model.Run)) error {
	guarded := func(run *model.Run) {
		if step >= 0 && step < len(run.Steps) {
			change(run)
		}
	}
	if r := d.currentRecording(); r != nil && d.Status().Run == runName {
		return r.Edit(guarded)
	}
	return d.doc.EditRun(label, runName, guarded)
}
