package workspace

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/templates"
)

// NewTask starts a task in dir from a template. Its id is the folder's name.
func NewTask(dir, template string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	var names []string
	for _, t := range templates.Tasks() {
		if t.Name == template {
			return copyTask(dir, t.Files, t.Text, idFor(filepath.Base(dir)))
		}
		names = append(names, t.Name)
	}
	return fmt.Errorf("there is no template %q; choose from %s", template, strings.Join(names, ", "))
}

func idFor(folder string) string { return strings.Join(strings.Fields(folder), "-") }

// copyTask copies a task's files, with text for its task.yaml.
func copyTask(dir string, from fs.FS, text []byte, id string) error {
	if err := model.CheckName(id); err != nil {
		return err
	}
	return createFolder(dir, func(draft string) error {
		if err := os.CopyFS(draft, from); err != nil {
			return err
		}
		if err := os.RemoveAll(filepath.Join(draft, model.ReviewsDir)); err != nil {
			return err
		}
		return parseTaskFile(dir, text).saveEdited(draft, func(t *model.Task) { t.ID = id })
	})
}

// Create starts a task in the workspace, and gives its folder.
func (w *Workspace) Create(id, template string) (string, error) {
	id = idFor(id)
	if err := model.CheckName(id); err != nil {
		return "", err
	}
	if w.idTaken()(id) {
		return "", fmt.Errorf("there is already a task with the id %s", id)
	}
	dir := filepath.Join(w.dir, id)
	return dir, NewTask(dir, template)
}

// Duplicate copies a task with its assets and runs, under a new id.
func (w *Workspace) Duplicate(dir string) (string, error) {
	file := readTaskFile(dir)
	if file.broken() {
		return "", file.problems
	}
	copied := freeName(dir+"-copy", "", exists)
	return copied, copyTask(copied, model.TaskFiles(dir), file.data, freeName(file.task.ID+"-copy", "", w.idTaken()))
}

func (w *Workspace) idTaken() func(string) bool {
	// Where the tasks cannot be listed, making the folder fails too, and says why.
	all, _ := w.List(context.Background())
	ids := make(map[string]bool, len(all))
	for _, s := range all {
		ids[s.ID] = true
	}
	return func(id string) bool { return ids[id] }
}

// Delete moves a task to the workspace's trash, from which undo brings it back.
func (w *Workspace) Delete(dir string) (undo func() error, err error) {
	if rel, err := filepath.Rel(w.dir, dir); err != nil || rel == "." || !filepath.IsLocal(rel) {
		return nil, fmt.Errorf("%s is not a task below this workspace", dir)
	}
	if err := w.makePrivateDir(); err != nil {
		return nil, err
	}
	trash := filepath.Join(w.dir, privateDir, "trash")
	if err := os.MkdirAll(trash, 0o755); err != nil {
		return nil, err
	}
	kept := freeName(filepath.Join(trash, filepath.Base(dir)+time.Now().Format("-2006-01-02")), "", exists)
	if err := os.Rename(dir, kept); err != nil {
		return nil, err
	}
	return func() error {
		if exists(dir) {
			return fmt.Errorf("%s exists again; the deleted task is in %s", dir, kept)
		}
		if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
			return err
		}
		return os.Rename(kept, dir)
	}, nil
}
