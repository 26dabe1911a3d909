package main

import (
	"github.com/spf13/cobra"

	"deskstudio/workspace"
)

func init() { commands = append(commands, desktopsCommand) }

func desktopsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "desktops",
		Short: "List the desktops that --desktop can name",
		Long:  "List the desktops that --desktop can name. Add your own in the window, or in the settings file that is named last.",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error { return listDesktops(*asJSON) }
	cmd.AddCommand(
		onDesktop("test NAME", "Connect to a desktop, or start it once", func(cmd *cobra.Command, desktop workspace.DesktopSettings) error {
			bar := newProgress(-1, "testing")
			found, err := desktop.Test(cmd.Context(), bar.Describe)
			if _ = bar.Close(); err == nil {
				printf("%s\n", found)
			}
			return err
		}),
		onDesktop("fresh NAME", "Say that you have reset an attached desktop yourself",
			func(_ *cobra.Command, desktop workspace.DesktopSettings) error { return desktop.MarkFresh() }))
	return cmd
}

func onDesktop(use, short string, run func(*cobra.Command, workspace.DesktopSettings) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		desktop, err := workspace.FindDesktop(args[0])
		if err != nil {
			return err
		}
		return run(cmd, desktop)
	}}
}

func listDesktops(asJSON bool) error {
	all, err := workspace.Desktops()
	if err != nil {
		return err
	}
	if asJSON {
		var rows []map[string]string
		for _, desktop := range all {
			rows = append(rows, map[string]string{"name": desktop.Name, "kind": desktop.Kind, "summary": desktop.Summary()})
		}
		return printJSON(rows)
	}
	for _, desktop := range all {
		printf("%-16s %s\n", desktop.Name, desktop.Summary())
	}
	file, err := workspace.DesktopsFile()
	printf("\nSettings: %s\n", file)
	return err
}
