package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/workspace"
)

func init() { commands = append(commands, newCommand) }

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a task from a template",
		Long:  "Start a task in DIR, whose name becomes its id.\n\nTemplates:",
		Args:  cobra.ExactArgs(1),
	}
	for _, t := range templates.Tasks() {
		cmd.Long += fmt.Sprintf("\n  %-20s %s", t.Name, t.Description)
	}
	template := cmd.Flags().String("template", "blank", "the template's `NAME`")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := workspace.NewTask(args[0], *template); err != nil {
			return err
		}
		if *asJSON {
			return printJSON(map[string]string{"task": args[0]})
		}
		printf("Started %s. Open it with: studio %s\n", filepath.Join(args[0], model.TaskFile), args[0])
		return nil
	}
	return cmd
}
