package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"deskstudio/model"
	"deskstudio/workspace"
)

func init() { commands = append(commands, buildCommand) }

func buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build PATH... --out DIR",
		Short: "Write a bundle for each task",
		Long: "Write DIR/ID.taskbundle for each task at or below the paths.\n" +
			"A task is refused, with exit 1, unless its checks fail the untouched desktop and judge each run as it is marked.",
		Args: cobra.MinimumNArgs(1),
	}
	out := requiredFlag(cmd, "out", "the folder, `DIR`, for the bundles")
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	approvedOnly := cmd.Flags().Bool("require-approved", false, "refuse a task that no reviewer has approved as it is now")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		provider, err := desktop()
		if err != nil {
			return err
		}
		tasks, err := workspace.FindTasks(args)
		if err != nil {
			return err
		}
		type outcome struct {
			Task   string          `json:"task"`
			Bundle workspace.Built `json:"bundle,omitzero"`
			Error  string          `json:"error,omitempty"`
		}
		outcomes, status, bar := []outcome{}, exitGood, newProgress(len(tasks), "building")
		err = workspace.BuildAll(cmd.Context(), tasks, provider, *out, *approvedOnly, func(task string, built workspace.Built, err error) {
			_ = bar.Clear()
			defer func() { _ = bar.Add(1) }()
			if err != nil {
				printError(err)
				outcomes = append(outcomes, outcome{Task: task, Error: err.Error()})
				if status = max(status, exitNo); !errors.As(err, new(model.Problems)) {
					status = exitError
				}
				return
			}
			outcomes = append(outcomes, outcome{Task: task, Bundle: built})
			switch {
			case *asJSON:
			case built.Proven && len(built.Audit.Findings) > 0:
				printf("%s (%s: see studio audit)\n", built.Path, count(len(built.Audit.Findings), "finding"))
			case built.Proven:
				printf("%s\n", built.Path)
			default:
				printf("%s (unproven: the task has no reference run)\n", built.Path)
			}
		})
		if *asJSON {
			err = errors.Join(err, printJSON(outcomes))
		}
		return cmp.Or(err, exitWith(status))
	}
	return cmd
}
