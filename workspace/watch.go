package workspace

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"deskstudio/model"
)

// gather is how long changes are collected before they are reported: an editor saves in several operations.
const gather = 60 * time.Millisecond

// Watch reports, until ctx ends, the folders in which tasks appeared, changed or went.
// It returns once it is watching; changed is called from another goroutine.
func (w *Workspace) Watch(ctx context.Context, changed func(taskDirs []string)) error {
	descend := func(dir string) bool { return !exists(filepath.Join(dir, model.TaskFile)) }
	return watchTree(ctx, w.dir, descend, func(paths []string) {
		dirs := map[string]bool{}
		for _, path := range paths {
			if parent := filepath.Dir(path); filepath.Base(path) == model.TaskFile || !descend(parent) {
				path = parent
			}
			dirs[path] = true
		}
		changed(slices.Sorted(maps.Keys(dirs)))
	})
}

// watchTree watches root, and the folders below those for which descend holds, new ones included.
// Hidden names are ignored.
func watchTree(ctx context.Context, root string, descend func(dir string) bool, changed func(paths []string)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	hidden := func(path string) bool {
		return filepath.Clean(path) != root && strings.HasPrefix(filepath.Base(path), ".")
	}
	add := func(top string) {
		// A folder that has gone, or is past the system's limit on watches, must not stop the rest.
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, _ error) error {
			if entry == nil || !entry.IsDir() {
				return nil
			}
			if hidden(path) || watcher.Add(path) != nil || !descend(path) {
				return filepath.SkipDir
			}
			return nil
		})
	}
	if err := watcher.Add(root); err != nil {
		watcher.Close()
		return err
	}
	add(root + string(filepath.Separator)) // with the separator, a root that is a link is followed

	go func() {
		defer watcher.Close()
		pending := map[string]bool{}
		var due <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case <-due:
				changed(slices.Sorted(maps.Keys(pending)))
				clear(pending)
				due = nil
			case <-watcher.Errors: // events were lost
				add(root)
				pending[root] = true
			case event := <-watcher.Events:
				if hidden(event.Name) || event.Op == fsnotify.Chmod {
					continue
				}
				if event.Has(fsnotify.Create) && descend(filepath.Dir(event.Name)) {
					add(event.Name)
				}
				pending[event.Name] = true
			}
			if due == nil && len(pending) > 0 {
				due = time.After(gather)
			}
		}
	}()
	return nil
}
