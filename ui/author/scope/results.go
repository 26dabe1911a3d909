package scope

import (
	"context"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/workspace"
)

// typingPause is how long the keys must rest before checks that take longer than this are judged again.
const typingPause = 120 * time.Millisecond

// Results is every check against the start and each run, kept up to date in the background.
type Results struct {
	Columns []workspace.Column
	Err     error

	checks   []model.Check // that Columns are about
	outdated bool
	slow     bool // the last judging took longer than a pause in typing
	overdue  bool // so has the one in progress
	watch    kit.Latest[bool]
	latest   kit.Latest[[]workspace.Column]
}

// Pending reports whether the task has changed since it was judged.
func (r *Results) Pending() bool { return r.outdated || r.latest.Loading() }

// Slow reports whether judging takes long enough to be worth a sign.
func (r *Results) Slow() bool { return r.slow || r.overdue }

// Of is a check's result in a column. It is not known while the expression has changed since it was judged.
func (r *Results) Of(check model.Check, column workspace.Column) (result model.CheckResult, known bool) {
	i := slices.IndexFunc(r.checks, func(c model.Check) bool { return c.Expr == check.Expr && c.Phase == check.Phase })
	switch {
	case i < 0:
		return model.CheckResult{}, false
	case i < len(column.Judgement.Checks):
		return column.Judgement.Checks[i], true
	default: // the run could not be judged at all
		return model.CheckResult{Verdict: column.Judgement.Verdict, Reason: column.Judgement.Reason}, true
	}
}

// Proven reports whether there is a reference, and every column is current and judged as it should be.
func (r *Results) Proven() bool {
	return slices.ContainsFunc(r.Columns, func(c workspace.Column) bool { return c.Name == model.ReferenceRun }) &&
		!slices.ContainsFunc(r.Columns, func(c workspace.Column) bool { return !c.AsExpected() || c.Stale })
}

func (s *Scope) judge() {
	r, pack, provider := s.Results, s.Doc.Pack(), s.Provider
	if r.outdated, r.latest.Delay = false, 0; r.slow {
		r.latest.Delay = typingPause
	}
	r.watch.Delay = r.latest.Delay + typingPause
	r.watch.Load(func(context.Context) (bool, error) { return true, nil }, func(bool, error) {
		r.overdue = true
		s.OnChange()
	})
	due := time.Now().Add(r.watch.Delay)
	r.latest.Load(func(ctx context.Context) ([]workspace.Column, error) {
		s.saveRuns()
		return workspace.Matrix(ctx, pack, provider)
	}, func(columns []workspace.Column, err error) {
		r.Columns, r.Err, r.checks, r.slow = columns, err, pack.Task.Checks, time.Now().After(due)
		r.overdue = false
		r.watch.Cancel()
		s.changed()
	})
}

// StageOf is the stage in which a problem is mended.
func StageOf(problem model.Problem) string {
	key := problem.Field
	if end := strings.IndexAny(key, "[."); end >= 0 {
		key = key[:end]
	}
	switch key {
	case "setup", "finish":
		return Setup
	case "phases":
		return Phases
	case "let", "checks", "functions", "private":
		return Checks
	case "":
		return Record
	default:
		return Details
	}
}
