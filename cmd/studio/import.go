package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"deskstudio/workspace/needs"
	"deskstudio/workspace/suite"
)

func init() { commands = append(commands, importCommand) }

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import SRC --out DIR",
		Short: "Bring in DeskCraft, OSWorld or WindowsAgentArena tasks",
		Long: "Turn each task SRC/**/a/b.json into DIR/a/b/task.yaml, with its assets.\n" +
			"It runs nothing of theirs and downloads nothing. A file that fails does not stop the rest, and gives exit 2.",
		Args: cobra.ExactArgs(1),
	}
	var options suite.ImportOptions
	out := requiredFlag(cmd, "out", "the folder, `DIR`, for the tasks")
	cmd.Flags().StringVar(&options.Assets, "assets", "", "the `FOLDER` that local paths start from, if not the checkout's root")
	cmd.Flags().BoolVar(&options.Replace, "replace", false, "move tasks that are already there to DIR/.replaced")
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		provider, err := desktop()
		if err != nil {
			return err
		}
		bar := newProgress(-1, "importing")
		options.Source, options.Out, options.Desktop = args[0], *out, needs.NewDesktop(provider)
		options.Progress = func(done, all int) { bar.ChangeMax(all); _ = bar.Set(done) }
		defer options.Desktop.Close()
		results, err := suite.Import(cmd.Context(), options)
		_ = bar.Close()
		if err := options.Desktop.Err(); err != nil {
			printError(fmt.Errorf("no task that needs a program counts as runnable, since the desktop did not start: %w", err))
		}
		imported, native, runnable, status := 0, 0, 0, exitGood
		for _, r := range results {
			if r.Error != "" {
				printError(fmt.Errorf("%s: %s", r.Source, r.Error))
				status = exitError
				continue
			}
			imported++
			if r.Native {
				native++
			}
			if r.Runnable {
				runnable++
			}
		}
		if *asJSON {
			err = errors.Join(err, printJSON(append([]suite.Imported{}, results...)))
		} else if imported > 0 {
			printf("Imported %s: %d native, %d runnable on this desktop. See what is left with: studio lint %s\n",
				count(imported, "task"), native, runnable, *out)
		}
		return cmp.Or(err, exitWith(status))
	}
	return cmd
}
