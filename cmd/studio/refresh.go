package main

import (
	"errors"

	"github.com/spf13/cobra"

	"deskstudio/workspace"
)

func init() { commands = append(commands, refreshCommand) }

func refreshCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "refresh TASK [RUN...]",
		Short: "Replay a task's runs and capture their states again",
		Long: "Replay the runs of a task's folder, all by default, and capture their states again.\n" +
			"Use it after changing the setup, or adding a check that reads something which was not captured.",
		Args: cobra.MinimumNArgs(1),
	}
	desktop := desktopFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		provider, err := desktop()
		if err != nil {
			return err
		}
		doc, err := workspace.OpenDocument(args[0])
		if err != nil {
			return err
		}
		desk := workspace.NewDesk(doc, provider)
		defer func() { err = errors.Join(err, desk.Stop(), doc.Close()) }()
		if doc.Broken() {
			return doc.Problems()
		}
		names := args[1:]
		if len(names) == 0 {
			names = doc.RunNames()
		}
		bar := newProgress(len(names), "replaying")
		defer bar.Close()
		for _, name := range names {
			if err := desk.Refresh(cmd.Context(), name); err != nil {
				return err
			}
			_ = bar.Clear()
			printf("captured %s again\n", name)
			_ = bar.Add(1)
		}
		return nil
	}
	return cmd
}
