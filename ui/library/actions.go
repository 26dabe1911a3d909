package library

import (
	"context"
	"path/filepath"
	"slices"
)

func (v *View) open() { v.editor.Open(v.selected) }

func (v *View) duplicate() {
	from := v.selected
	var copied string
	v.shell.Go(func(context.Context) (err error) {
		copied, err = v.workspace.Duplicate(from)
		return err
	}, func() {
		v.reveal(copied)
		v.shell.Toast("Duplicated as " + filepath.Base(copied))
	})
}

func (v *View) remove() {
	i := v.index()
	if i < 0 {
		return
	}
	task := v.shown[i]
	var undo func() error
	v.editor.Release(task.Dir, func() {
		v.shell.Go(func(context.Context) (err error) {
			undo, err = v.workspace.Delete(task.Dir)
			return err
		}, func() {
			deleted := &deletion{dir: task.Dir, undo: undo}
			v.deleted = append(v.deleted, deleted)
			v.reload()
			v.shell.ToastAction("Deleted "+task.ID, "Undo", func() { v.restore(deleted) })
		})
	})
}

// deletion is a task in the trash.
type deletion struct {
	dir  string
	undo func() error
}

func (v *View) restoreLast() {
	if len(v.deleted) > 0 {
		v.restore(v.deleted[len(v.deleted)-1])
	}
}

func (v *View) restore(d *deletion) {
	if i := slices.Index(v.deleted, d); i >= 0 {
		v.deleted = slices.Delete(v.deleted, i, i+1)
		v.shell.Go(func(context.Context) error { return d.undo() }, func() { v.reveal(d.dir) })
	}
}

// reveal lists the tasks again, with the one in dir selected.
func (v *View) reveal(dir string) {
	v.selected = dir
	v.search.SetText("")
	v.reload()
}
