package recorder

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"deskstudio/model"
)

// amendEvery is how often the run is rewritten for screenshots that came after their steps.
const amendEvery = 2 * time.Second

// journal keeps the run on disk. A step is appended as soon as its gesture ends; what becomes known
// later amends it, by its At.
type journal struct {
	runs     *model.Runs
	onChange func(*model.Run)
	report   func(error)
	writing  sync.Mutex // held from an append until that step is on disk

	mu       sync.Mutex
	run      *model.Run
	appended time.Duration // the At of the newest step
	early    map[time.Duration][]func(*model.Step)
	unsaved  bool
	savedAt  time.Time
	fault    error // of the latest write
	closed   bool
}

func openJournal(runs *model.Runs, run *model.Run, onChange func(*model.Run), report func(error)) (*journal, error) {
	j := &journal{runs: runs, run: run, onChange: onChange, report: report, early: map[time.Duration][]func(*model.Step){}}
	if n := len(run.Steps); n > 0 {
		j.appended = run.Steps[n-1].At
	}
	return j, j.edit(func(*model.Run) {})
}

// append stores a step in the background. It waits for the step before, so that no backlog is there to lose.
func (j *journal) append(step model.Step, target *image.RGBA) {
	j.writing.Lock()
	go func() {
		defer j.writing.Unlock()
		var err error
		if target != nil {
			if step.Target.Image, err = storePicture(j.runs.Store(), target); err != nil {
				step.Target = model.Target{}
			}
		}
		if err = errors.Join(err, j.add(step)); err != nil {
			j.report(fmt.Errorf("keeping a step: %w", err))
		}
	}()
}

func (j *journal) add(step model.Step) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, change := range j.early[step.At] {
		change(&step)
	}
	delete(j.early, step.At)
	j.appended = step.At
	if j.fault = j.runs.Append(j.run, step); j.fault != nil {
		j.run.Steps, j.unsaved = append(j.run.Steps, step), true // a later write may succeed
	}
	j.changed()
	return j.fault
}

// amend changes a step, now or when it is appended. If it has been deleted, nothing happens.
func (j *journal) amend(at time.Duration, change func(*model.Step)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if at > j.appended {
		j.early[at] = append(j.early[at], change)
		return
	}
	for i := range slices.Backward(j.run.Steps) {
		if step := &j.run.Steps[i]; step.At == at {
			change(step)
			j.unsaved = true
			j.changed()
			return
		}
	}
}

func (j *journal) setBefore(at time.Duration) func(model.Hash) {
	return func(h model.Hash) { j.amend(at, func(step *model.Step) { step.Before = h }) }
}

func (j *journal) setAfter(at time.Duration) func(model.Hash) {
	return func(h model.Hash) { j.amend(at, func(step *model.Step) { step.After = h }) }
}

func (j *journal) saveAmendments() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.unsaved && time.Since(j.savedAt) > amendEvery {
		if known := j.fault != nil; j.save() != nil && !known {
			j.report(j.fault)
		}
	}
}

// sync waits for the latest step, and says whether it reached the disk.
func (j *journal) sync() error {
	j.writing.Lock()
	defer j.writing.Unlock()
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.fault
}

func (j *journal) edit(change func(*model.Run)) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed {
		return ErrStopped
	}
	change(j.run)
	j.changed()
	return j.save()
}

func (j *journal) close() error { return j.edit(func(*model.Run) { j.closed = true }) }

func (j *journal) copy() *model.Run {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.run.Clone()
}

func (j *journal) save() error {
	j.fault = j.runs.Save(j.run)
	j.unsaved, j.savedAt = j.fault != nil, time.Now()
	return j.fault
}

func (j *journal) changed() {
	if j.onChange != nil {
		j.onChange(j.run.Clone())
	}
}
