package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"deskstudio/workspace"
	"deskstudio/workspace/lint"
	"deskstudio/workspace/needs"
)

func init() { commands = append(commands, lintCommand) }

func lintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint PATH...",
		Short: "Find what is wrong with tasks, without running them",
		Long:  "Find what is wrong with the tasks at or below the paths, without running them. Exits 1 if there are findings.",
		Args:  cobra.MinimumNArgs(1),
	}
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		provider, err := desktop()
		if err != nil {
			return err
		}
		tasks, err := workspace.FindTasks(args)
		if err != nil {
			return err
		}
		programs, bar := needs.NewDesktop(provider), newProgress(len(tasks), "linting")
		defer programs.Close()
		findings, err := lint.All(cmd.Context(), tasks, programs, func() { _ = bar.Add(1) })
		_ = bar.Close()
		if err != nil {
			return err
		}
		if err := programs.Err(); err != nil {
			printError(fmt.Errorf("every program counts as missing, since the desktop did not start: %w", err))
		}
		if *asJSON {
			err = printJSON(append([]lint.Finding{}, findings...))
		} else {
			for _, f := range findings {
				where := f.Task
				if f.Line > 0 {
					where = fmt.Sprintf("%s:%d", f.File, f.Line)
				}
				printf("%s: %s: %s (%s)\n", where, f.Severity, f.Message, f.Rule)
			}
			printf("%s in %s\n", count(len(findings), "finding"), count(len(tasks), "task"))
		}
		if err == nil && len(findings) > 0 {
			return exitWith(exitNo)
		}
		return err
	}
	return cmd
}
