// Package workspace is what a user does to tasks: list, create, edit, record, judge and build them.
// The window and the commands both go through it. It may import every package but ui and cmd.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"deskstudio/model"
	"deskstudio/tasks"
)

// privateDir holds what the studio keeps in a workspace and git should not: deleted tasks and results.
const privateDir = ".studio"

// Workspace is a folder with tasks somewhere below it.
type Workspace struct {
	dir string

	mu     sync.Mutex
	listed map[string]listing // by task folder
}

// Open opens an existing folder as a workspace. It writes nothing.
func Open(dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	return &Workspace{dir: dir}, nil
}

// OpenDefault opens the user's own workspace, which is filled with the shipped tasks the first time.
func OpenDefault() (*Workspace, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(home, "DeskStudio")
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		if err := createFolder(dir, tasks.CopyTo); err != nil {
			return nil, fmt.Errorf("making the workspace %s: %w", dir, err)
		}
	}
	return Open(dir)
}

// Dir is the workspace's folder.
func (w *Workspace) Dir() string { return w.dir }

// BundleDir is where the window writes bundles.
func (w *Workspace) BundleDir() string { return filepath.Join(w.dir, "bundles") }

// ResultsDir is the folder below which the window keeps episodes.
func (w *Workspace) ResultsDir() string {
	// A workspace that cannot be written to is reported by whoever writes the results.
	_ = w.makePrivateDir()
	return filepath.Join(w.dir, privateDir, "results")
}

func (w *Workspace) makePrivateDir() error {
	dir := filepath.Join(w.dir, privateDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return model.WriteFileAtomic(filepath.Join(dir, ".gitignore"), []byte("*\n"))
}

// createFolder fills a hidden draft and renames it, so that a crash never leaves half a folder under the real name.
func createFolder(dir string, fill func(draft string) error) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 || (err != nil && !errors.Is(err, fs.ErrNotExist)) {
		return fmt.Errorf("%s already exists", dir)
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), ".draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	draft := filepath.Join(scratch, "new")
	if err := fill(draft); err != nil {
		return err
	}
	if _, err := os.Stat(dir); err != nil {
		return os.Rename(draft, dir)
	}
	// The folder is there and empty, and may be a shell's working folder, so it is kept.
	entries, err := os.ReadDir(draft)
	for _, entry := range entries {
		err = errors.Join(err, os.Rename(filepath.Join(draft, entry.Name()), filepath.Join(dir, entry.Name())))
	}
	return err
}

// freeName is the first of stem+ext, stem-2+ext, stem-3+ext and so on that is not taken.
func freeName(stem, ext string, taken func(string) bool) string {
	name := stem + ext
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
