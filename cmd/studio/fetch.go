package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"deskstudio/workspace"
	"deskstudio/workspace/suite"
)

func init() { commands = append(commands, fetchCommand) }

func fetchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fetch PATH...",
		Short: "Download the remote assets and gold files of imported tasks",
		Long:  "Download the remote assets and gold files that the tasks lack, and pin each asset by its hash in task.yaml.",
		Args:  cobra.MinimumNArgs(1),
	}
	var fetcher suite.Fetcher
	cmd.Flags().BoolVar(&fetcher.Private, "private", false, "allow addresses on this machine and its own networks")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tasks, err := workspace.FindTasks(args)
		if err != nil {
			return err
		}
		bar, total, status := newProgress(len(tasks), "fetching"), 0, exitGood
		for _, task := range tasks {
			doc, err := workspace.OpenDocument(task)
			if err == nil {
				var fetched int
				fetched, err = fetcher.Fetch(cmd.Context(), doc)
				total, err = total+fetched, errors.Join(err, doc.Close())
			}
			if cmd.Context().Err() != nil {
				break
			}
			if err != nil {
				_ = bar.Clear()
				printError(fmt.Errorf("%s: %w", task, err))
				status = exitError
			}
			_ = bar.Add(1)
		}
		printf("Fetched %s\n", count(total, "file"))
		return cmp.Or(cmd.Context().Err(), exitWith(status))
	}
	return cmd
}
