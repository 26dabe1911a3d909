package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// PreviousFile has the results as they were before they were last judged again.
const PreviousFile = "results.previous.jsonl"

// RescoreOptions says which episodes to judge again, and with what.
type RescoreOptions struct {
	Dir string
	// Tasks are paths at or above tasks that take the place of those that were run, by their ids.
	Tasks []string
	// Provider is used only by a check that runs a command which was not run before.
	Provider vmctl.Provider
	// Progress, which may be nil, is told of each episode. Its calls never overlap.
	Progress func(done, all int)
}

// Rescored is a result before and after.
type Rescored struct{ Was, Now Result }

// Rescore judges a folder's stored episodes with their tasks' checks as they are now. An episode that never reached
// its end stays an error. Nothing is changed unless every task can be read and compiles.
func Rescore(ctx context.Context, o RescoreOptions) ([]Rescored, error) {
	if _, err := ReadResults(o.Dir); err != nil {
		return nil, err
	}
	was, release, err := takeResults(o.Dir)
	if err != nil {
		return nil, err
	}
	defer release()
	tasks, err := o.tasksOf(was)
	for _, pack := range tasks.open {
		defer pack.Close()
	}
	if err != nil {
		return nil, err
	}

	runs, prober, now := model.OpenRuns(filepath.Join(o.Dir, model.RunsDir)), stage.NewProber(o.Provider), slices.Clone(was)
	var mu sync.Mutex
	done := 0
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range now {
		result := &now[i]
		group.Go(func() error {
			defer func() {
				mu.Lock()
				defer mu.Unlock()
				if done++; o.Progress != nil {
					o.Progress(done, len(now))
				}
			}()
			if result.Run == "" || groupCtx.Err() != nil {
				return groupCtx.Err()
			}
			run, err := runs.Load(result.Run)
			if err != nil || run.End == "" {
				return err
			}
			pack := tasks.of(*result)
			judgement := JudgeRun(groupCtx, pack, runs, run, prober)
			result.Verdict, result.Score, result.Checks = judgement.Verdict, judgement.Score, judgement.Checks
			result.Reason = Redact(strings.Trim(run.Note+"; "+judgement.Reason, "; "))
			result.Facets, result.Unstarted = facetsOf(pack.Task), false
			return groupCtx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := replaceResults(o.Dir, PreviousFile, was); err != nil {
		return nil, err
	}
	err = replaceResults(o.Dir, ResultsFile, now)
	changes := make([]Rescored, len(now))
	for i := range now {
		if changes[i] = (Rescored{was[i], now[i]}); was[i].Verdict != now[i].Verdict || was[i].Score != now[i].Score {
			err = errors.Join(err, theirs(o.Dir, now[i]).WriteScore(now[i].Verdict, now[i].Score))
		}
	}
	return changes, err
}

// taskSet is the tasks that a folder's episodes are judged with.
type taskSet struct {
	open         []*model.TaskPack
	byID, byPath map[string]*model.TaskPack
}

func (s taskSet) of(result Result) *model.TaskPack {
	return cmp.Or(s.byID[result.Task], s.byPath[result.Path])
}

func (o RescoreOptions) tasksOf(results []Result) (set taskSet, err error) {
	set = taskSet{byID: map[string]*model.TaskPack{}, byPath: map[string]*model.TaskPack{}}
	var given []string
	if len(o.Tasks) > 0 {
		if given, err = FindAll(o.Tasks); err != nil {
			return set, err
		}
	}
	for _, path := range given {
		pack, err := model.OpenTask(path)
		if err != nil {
			return set, err
		}
		set.open = append(set.open, pack)
		if other := set.byID[pack.Task.ID]; other != nil {
			return set, fmt.Errorf("%s and %s both have the id %s", other.Path, path, pack.Task.ID)
		}
		set.byID[pack.Task.ID] = pack
	}
	compiled := map[*model.TaskPack]bool{}
	for _, result := range results {
		if result.Run == "" {
			continue
		}
		if set.of(result) == nil {
			pack, err := model.OpenTask(result.Path)
			if err != nil {
				return set, fmt.Errorf("%w; if the task has moved, name it with --tasks", err)
			}
			set.open, set.byPath[result.Path] = append(set.open, pack), pack
		}
		pack := set.of(result)
		if pack.Task.ID != result.Task {
			return set, fmt.Errorf("%s is no longer the task %s; name that with --tasks", result.Path, result.Task)
		}
		if !compiled[pack] {
			if _, err := compile(pack, false); err != nil {
				return set, err
			}
			compiled[pack] = true
		}
	}
	return set, nil
}
