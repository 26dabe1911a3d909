package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
)

func windowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "studio [PATH]",
		Short: "Make, test and run benchmark tasks for desktop agents",
		Long: `Desk Studio makes, tests and runs benchmark tasks for desktop agents.

With no command it opens the window: on PATH, which is a task or a folder above
tasks, or else on ~/DeskStudio, which starts with the shipped tasks.

Exit status: 0 good, 1 the answer is no, 2 an error.`,
		Args:                       cobra.MaximumNArgs(1),
		SuggestionsMinimumDistance: 2,
	}
	desktop := desktopFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := ""
		if len(args) > 0 {
			path = args[0]
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
				hint := "see studio --help"
				if near := cmd.SuggestionsFor(path); len(near) > 0 {
					hint = "did you mean studio " + near[0] + "?"
				}
				return fmt.Errorf("%q is neither a command nor a folder; %s", path, hint)
			}
		}
		provider, err := desktop()
		if err != nil {
			return err
		}
		return openWindow(path, cmd.Flag("desktop").Value.String(), provider)
	}
	return cmd
}
