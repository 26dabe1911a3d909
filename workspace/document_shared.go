package workspace

import (
	"context"
	"path/filepath"
	"slices"

	"deskstudio/model"
)

// followShared reads the workspace's functions, and again whenever their file changes.
func (d *Document) followShared(ctx context.Context) {
	read := func() {
		functions, problems := model.SharedFunctions(d.dir)
		d.mu.Lock()
		defer d.mu.Unlock()
		d.shared, d.sharedFault, d.compiled.task = functions, problems, nil
	}
	if dir := model.FindFunctions(d.dir); dir != "" {
		// Past the system's limit on watches, the functions stay as they were when the task was opened.
		_ = watchTree(ctx, dir, func(string) bool { return false }, func(paths []string) {
			if slices.Contains(paths, filepath.Join(dir, model.FunctionsFile)) {
				read()
				_ = d.update(func() error { return nil })
			}
		})
	}
	read()
}

// whole is a copy of the task with the workspace's functions. The caller holds d.mu.
func (d *Document) whole() *model.Task {
	task := d.task.Clone()
	task.Shared = d.shared
	return task
}
