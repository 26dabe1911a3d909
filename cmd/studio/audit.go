package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"deskstudio/evaldsl/audit"
	"deskstudio/model"
	"deskstudio/workspace"
)

func init() { commands = append(commands, auditCommand) }

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit PATH...",
		Short: "Test the evaluators themselves",
		Long: "Judge the runs of each task at or below the paths, and wrong results made from its reference.\n" +
			"Exit 1 on any finding that the task does not waive.",
		Args: cobra.MinimumNArgs(1),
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
		type outcome struct {
			Path string `json:"path"`
			*audit.Report
			Error string `json:"error,omitempty"`
		}
		outcomes, status, bar := []outcome{}, exitGood, newProgress(len(tasks), "auditing")
		for _, task := range tasks {
			var report *audit.Report
			pack, err := model.OpenTask(task)
			if err == nil {
				report, err = workspace.Audit(cmd.Context(), pack, provider)
				err = errors.Join(err, pack.Close())
			}
			_ = bar.Clear()
			switch {
			case cmd.Context().Err() != nil:
				return cmd.Context().Err()
			case err != nil:
				printError(err)
				outcomes, status = append(outcomes, outcome{Path: task, Error: err.Error()}), exitError
			default:
				if outcomes = append(outcomes, outcome{Path: task, Report: report}); len(report.Open()) > 0 {
					status = max(status, exitNo)
				}
				if !*asJSON {
					printAudit(report)
				}
			}
			_ = bar.Add(1)
		}
		if *asJSON {
			err = printJSON(outcomes)
		}
		return cmp.Or(err, exitWith(status))
	}
	return cmd
}

func printAudit(r *audit.Report) {
	printf("%s: score %g%% (%d of %d tests), %s\n", r.Task, float64(int(r.Score*1000+0.5))/10,
		r.Total.Caught, r.Total.Caught+r.Total.Survived, count(len(r.Open()), "finding"))
	for _, f := range r.Findings {
		if f.Waived != "" {
			printf("  waived   %s: %s\n", f.ID, f.Waived)
			continue
		}
		printf("  finding  %s\n           %s\n", f.ID, f.Message)
		for _, survivor := range f.Survivors {
			printf("           passes: %s\n", survivor)
		}
		if f.Fix != nil {
			printf("           caught by: %s\n", strings.ReplaceAll(f.Fix.Expr, "\n", "\n             "))
		}
	}
	for _, part := range []struct {
		label string
		lines []string
	}{{"advice", r.Advice}, {"sampled", r.Sampled}, {"skipped", r.Skipped}} {
		for _, line := range part.lines {
			printf("  %-8s %s\n", part.label, line)
		}
	}
}
