package main

import (
	"github.com/spf13/cobra"

	"deskstudio/model"
	"deskstudio/runner"
)

func init() { commands = append(commands, rescoreCommand) }

func rescoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rescore DIR",
		Short: "Judge stored episodes again, with no desktop",
		Long: "Judge the episodes in DIR with their tasks' checks as they are now. The old results are kept in " + runner.PreviousFile + ".\n" +
			"Exits 0 when no episode is an error.",
		Args: cobra.ExactArgs(1),
	}
	var options runner.RescoreOptions
	cmd.Flags().StringArrayVar(&options.Tasks, "tasks", nil, "judge with the tasks at or below this `PATH`, matched by id")
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Provider, err = desktop(); err != nil {
			return err
		}
		bar := newProgress(-1, "judging")
		options.Dir, options.Progress = args[0], func(done, all int) { bar.ChangeMax(all); _ = bar.Set(done) }
		changes, err := runner.Rescore(cmd.Context(), options)
		_ = bar.Close()
		if err != nil {
			return err
		}
		results, changed, status := []runner.Result{}, 0, exitGood
		for _, c := range changes {
			if results = append(results, c.Now); c.Now.Verdict == model.VerdictError {
				status = exitError
			}
			if c.Was.Verdict != c.Now.Verdict && !*asJSON {
				changed++
				printf("%s, was %s  %s  %s\n", c.Now.Verdict, c.Was.Verdict, c.Now.Task, c.Now.Reason)
			}
		}
		if !*asJSON {
			printf("%s: %s changed\n", count(len(changes), "episode"), count(changed, "verdict"))
		} else if err := printJSON(results); err != nil {
			return err
		}
		return exitWith(status)
	}
	return cmd
}
