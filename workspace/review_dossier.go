package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// Dossier is all that a reviewer is shown of one task. It is not changed once it is made.
type Dossier struct {
	Dir     string      // the task's folder; empty for an episode whose task has none here
	Task    *model.Task // never nil; for an episode without a task, what its run and result tell of it
	Runs    []Exhibit   // the untouched desktop, the task's runs, and last the episode if there is one
	Digest  model.Hash  // empty where the task cannot be reviewed
	Reviews model.Reviews
	Status  model.ReviewStatus
	Notes   []string // what is missing, or not as it was

	path string // of the folder or bundle that judges
}

// Exhibit is a column of the matrix, with its run.
type Exhibit struct {
	Column
	Run     *model.Run // nil for the untouched desktop, and for a run that cannot be read
	Store   *model.Runs
	Episode bool // it came from a folder of results
	Kept    bool // it is one of the task's runs
}

// Result is a check's result on the run. Where the run could not be judged at all, each check says why.
func (e Exhibit) Result(check int) model.CheckResult {
	if check < len(e.Judgement.Checks) {
		return e.Judgement.Checks[check]
	}
	if e.Judgement.Verdict == model.VerdictError {
		return model.CheckResult{Verdict: model.VerdictError, Reason: e.Judgement.Reason}
	}
	return model.CheckResult{}
}

// OpenDossier judges each run of the task in dir, and reads its reviews.
func OpenDossier(ctx context.Context, dir string, provider vmctl.Provider) (*Dossier, error) {
	pack, err := model.OpenTask(dir)
	if err != nil {
		return nil, err
	}
	defer pack.Close()
	return dossierOf(ctx, pack, provider)
}

func dossierOf(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider) (*Dossier, error) {
	d := &Dossier{Task: pack.Task, path: pack.Path}
	if pack.Manifest != nil {
		return d, nil
	}
	// The digest comes first, so that an edit made meanwhile is one that the reviewer has not approved.
	digest, err := pack.Digest()
	reviews, reviewsErr := model.ReadReviews(pack.Path)
	d.Dir, d.Reviews, d.Status = pack.Path, reviews, model.ReviewUnreadable
	if err = cmp.Or(err, reviewsErr); err != nil {
		d.Notes = append(d.Notes, "The task cannot be approved until this is mended: "+err.Error())
	} else {
		d.Digest = digest
		d.Status, _ = reviews.Status(digest)
	}
	columns, err := Matrix(ctx, pack, provider)
	untouched := slices.IndexFunc(columns, func(c Column) bool { return c.Name == StartColumn })
	for i, column := range columns {
		exhibit := Exhibit{Column: column, Store: pack.Runs, Kept: i != untouched}
		if exhibit.Kept {
			exhibit.Run, _ = pack.Runs.Load(column.Name) // its column says why not
		}
		d.Runs = append(d.Runs, exhibit)
	}
	return d, err
}

// OpenEpisode is the dossier of an episode in a folder of results, beside the runs of its task if that can be found.
func (w *Workspace) OpenEpisode(ctx context.Context, dir string, result runner.Result, provider vmctl.Provider) (*Dossier, error) {
	episode := Exhibit{Store: model.OpenRuns(filepath.Join(dir, model.RunsDir)), Episode: true, Column: Column{
		Name:      cmp.Or(result.Run, "episode"),
		Judgement: model.Judgement{Verdict: result.Verdict, Score: result.Score, Reason: result.Reason},
	}}
	var err error
	if result.Run != "" {
		if episode.Run, err = episode.Store.Load(result.Run); err != nil {
			return nil, err
		}
	}
	pack, err := w.taskOf(ctx, result)
	if err != nil {
		episode.Judgement.Checks = result.Checks
		return &Dossier{Task: taskAsTold(result, episode.Run), Runs: []Exhibit{episode}, Notes: []string{
			fmt.Sprintf("The episode is shown as it was recorded, without its task: %v.", err),
		}}, ctx.Err()
	}
	defer pack.Close()
	d, err := dossierOf(ctx, pack, provider)
	if err != nil {
		return nil, err
	}
	if run := episode.Run; run != nil && run.Start != "" && run.End != "" {
		episode.Judgement = runner.JudgeRun(ctx, pack, episode.Store, run, stage.NewProber(provider))
		basis, _ := stage.Basis(pack) // with an asset missing, every run is stale
		episode.Stale = run.Basis != "" && run.Basis != basis
		if now := episode.Judgement.Verdict; now != result.Verdict {
			d.Notes = append(d.Notes, fmt.Sprintf("The episode's verdict was %s. With the checks as they are now it is %s.", result.Verdict, now))
		}
	}
	if i := slices.IndexFunc(d.Runs, func(e Exhibit) bool { return sameEpisode(e.Run, episode.Run) }); i >= 0 {
		episode = d.Runs[i]
		episode.Episode, d.Runs = true, slices.Delete(d.Runs, i, i+1)
	}
	d.Runs = append(d.Runs, episode)
	return d, ctx.Err()
}

// taskOf finds an episode's task: the folder that it was run from, else the workspace's of that id, else its bundle.
func (w *Workspace) taskOf(ctx context.Context, result runner.Result) (*model.TaskPack, error) {
	open := func(path string) (*model.TaskPack, error) {
		pack, err := model.OpenTask(path)
		if err == nil && pack.Task.ID != result.Task {
			return nil, errors.Join(fmt.Errorf("%s is now the task %s", path, pack.Task.ID), pack.Close())
		}
		return pack, err
	}
	if result.Path != "" && exists(filepath.Join(result.Path, model.TaskFile)) {
		if pack, err := open(result.Path); err == nil {
			return pack, nil
		}
	}
	all, _ := w.List(ctx) // a workspace that cannot be listed has no task to offer
	if all = slices.DeleteFunc(all, func(s Summary) bool { return s.ID != result.Task }); len(all) == 1 {
		return open(all[0].Dir)
	}
	if result.Path == "" {
		return nil, fmt.Errorf("the workspace has no single task with the id %s", result.Task)
	}
	return open(result.Path)
}

// taskAsTold is a task with the user's first message in each phase of a run, and the names of the result's checks.
func taskAsTold(result runner.Result, run *model.Run) *model.Task {
	task := &model.Task{ID: result.Task}
	for _, check := range result.Checks {
		task.Checks = append(task.Checks, model.Check{Name: check.Name})
	}
	if run != nil {
		for _, message := range run.Messages {
			if message.Role == "user" && message.Phase >= len(task.Phases) {
				task.Phases = append(task.Phases, model.Phase{Say: message.Text})
			}
		}
	}
	return task
}
