package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// The stores inside a folder of runs.
const (
	contentDir = "content"
	shotsDir   = "shots"
)

// Runs is a folder of runs that share their content: a task's runs, or an episode's folder.
// It is safe for concurrent use. Those of a bundle cannot be changed.
type Runs struct {
	files        fs.FS
	disk         *folder // files, when they can be written
	store, shots *Store

	mu      sync.Mutex
	written map[string]runMark // by name
}

// OpenRuns gives the runs in dir, which is made by the first write.
// A task's runs are confined to the task's folder, even if "runs" itself is a link.
func OpenRuns(dir string) *Runs {
	disk := folder{root: dir}
	if dir = filepath.Clean(dir); filepath.Base(dir) == RunsDir {
		disk = folder{root: filepath.Dir(dir)}.below(RunsDir)
	}
	return newRuns(disk, &disk)
}

func newRuns(files fs.FS, disk *folder) *Runs {
	r := &Runs{files: files, disk: disk, written: map[string]runMark{}}
	r.store = &Store{files: files, dir: contentDir, disk: disk, prepare: r.prepare}
	r.shots = &Store{files: files, dir: shotsDir, disk: disk, prepare: r.prepare}
	return r
}

// Store holds the runs' states, their files, and the steps' targets.
func (r *Runs) Store() *Store { return r.store }

// Shots holds full screenshots, which git and bundles leave out.
func (r *Runs) Shots() *Store { return r.shots }

// State loads a state that a run names.
func (r *Runs) State(h Hash) (*Snapshot, error) { return LoadSnapshot(r.store, h) }

// Has reports whether there is a run of this name, without reading it.
func (r *Runs) Has(name string) bool {
	_, err := fs.Stat(r.files, name+runSuffix)
	return err == nil
}

// Names lists the runs, sorted.
func (r *Runs) Names() ([]string, error) {
	entries, err := fs.ReadDir(r.files, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("listing runs: %w", err)
	}
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), runSuffix); ok && CheckName(name) == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

// Load reads a run. The error is fs.ErrNotExist when there is none of that name.
func (r *Runs) Load(name string) (*Run, error) {
	if err := CheckName(name); err != nil {
		return nil, runError(name, err)
	}
	data, err := readLimited(r.files, name+runSuffix, maxRunFileSize)
	if err != nil {
		return nil, runError(name, err)
	}
	run, err := decodeRun(data)
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", name, runSuffix, err)
	}
	run.Name = name
	return run, nil
}

// Delete removes a run, if it is there. Its content stays until Prune.
func (r *Runs) Delete(name string) error {
	return r.write(name, func() error {
		delete(r.written, name)
		return r.disk.change(func(root *os.Root) error { return root.RemoveAll(r.disk.at(name + runSuffix)) })
	})
}

// Rename gives a run another name. The error is fs.ErrExist when that one is taken.
func (r *Runs) Rename(from, to string) error {
	return r.write(from, func() error {
		if err := CheckName(to); err != nil {
			return err
		}
		delete(r.written, from)
		delete(r.written, to)
		return r.disk.change(func(root *os.Root) error {
			source, target := r.disk.at(from+runSuffix), r.disk.at(to+runSuffix)
			moved, err := root.Lstat(source)
			if err != nil {
				return err
			}
			if taken, err := root.Lstat(target); err == nil && !os.SameFile(moved, taken) {
				return fmt.Errorf("cannot be renamed to %q: %w", to, fs.ErrExist)
			}
			return root.Rename(source, target)
		})
	})
}

// write makes one change to the named run, alone.
func (r *Runs) write(name string, change func() error) error {
	if r.disk == nil {
		return ErrReadOnly
	}
	if err := CheckName(name); err != nil {
		return runError(name, err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return runError(name, change())
}

// prepare makes the folder fit for git: content must keep its bytes whatever autocrlf says, and screenshots stay out.
func (r *Runs) prepare() error {
	for name, text := range map[string]string{
		".gitattributes": "* -text\n/" + contentDir + "/** binary\n",
		".gitignore":     "/" + shotsDir + "/\n" + tempPrefix + "*\n",
	} {
		if _, err := r.disk.Lstat(name); err == nil {
			continue
		}
		if err := r.disk.writeFile(name, []byte(text)); err != nil {
			return err
		}
	}
	return nil
}

func runError(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("run %q: %w", name, err)
}
