package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/vmctl"
)

// prove tests that the evaluator fails the untouched desktop, and judges each run as it is marked.
// Stored states answer where they can; otherwise an episode is run. A task with no reference is not proven.
func prove(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider) (proven bool, err error) {
	program, problems := evaldsl.Compile(pack.Task)
	if problems = slices.Concat(pack.Task.Validate(), pack.CheckAssets(), problems); len(problems) > 0 {
		return false, pack.Source.Locate(problems)
	}
	refuse := func(message, fix string) {
		problems = append(problems, model.Problem{Field: "checks", Message: message, Fix: fix})
	}
	columns, err := Matrix(ctx, pack, provider)
	if err != nil {
		return false, err
	}
	if len(columns) == 0 {
		columns = []Column{{Name: StartColumn, Expect: model.VerdictFail, Stale: true}}
	}
	proven = slices.ContainsFunc(columns, func(c Column) bool { return c.Name == model.ReferenceRun })
	needs := program.Needs()
	if needs.Reference && !proven {
		refuse("a check reads the reference, and the task has none", "Record a reference run.")
		return false, pack.Source.Locate(problems)
	}

	for _, column := range columns {
		what, fix := "the run "+column.Name, "Mend the checks, or record the run again."
		switch {
		case column.Name == StartColumn:
			what, fix = "the untouched desktop", "Add a check that holds only once the work is done."
			// Finish steps, such as a save, also follow an agent that did nothing, and no stored state shows that.
			if column.Stale || len(pack.Task.Finish) > 0 {
				column.Judgement, err = episode(ctx, pack, provider, "noop")
			}
		case column.Name == model.ReferenceRun && column.Stale && (needs.Reference || needs.Before):
			refuse("the setup has changed since the reference was captured, and the checks read its states",
				"Replay the reference to capture them again: Refresh in the window, or studio refresh.")
			continue
		case column.Name == model.ReferenceRun && column.Stale:
			what = "the reference, replayed on the changed setup"
			column.Judgement, err = episode(ctx, pack, provider, "replay")
		case column.Expect == "":
			continue
		}
		switch verdict := column.Judgement.Verdict; {
		case err != nil:
			return false, err
		case column.AsExpected():
		case verdict == model.VerdictPass:
			refuse("the checks pass "+what, fix)
		case verdict == model.VerdictFail:
			refuse(fmt.Sprintf("the checks fail %s: %s", what, column.Judgement.Reason), fix)
		default:
			refuse(fmt.Sprintf("%s cannot be judged: %s", what, column.Judgement.Reason), "")
		}
	}
	return proven, pack.Source.Locate(problems).Err()
}

// episode runs the task as it is on disk once, and keeps only the verdict.
func episode(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider, agent string) (model.Judgement, error) {
	scratch, err := os.MkdirTemp("", "studio-build-")
	if err != nil {
		return model.Judgement{}, err
	}
	defer os.RemoveAll(scratch)
	results, err := runner.RunBatch(ctx, runner.BatchOptions{
		Paths: []string{pack.Path}, Agent: agent, Provider: provider, Out: filepath.Join(scratch, "out"),
	})
	if err = errors.Join(err, ctx.Err()); err != nil {
		return model.Judgement{}, err
	}
	return model.Judgement{Verdict: results[0].Verdict, Reason: results[0].Reason}, nil
}
