package workspace

import (
	"path/filepath"
	"reflect"

	"deskstudio/model"
)

const outsideLabel = "Edit made outside"

// Reload takes in whatever has changed in the task's folder. The watcher calls it.
func (d *Document) Reload() {
	d.disk.Lock()
	task, runs := d.readTask(), d.readRuns()
	d.disk.Unlock()
	if task || runs {
		_ = d.update(func() error { return nil })
	}
}

// RunsChanged says that the task's runs were written without the document.
func (d *Document) RunsChanged() { d.Reload() }

// readTask takes in task.yaml if someone else has changed it. An outside edit is an undo step like any other,
// and is merged with unsaved edits to other keys. The caller holds d.disk.
func (d *Document) readTask() (changed bool) {
	theirs := readTaskFile(d.dir)
	d.mu.Lock()
	defer d.mu.Unlock()
	conflict := d.theirs != nil
	if (conflict && theirs.same(*d.theirs)) || (!conflict && theirs.same(d.file)) {
		return false
	}
	mine := d.unsaved.task != nil || conflict
	switch {
	case !mine && theirs.broken():
		d.file = theirs
	case !mine:
		d.adopt(theirs, theirs.task)
	default:
		merged, ok := mergeTasks(d.file.task, d.task, theirs.task)
		if ok && !conflict && !theirs.broken() {
			d.adopt(theirs, merged)
		} else {
			d.theirs, d.unsaved.task = &theirs, d.task
		}
	}
	return true
}

// adopt makes file the one on disk, and task the one in the window.
func (d *Document) adopt(file taskFile, task *model.Task) {
	// What could be read of a file that was broken from the start is not worth going back to.
	partial := d.file.broken() && d.task == d.file.task
	if !reflect.DeepEqual(task.Clone(), d.task.Clone()) {
		if inverse := d.apply(revision{label: outsideLabel, task: task}); !partial {
			d.history.push(inverse, false)
		}
	}
	d.file, d.theirs, d.unsaved.task = file, nil, nil
	if task != file.task {
		d.unsaved.task = task
	}
}

// mergeTasks joins two edits of base, where no key of task.yaml was changed differently by both.
func mergeTasks(base, mine, theirs *model.Task) (*model.Task, bool) {
	merged := theirs.Clone()
	fields := func(t *model.Task) reflect.Value { return reflect.ValueOf(t).Elem() }
	b, m, t := fields(base.Clone()), fields(mine.Clone()), fields(merged)
	equal := func(x, y reflect.Value, i int) bool {
		return reflect.DeepEqual(x.Field(i).Interface(), y.Field(i).Interface())
	}
	for i := range b.NumField() {
		switch {
		case equal(m, b, i) || equal(m, t, i):
		case equal(t, b, i):
			t.Field(i).Set(m.Field(i))
		default:
			return nil, false
		}
	}
	return merged, true
}

// Conflict reports whether task.yaml was changed outside while the same keys had unsaved edits.
// Until Resolve, task.yaml is left alone and edits are saved in UnsavedFile.
func (d *Document) Conflict() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.theirs != nil
}

// resumeConflict brings back a conflict that was open when the document was last closed.
func (d *Document) resumeConflict() {
	data, err := d.root.ReadFile(UnsavedFile)
	if err != nil {
		return
	}
	if mine, theirs := parseTaskFile(d.dir, data), d.file; !mine.broken() {
		d.file, d.task, d.theirs = mine, mine.task, &theirs
	}
}

// Resolve ends a conflict. Undo brings back the version that was not chosen;
// text that does not parse, and so cannot be an undo step, is kept in ReplacedFile.
func (d *Document) Resolve(keepMine bool) error {
	defer d.notify()
	resolved, err := d.choose(keepMine)
	if err != nil || !resolved {
		return err
	}
	if err := d.Flush(); err != nil {
		return err
	}
	return d.removeUnsavedFile()
}

func (d *Document) choose(keepMine bool) (resolved bool, err error) {
	d.disk.Lock()
	defer d.disk.Unlock()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.theirs == nil {
		return false, nil
	}
	theirs, mine := *d.theirs, d.task
	switch {
	case !theirs.broken():
		d.adopt(theirs, theirs.task)
		if keepMine {
			d.history.push(d.apply(revision{label: "Keep my version", task: mine}), false)
		}
	case keepMine:
		if err := model.WriteFileAtomic(filepath.Join(d.dir, ReplacedFile), theirs.data); err != nil {
			return false, err
		}
		file, err := d.file.with(d.dir, mine)
		if err == nil {
			err = model.WriteFileAtomic(filepath.Join(d.dir, model.TaskFile), file.data)
		}
		if err != nil {
			return false, err
		}
		d.file, d.theirs, d.unsaved.task = file, nil, nil
	default:
		d.file, d.theirs, d.unsaved.task = theirs, nil, nil
	}
	return true, nil
}

// readRuns takes in the runs on disk, except those with unsaved edits or being recorded. The caller holds d.disk.
func (d *Document) readRuns() (changed bool) {
	d.mu.Lock()
	held := d.held
	d.mu.Unlock()

	var faults model.Problems
	fault := func(name string, err error) {
		faults = append(faults, model.Problem{File: filepath.Join(d.dir, model.RunsDir, name), Message: err.Error()})
	}
	names, err := d.store.Names()
	if err != nil {
		fault("", err)
	}
	runs := make(map[string]*model.Run, len(names))
	for _, name := range names {
		if name == held {
			continue
		}
		if run, err := d.store.Load(name); err != nil {
			fault(name, err)
		} else {
			runs[name] = run
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	for name := range overlay(d.runs, runs) {
		if _, unsaved := d.unsaved.runs[name]; unsaved || name == held || name == d.held {
			if runs[name] = d.runs[name]; runs[name] == nil {
				delete(runs, name)
			}
		}
	}
	changed = !reflect.DeepEqual(runs, d.runs) || !reflect.DeepEqual(faults, d.runFault)
	d.runs, d.runFault = runs, faults
	return changed
}
