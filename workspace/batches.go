package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/dcresults"
)

// Batch is a folder of results.
type Batch struct {
	Dir      string
	Results  []runner.Result
	Modified time.Time
}

// Episode is one result, and the folder that holds its run.
type Episode struct {
	Dir string
	runner.Result
}

// Runs are the stored runs of the episode's batch. The episode's own is the one that Run names.
func (e Episode) Runs() *model.Runs { return model.OpenRuns(filepath.Join(e.Dir, model.RunsDir)) }

// ReadBatch reads a folder of results. One that has none yet is empty.
func ReadBatch(dir string) (Batch, error) {
	info, err := os.Stat(filepath.Join(dir, runner.ResultsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return Batch{Dir: dir}, nil
	} else if err != nil {
		return Batch{}, err
	}
	results, err := runner.ReadResults(dir)
	return Batch{Dir: dir, Results: results, Modified: info.ModTime()}, err
}

// Batches reads the workspace's own folders of results and the others that are given, newest first.
// One that cannot be read is in the error, and does not hide the rest.
func (w *Workspace) Batches(others []string) (batches []Batch, err error) {
	own := filepath.Join(w.dir, privateDir, "results")
	entries, _ := os.ReadDir(own) // there may be none yet
	dirs := slices.Clone(others)
	for _, entry := range entries {
		if dir := filepath.Join(own, entry.Name()); entry.IsDir() && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	for _, dir := range dirs {
		batch, fault := ReadBatch(dir)
		if err = errors.Join(err, fault); len(batch.Results) > 0 {
			batches = append(batches, batch)
		}
	}
	slices.SortFunc(batches, func(a, b Batch) int { return b.Modified.Compare(a.Modified) })
	return batches, err
}

// NewBatchDir makes a folder for a batch that the window runs.
func (w *Workspace) NewBatchDir() (string, error) {
	dir := freeName(filepath.Join(w.ResultsDir(), time.Now().Format("2006-01-02-150405")), "", exists)
	return dir, os.MkdirAll(dir, 0o755)
}

// OpenResults gives a folder of results for dir. One in DeskCraft's layout is read into a new folder of the
// workspace, with each episode tied to the task of its name, if there is one.
func (w *Workspace) OpenResults(ctx context.Context, dir string) (string, error) {
	if exists(filepath.Join(dir, runner.ResultsFile)) {
		return dir, nil
	}
	folders, err := dcresults.Find(dir)
	if err != nil || len(folders) == 0 {
		return "", cmp.Or(err, fmt.Errorf("%s has no %s, and no episode of DeskCraft's below it", dir, runner.ResultsFile))
	}
	tasks, err := w.List(ctx)
	if err != nil {
		return "", err
	}
	named := map[string]Summary{}
	for _, task := range tasks {
		named[task.ID] = task
	}
	for _, task := range tasks { // their runner names the folder after the JSON file, as the import does
		named[filepath.Base(task.Dir)] = task
	}
	out, err := w.NewBatchDir()
	if err != nil {
		return "", err
	}
	runs := Episode{Dir: out}.Runs()
	for i, folder := range folders {
		task := named[folder.Task()]
		result := runner.Result{
			Task: cmp.Or(task.ID, folder.Task()), Path: task.Dir, Agent: folder.Agent(), Facets: runner.Facets{Level: task.Level, Apps: task.Apps},
		}
		result.Verdict, result.Score = folder.Score()
		run, err := folder.Read(runs, fmt.Sprint("episode-", i+1))
		if err == nil {
			err = runs.Save(run)
		}
		if err != nil {
			result.Reason = err.Error()
		} else if result.Run = run.Name; len(run.Steps) > 0 {
			result.Steps = run.Steps[len(run.Steps)-1].Turn
		}
		if err := cmp.Or(ctx.Err(), runner.AddResult(out, result)); err != nil {
			return "", err
		}
	}
	return out, nil
}
