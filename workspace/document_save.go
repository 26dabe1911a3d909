package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"deskstudio/model"
)

const (
	// UnsavedFile holds the window's version of a task for as long as it conflicts with an edit made outside.
	UnsavedFile = "task.unsaved.yaml"
	// ReplacedFile keeps an outside edit that did not parse, once the author has chosen the window's version.
	ReplacedFile = "task.replaced.yaml"
)

// retrySave is how often a save that failed, on a full disk say, is tried again.
const retrySave = 3 * time.Second

func (d *Document) saveInBackground(ctx context.Context) {
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
		case <-retry:
		}
		retry = nil
		if d.Flush() != nil {
			retry = time.After(retrySave)
		}
	}
}

// SaveError is why the latest edits are not on disk, or nil.
func (d *Document) SaveError() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.saveErr
}

// Flush returns when every edit so far is on disk.
func (d *Document) Flush() error {
	if changed := d.save(); changed {
		d.notify()
	}
	return d.SaveError()
}

func (d *Document) save() (changed bool) {
	d.disk.Lock()
	defer d.disk.Unlock()
	d.mu.Lock()
	idle := d.unsaved.empty()
	d.mu.Unlock()
	if idle {
		return false
	}
	// The watcher may not have reported an outside edit yet, and that edit must not be written over.
	changed = d.readTask()

	d.mu.Lock()
	pending, file, conflict := d.unsaved, d.file, d.theirs != nil
	d.unsaved = revision{}
	d.writingRuns.Store(len(pending.runs)+len(pending.assets) > 0)
	defer d.writingRuns.Store(false)
	d.mu.Unlock()

	// Content goes first, so that the task never names a file that is not there yet.
	err := errors.Join(d.writeAssets(pending.assets), d.writeRuns(pending.runs))
	if err == nil && pending.task != nil {
		file, err = d.writeTask(file, pending.task, conflict)
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil {
		d.unsaved = d.unsaved.over(pending)
		err = fmt.Errorf("saving %s: %w", filepath.Base(d.dir), err)
	} else if !conflict {
		d.file = file
	}
	changed = changed || err != nil || d.saveErr != nil
	d.saveErr = err
	return changed
}

func (d *Document) writeTask(file taskFile, task *model.Task, aside bool) (taskFile, error) {
	next, err := file.with(d.dir, task)
	switch {
	case err != nil:
		return file, err
	case aside:
		return file, model.WriteFileAtomic(filepath.Join(d.dir, UnsavedFile), next.data)
	case next.same(file):
		return file, nil
	default:
		return next, model.WriteFileAtomic(filepath.Join(d.dir, model.TaskFile), next.data)
	}
}

func (d *Document) writeRuns(runs map[string]*model.Run) error {
	var err error
	for name, run := range runs {
		if run != nil {
			err = errors.Join(err, d.store.Save(run.Clone()))
		} else if gone := d.store.Delete(name); !errors.Is(gone, fs.ErrNotExist) {
			err = errors.Join(err, gone)
		}
	}
	return err
}

func (d *Document) removeUnsavedFile() error {
	if err := os.Remove(filepath.Join(d.dir, UnsavedFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
