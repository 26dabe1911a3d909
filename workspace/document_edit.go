package workspace

import (
	"errors"
	"reflect"
	"time"

	"deskstudio/model"
)

var (
	errBroken    = errors.New("task.yaml has problems; mend them in the file first")
	errRecording = errors.New("stop the recording first")
)

// Edit changes the task. Edits with one label in quick succession, such as typing, are one undo step.
// The change must not call the document.
func (d *Document) Edit(label string, change func(*model.Task)) error {
	return d.edit(label, func() (revision, error) { return d.taskRevision(change) })
}

// EditRun changes one run.
func (d *Document) EditRun(label, name string, change func(*model.Run)) error {
	return d.edit(label, func() (revision, error) {
		old, ok := d.runs[name]
		if !ok {
			return revision{}, noRun(name)
		}
		run := old.Clone()
		change(run)
		if reflect.DeepEqual(run, old.Clone()) {
			return revision{}, nil
		}
		return revision{runs: map[string]*model.Run{name: run}}, nil
	})
}

// EditAll changes the task and its runs as one undo step. Adding or deleting a key adds or deletes a run.
func (d *Document) EditAll(label string, change func(*model.Task, map[string]*model.Run)) error {
	return d.edit(label, func() (revision, error) {
		runs := make(map[string]*model.Run, len(d.runs))
		for name, run := range d.runs {
			runs[name] = run.Clone()
		}
		next, err := d.taskRevision(func(task *model.Task) { change(task, runs) })
		next.runs = map[string]*model.Run{}
		for name := range d.runs {
			if runs[name] == nil {
				next.runs[name] = nil
			}
		}
		for name, run := range runs {
			if old := d.runs[name]; run != nil && (old == nil || !reflect.DeepEqual(run, old.Clone())) {
				run.Name = name
				next.runs[name] = run
				err = errors.Join(err, model.CheckName(name))
			}
		}
		return next, err
	})
}

// taskRevision refuses a task whose file could not be read back, so that the window never breaks task.yaml.
func (d *Document) taskRevision(change func(*model.Task)) (revision, error) {
	task := d.task.Clone()
	change(task)
	if reflect.DeepEqual(task, d.task.Clone()) {
		return revision{}, nil
	}
	_, err := d.file.with(d.dir, task)
	return revision{task: task}, err
}

func (d *Document) edit(label string, prepare func() (revision, error)) error {
	return d.update(func() error {
		if d.file.broken() {
			return errBroken
		}
		next, err := prepare()
		if err != nil || next.empty() {
			return err
		}
		if d.touchesHeld(next) {
			return errRecording
		}
		next.label = label
		typing := d.keepsShape(next)
		d.history.push(d.apply(next), typing)
		return nil
	})
}

// keepsShape reports whether the revision adds and removes nothing, so that two deletions stay two undo steps.
func (d *Document) keepsShape(next revision) bool {
	for name, run := range next.runs {
		if old := d.runs[name]; old == nil || run == nil || len(old.Steps) != len(run.Steps) {
			return false
		}
	}
	shape := func(t *model.Task) [5]int {
		return [5]int{len(t.Setup), len(t.Phases), len(t.Finish), len(t.Let), len(t.Checks)}
	}
	return len(next.assets) == 0 && (next.task == nil || shape(next.task) == shape(d.task))
}

func (d *Document) touchesHeld(r revision) bool {
	_, ok := r.runs[d.held]
	return ok
}

// update runs f under the lock, and then tells the subscribers and the saver.
func (d *Document) update(f func() error) error {
	d.mu.Lock()
	err := f()
	d.mu.Unlock()
	if err == nil {
		select {
		case d.wake <- struct{}{}:
		default:
		}
		d.notify()
	}
	return err
}

// apply makes the revision current, and gives its inverse.
func (d *Document) apply(next revision) revision {
	inverse := revision{label: next.label, runs: map[string]*model.Run{}, assets: map[string]asset{}}
	if next.task != nil {
		inverse.task, d.task = d.task, next.task
	}
	for name, run := range next.runs {
		inverse.runs[name] = d.runs[name]
		if d.runs[name] = run; run == nil {
			delete(d.runs, name)
		}
	}
	for path, version := range next.assets {
		inverse.assets[path], d.assets[path] = d.assets[path], version
	}
	d.wrote = d.wrote || len(next.runs)+len(next.assets) > 0
	d.unsaved = next.over(d.unsaved)
	return inverse
}

// Undo takes back the last edit, and gives its label.
func (d *Document) Undo() (string, bool) { return d.travel(&d.history.undo, &d.history.redo) }

// Redo makes the last undone edit again.
func (d *Document) Redo() (string, bool) { return d.travel(&d.history.redo, &d.history.undo) }

func (d *Document) travel(from, to *[]revision) (label string, ok bool) {
	_ = d.update(func() error {
		last := len(*from) - 1
		if last < 0 || d.file.broken() || d.touchesHeld((*from)[last]) {
			return nil
		}
		label, ok = (*from)[last].label, true
		*to = append(*to, d.apply((*from)[last]))
		*from = (*from)[:last]
		d.history.lastEdit = time.Time{}
		return nil
	})
	return label, ok
}

// hold hands a run to a recorder, which writes it to disk itself and reports it through show. "" releases it.
func (d *Document) hold(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.held = name
}

func (d *Document) show(run *model.Run) {
	_ = d.update(func() error {
		if run.Name == d.held {
			d.runs[run.Name] = run
		}
		return nil
	})
}
