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
	"deskstudio/workspace/internal/files"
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

var (
	createFolder = files.CreateFolder
	freeName     = files.FreeName
	exists       = files.Exists
)
