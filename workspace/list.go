package workspace

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"deskstudio/model"
)

// Summary is what the library shows of a task.
type Summary struct {
	Dir, ID, Level, Say    string
	Apps, Operations, Tags []string
	Phases, Checks         int
	HasReference           bool
	Problems               int // in reading task.yaml
	Modified               time.Time
	Review                 model.ReviewStatus

	words string // all that Search looks through, in lower case
}

// listing is a Summary, with what tells whether its file has changed since.
type listing struct {
	Summary
	file     os.FileInfo
	standing standing
}

// List summarises every task, in the order of their folders. Only changed files are read again.
// Among many reviewed tasks some statuses are put off; see Pending.
func (w *Workspace) List(ctx context.Context) ([]Summary, error) {
	paths, err := model.FindTasks(w.dir)
	if err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()

	found, budget := make([]listing, len(paths)), w.digestBudget()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range paths {
		group.Go(func() error {
			found[i] = relist(dir, w.listed[dir], budget)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	w.listed = make(map[string]listing, len(found))
	summaries := make([]Summary, 0, len(found))
	for _, l := range found {
		if l.file != nil {
			w.listed[l.Dir] = l
			summaries = append(summaries, l.Summary)
		}
	}
	return summaries, nil
}

// relist gives a zero listing for a bundle, and for a task that has just gone.
func relist(dir string, known listing, budget *atomic.Int64) listing {
	info, err := os.Stat(filepath.Join(dir, model.TaskFile))
	if err != nil {
		return listing{}
	}
	unchanged := known.file != nil && os.SameFile(info, known.file) &&
		info.Size() == known.file.Size() && info.ModTime().Equal(known.file.ModTime())
	if !unchanged {
		known = listing{Summary: summarise(dir), file: info}
		known.Modified = info.ModTime()
	}
	known.HasReference = model.OpenRuns(filepath.Join(dir, model.RunsDir)).Has(model.ReferenceRun)
	known.standing = standingOf(dir, known.standing, budget)
	known.Review = known.standing.status
	return known
}

func summarise(dir string) Summary {
	file := readTaskFile(dir)
	task := file.task
	s := Summary{
		Dir: dir, ID: task.ID, Level: task.Level, Apps: task.Apps, Operations: task.Operations, Tags: task.Tags,
		Phases: len(task.Phases), Checks: len(task.Checks), Problems: len(file.problems),
	}
	if s.ID == "" {
		s.ID = filepath.Base(dir)
	}
	words := slices.Concat([]string{s.ID, s.Level, filepath.Base(dir)}, s.Apps, s.Operations, s.Tags)
	for i, phase := range task.Phases {
		if i == 0 {
			s.Say = phase.Say
		}
		words = append(words, phase.Say)
	}
	s.words = strings.ToLower(strings.Join(words, "\n"))
	return s
}

// Search keeps the tasks that hold every word of the query, in their id, level, apps, tags or messages.
func Search(all []Summary, query string) []Summary {
	words := strings.Fields(strings.ToLower(query))
	return slices.DeleteFunc(slices.Clone(all), func(s Summary) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(s.words, word) })
	})
}
