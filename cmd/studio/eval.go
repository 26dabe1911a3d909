package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/workspace"
)

const stateUsage = "a folder, `STATE`, that stands for the guest's /"

func init() { commands = append(commands, evalCommand) }

func evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "eval --state STATE EXPR",
		Short:   "Print the value of an expression as JSON",
		Long:    "Print the value of an expression as JSON.\nExits 1 where it reads something that is absent or unreadable.",
		Example: `  studio eval --state ./after 'xlsx("~/a.xlsx").sheets["Q1"].cells["B2"].value'`,
		Args:    cobra.ExactArgs(1),
	}
	stateDir := requiredFlag(cmd, "state", stateUsage)
	task := cmd.Flags().String("task", "", "a `TASK` whose let names, start and reference the expression may use")
	desktop := desktopFlag(cmd)
	jsonFlag(cmd) // the output is JSON either way
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		provider, err := desktop()
		if err != nil {
			return err
		}
		state, err := model.OpenFolderState(*stateDir)
		if err != nil {
			return err
		}
		defer state.Close()
		var pack *model.TaskPack
		if *task != "" {
			if pack, err = model.OpenTask(*task); err != nil {
				return err
			}
			defer pack.Close()
		}
		value, err := workspace.Eval(cmd.Context(), pack, state, provider, args[0])
		if fault := (*evaldsl.Fault)(nil); errors.As(err, &fault) {
			printError(err)
			return exitWith(statusOf(fault.Verdict))
		} else if err != nil {
			return err
		}
		text, err := evaldsl.JSON(value)
		if err != nil {
			return err
		}
		_, err = fmt.Printf("%s\n", text)
		return err
	}
	return cmd
}
