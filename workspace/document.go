package workspace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// Document is an open task. Edits can be undone, and are saved in the background as they are made;
// edits made outside are taken in. It is safe for concurrent use, and only Flush, Reload, Resolve and Close
// wait for the disk.
type Document struct {
	subscribers
	dir   string
	root  *os.Root
	users *os.File // the folder, locked together with every other document on it
	store *model.Runs
	stop  context.CancelFunc
	wake  chan struct{}

	disk sync.Mutex // held while reading or writing the folder; taken before mu

	writingRuns atomic.Bool // or assets

	mu       sync.Mutex
	file     taskFile  // as last read or written
	theirs   *taskFile // an outside edit that conflicts with unsaved ones
	task     *model.Task
	runs     map[string]*model.Run // neither these nor task are changed in place, so revisions can share them
	runFault model.Problems        // runs that could not be read
	assets   map[string]asset      // those that edits have touched
	unsaved  revision              // what the disk lacks
	history  history
	held     string // the run that a recorder is writing
	saveErr  error
	wrote    bool // content has been added to the store, and may have lost its use

	shared      []model.Binding // the workspace's functions
	sharedFault model.Problems

	compiled struct {
		task     *model.Task
		problems model.Problems
	}
}

// OpenDocument opens the task in dir. A task.yaml with problems opens as Broken.
func OpenDocument(dir string) (*Document, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if !exists(filepath.Join(dir, model.TaskFile)) {
		return nil, fmt.Errorf("%s has no %s", dir, model.TaskFile)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	users, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	share(users)
	ctx, stop := context.WithCancel(context.Background())
	runsDir := filepath.Join(dir, model.RunsDir)
	d := &Document{
		dir: dir, root: root, users: users, store: model.OpenRuns(runsDir), stop: stop, wake: make(chan struct{}, 1),
		assets: map[string]asset{},
	}
	descend := func(folder string) bool { folder = filepath.Clean(folder); return folder == dir || folder == runsDir }
	d.disk.Lock()
	defer d.disk.Unlock()
	if err := watchTree(ctx, dir, descend, func([]string) { d.Reload() }); err != nil {
		stop()
		return nil, errors.Join(fmt.Errorf("watching %s: %w", dir, err), users.Close(), root.Close())
	}
	d.file = readTaskFile(dir)
	d.task = d.file.task
	d.followShared(ctx)
	d.resumeConflict()
	d.readRuns()
	go d.saveInBackground(ctx)
	return d, nil
}

// Dir is the task's folder.
func (d *Document) Dir() string { return d.dir }

// Task is a copy of the task as it stands.
func (d *Document) Task() *model.Task {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.whole()
}

// Pack is the task as it stands, with its folder's files. Flush first where edits to runs or assets matter.
// It is not to be closed.
func (d *Document) Pack() *model.TaskPack {
	d.mu.Lock()
	defer d.mu.Unlock()
	return &model.TaskPack{Path: d.dir, Task: d.whole(), Source: d.file.source, Files: model.TaskFiles(d.dir), Runs: d.store}
}

// Broken reports whether task.yaml has problems that must be mended in the file. Until then it is left alone.
func (d *Document) Broken() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.file.broken()
}

// Problems lists what is wrong with the file, or else what is missing from the task or does not compile.
func (d *Document) Problems() model.Problems {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.file.broken() {
		return slices.Clone(d.file.problems)
	}
	if d.compiled.task != d.task {
		_, problems := evaldsl.Compile(d.whole())
		d.compiled.task, d.compiled.problems = d.task, slices.Concat(d.task.Validate(), problems, d.sharedFault)
	}
	return append(d.file.source.Locate(slices.Clone(d.compiled.problems)), d.runFault...)
}

// RunNames lists the task's runs, the reference first.
func (d *Document) RunNames() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return referenceFirst(slices.Sorted(maps.Keys(d.runs)))
}

func referenceFirst(names []string) []string {
	if i := slices.Index(names, model.ReferenceRun); i > 0 {
		return slices.Insert(slices.Delete(names, i, i+1), 0, model.ReferenceRun)
	}
	return names
}

// Run is a copy of a run.
func (d *Document) Run(name string) (*model.Run, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	run, ok := d.runs[name]
	if !ok {
		return nil, noRun(name)
	}
	return run.Clone(), nil
}

func noRun(name string) error { return fmt.Errorf("the task has no run named %q", name) }

// Close saves what is unsaved, and drops stored content that only undo still needed.
func (d *Document) Close() error {
	err := d.Flush()
	d.stop()
	d.disk.Lock()
	defer d.disk.Unlock()
	d.mu.Lock()
	prune := d.wrote && err == nil && len(d.runFault) == 0
	d.mu.Unlock()
	// Another window may be recording, and have stored content that no run names yet.
	if prune && alone(d.users) {
		err = d.store.Prune()
	}
	d.users.Close()
	d.root.Close()
	return err
}
