package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/cluster"
)

func init() { commands = append(commands, runCommand) }

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run PATH... --agent AGENT --out DIR",
		Short: "Run an agent on tasks, each on a fresh desktop",
		Long: "Run an agent on each task or bundle at or below the paths, and write DIR/results.jsonl.\n" +
			"The same command again carries on from where it stopped.\n" +
			"Exits 0 when no episode ended in error, whether they passed or failed.",
		Example: "  studio run bundles --agent replay --out results",
		Args:    cobra.MinimumNArgs(1),
	}
	var options runner.BatchOptions
	spec := agentFlags(cmd)
	out := requiredFlag(cmd, "out", "the folder, `DIR`, for results and episodes")
	cmd.Flags().IntVar(&options.Jobs, "jobs", 1, "how many episodes run at once")
	cmd.Flags().IntVar(&options.Repeat, "repeat", 1, "how many episodes of each task")
	cmd.Flags().IntVar(&options.MaxSteps, "max-steps", 0, "the agent's budget of turns, for all phases together")
	server := temporalFlags(cmd, "")
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Custom, options.Conduct, err = spec.Resolve(); err != nil {
			return err
		}
		if options.Provider, err = desktop(); err != nil {
			return err
		}
		if server.Address != "" {
			order := cluster.Order{Spec: *spec, Desktop: cmd.Flag("desktop").Value.String(), MaxSteps: options.MaxSteps}
			workers, err := cluster.Dispatch(cmd.Context(), *server, *out, order)
			if err != nil {
				return err
			}
			defer workers.Close()
			options.Elsewhere = workers
		}
		options.Variant = fmt.Sprint(spec.Controls, spec.TurnTimeout, cmd.Flag("desktop").Value)
		bar := newProgress(-1, "episodes")
		options.Paths, options.Out = args, *out
		options.OnStart = bar.ChangeMax
		options.OnResult = func(r runner.Result) {
			_ = bar.Clear()
			if !*asJSON {
				printResult(r)
			}
			_ = bar.Add(1)
		}
		results, err := runner.RunBatch(cmd.Context(), options)
		_ = bar.Close()
		tally := map[model.Verdict]int{}
		for _, r := range results {
			tally[r.Verdict]++
		}
		if *asJSON {
			err = errors.Join(err, printJSON(append([]runner.Result{}, results...)))
		} else if len(results) > 0 {
			printf("%s: %d pass, %d fail, %d error\n", count(len(results), "episode"),
				tally[model.VerdictPass], tally[model.VerdictFail], tally[model.VerdictError])
		}
		if tally[model.VerdictError] > 0 {
			return cmp.Or(err, exitWith(exitError))
		}
		return err
	}
	return cmd
}

func printResult(r runner.Result) {
	printf("%-5s  %s  (%s, %.1f s)\n", r.Verdict, r.Task, count(r.Steps, "step"), r.Seconds)
	if r.Reason != "" {
		printf("       %s\n", r.Reason)
	}
}
