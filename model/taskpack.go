package model

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrNoReference means that nobody has recorded the task being done right.
var ErrNoReference = errors.New("the task has no reference run")

// TaskPack is a task with all that belongs to it, from a folder or a bundle.
type TaskPack struct {
	Path     string // the folder or the bundle
	Task     *Task
	Source   *TaskSource
	Files    fs.FS // the task's own files, such as assets/a.xlsx; see TaskFiles
	Runs     *Runs
	Manifest *Manifest // nil for a folder

	closer io.Closer
}

// OpenTask opens a task's folder, its task.yaml, or a bundle. For a bad task.yaml the error is Problems, which then also
// lists what Task.Validate finds. A task that is only unfinished opens.
func OpenTask(path string) (*TaskPack, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("opening the task: %w", err)
	case !info.IsDir() && filepath.Base(path) != TaskFile:
		return openBundle(path, info)
	case !info.IsDir():
		path = filepath.Dir(path)
	}
	pack := &TaskPack{Path: path, Files: TaskFiles(path), Runs: OpenRuns(filepath.Join(path, RunsDir))}
	if err := pack.readTask(folder{root: path}); err != nil {
		return nil, err
	}
	var problems Problems
	if pack.Task.Shared, problems = SharedFunctions(path); len(problems) > 0 {
		return nil, problems
	}
	return pack, nil
}

// ReadTaskFile reads the task.yaml of a folder that may be a stranger's: not through a link that leaves it, and not past
// MaxTaskFileSize.
func ReadTaskFile(dir string) ([]byte, error) {
	return readLimited(folder{root: dir}, TaskFile, MaxTaskFileSize)
}

func (p *TaskPack) readTask(files fs.FS) error {
	data, err := readLimited(files, TaskFile, MaxTaskFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not a task: %w", p.Path, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.Path, err)
	}
	var problems Problems
	if p.Task, p.Source, problems = ParseTask(filepath.Join(p.Path, TaskFile), data); len(problems) > 0 {
		return p.Source.merge(problems, p.Task.gaps())
	}
	return nil
}

// Close releases a bundle's file.
func (p *TaskPack) Close() error {
	if p.closer == nil {
		return nil
	}
	return p.closer.Close()
}

// Reference loads the run that shows the task being done right.
func (p *TaskPack) Reference() (*Run, error) {
	run, err := p.Runs.Load(ReferenceRun)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoReference
	}
	return run, err
}

// FindTasks lists the task folders and bundles at or below path, sorted. It looks inside no task and no hidden folder, and
// follows no link below path. A file is taken for a task as it is.
func FindTasks(path string) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("looking for tasks: %w", err)
	case !info.IsDir() && filepath.Base(path) == TaskFile:
		return []string{filepath.Dir(path)}, nil
	case !info.IsDir():
		return []string{path}, nil
	}
	found, err := tasksBelow(filepath.Clean(path))
	slices.Sort(found)
	return found, err
}

func tasksBelow(dir string) ([]string, error) {
	if _, err := os.Lstat(filepath.Join(dir, TaskFile)); err == nil {
		return []string{dir}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("looking for tasks: %w", err)
	}
	var found []string
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			below, err := tasksBelow(name)
			if err != nil {
				return nil, err
			}
			found = append(found, below...)
		case strings.HasSuffix(name, BundleSuffix):
			found = append(found, name)
		}
	}
	return found, nil
}
