package workspace

import (
	"context"
	"errors"
	"os"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/vmctl"
)

// DryRun has an agent take a task as it is being written, and keeps only the result. Phases can be tried before there
// are checks, and then there is no verdict.
func DryRun(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider, agent runner.Agent, progress func(string)) (runner.Result, error) {
	scratch, err := os.MkdirTemp("", "studio-dry-run-")
	if err != nil {
		return runner.Result{}, err
	}
	result, err := runner.Episode(ctx, runner.EpisodeOptions{
		Pack: pack, Agent: agent, Provider: provider, Runs: model.OpenRuns(scratch), Progress: progress, Unchecked: true,
	})
	return result, errors.Join(err, os.RemoveAll(scratch))
}
