package main

import (
	"github.com/spf13/cobra"

	"deskstudio/workspace"
)

func init() { commands = append(commands, doctorCommand) }

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say what this machine can run, and how to get the rest",
		Long:  "Say what this machine can run, and how to get the rest.\nExits 1 if the default desktop cannot start.",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		findings, status := workspace.Diagnose(), exitGood
		for _, f := range findings {
			mark := "ok"
			if !f.OK && f.Optional {
				mark = "absent"
			} else if !f.OK {
				mark, status = "MISSING", exitNo
			}
			if *asJSON {
				continue
			}
			printf("%-8s %-26s %s\n", mark, f.Name, f.Detail)
			if !f.OK && f.Fix != "" {
				printf("%-35s %s\n", "", f.Fix)
			}
		}
		if *asJSON {
			if err := printJSON(findings); err != nil {
				return err
			}
		}
		return exitWith(status)
	}
	return cmd
}
