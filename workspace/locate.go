package workspace

import (
	"errors"
	"fmt"
	"path/filepath"

	"deskstudio/model"
)

// OpenAt opens what a user pointed the window at: nothing, a folder above tasks, or one task.
// For a task it also gives its folder, and the workspace is the folder above.
func OpenAt(path string) (w *Workspace, taskDir string, err error) {
	if path == "" {
		w, err = OpenDefault()
		return w, "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, "", err
	}
	if filepath.Ext(path) == model.BundleSuffix {
		return nil, "", errors.New("the window edits a task's folder; a bundle is for studio run and studio check")
	}
	if filepath.Base(path) == model.TaskFile {
		path = filepath.Dir(path)
	}
	if exists(filepath.Join(path, model.TaskFile)) {
		taskDir, path = path, filepath.Dir(path)
	}
	w, err = Open(path)
	return w, taskDir, err
}

// FindTasks lists the tasks and bundles at or below the paths, each once. A path without any is an error.
func FindTasks(paths []string) ([]string, error) {
	var all []string
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := model.FindTasks(path)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("there is no task at or below %s", path)
		}
		for _, task := range found {
			if full, _ := filepath.Abs(task); !seen[full] {
				seen[full] = true
				all = append(all, task)
			}
		}
	}
	return all, nil
}
