package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"deskstudio/model"
	"deskstudio/workspace"
	"deskstudio/workspace/suite"
)

func init() { commands = append(commands, exportCommand, judgeGuestCommand) }

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export PATH --out DIR",
		Short: "Write tasks for DeskCraft's runner",
		Long: "Turn each task PATH/a/b/ into DIR/a/b.json, with its assets and the index files.\n" +
			"A task that the other runner cannot do is refused by name, with exit 1, and does not stop the rest.",
		Args: cobra.ExactArgs(1),
	}
	out, asJSON := requiredFlag(cmd, "out", "the folder, `DIR`, for the JSON"), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tasks, err := workspace.FindTasks(args)
		if err != nil {
			return err
		}
		self, err := os.Executable()
		if err != nil {
			return err
		}
		if !headless {
			self = filepath.Join(filepath.Dir(self), "studio-headless")
		}
		bar := newProgress(len(tasks), "exporting")
		options := suite.ExportOptions{Tasks: map[string]string{}, Out: *out, Judge: self, Progress: func(done, _ int) { _ = bar.Set(done) }}
		for _, task := range tasks {
			options.Tasks[task] = suite.ExportName(args[0], task)
		}
		results, err := suite.Export(cmd.Context(), options)
		_ = bar.Close()
		exported, status := 0, exitGood
		for _, r := range results {
			if r.Error == "" {
				exported++
			} else {
				printError(fmt.Errorf("%s is not exported: %s", r.Task, r.Error))
				status = exitNo
			}
		}
		if *asJSON {
			err = errors.Join(err, printJSON(results))
		} else {
			printf("Exported %s to %s\n", count(exported, "task"), *out)
		}
		return cmp.Or(err, exitWith(status))
	}
	return cmd
}

func judgeGuestCommand() *cobra.Command {
	return &cobra.Command{
		Use: suite.JudgeCommand + " BUNDLE", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			judgement, err := suite.JudgeThisGuest(cmd.Context(), args[0])
			if err == nil && judgement.Verdict == model.VerdictError {
				err = errors.New(judgement.Reason)
			}
			if err != nil {
				// The other runner's server ignores the exit status, but answers with an error for output that is not text.
				_, _ = os.Stderr.WriteString("\xff\n")
				return err
			}
			// The reason may quote the agent's text, so it stays off the output that the metric searches.
			fmt.Println("verdict:", judgement.Verdict)
			fmt.Fprintln(os.Stderr, plain(judgement.Reason))
			return exitWith(statusOf(judgement.Verdict))
		},
	}
}
