package main

import (
	"github.com/spf13/cobra"

	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// desktopFlag adds --desktop, and gives the function that resolves it.
func desktopFlag(cmd *cobra.Command) func() (vmctl.Provider, error) {
	name := cmd.Flags().String("desktop", workspace.DefaultDesktop, "the desktop to use")
	return func() (vmctl.Provider, error) { return workspace.Desktop(*name) }
}

func requiredFlag(cmd *cobra.Command, name, usage string) *string {
	value := cmd.Flags().String(name, "", usage)
	cobra.CheckErr(cmd.MarkFlagRequired(name))
	return value
}
