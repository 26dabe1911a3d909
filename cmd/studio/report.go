package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"deskstudio/runner/report"
)

func init() { commands = append(commands, reportCommand) }

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Write the HTML, CSV and JUnit reports of a folder of results",
		Args:  cobra.ExactArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		summary, err := report.Write(args[0])
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(summary)
		}
		for _, agent := range summary.Agents {
			printf("%s: %s\n", agent.Name, agent.Overall.Headline())
		}
		printf("Wrote %s, %s and %s\n", filepath.Join(args[0], report.HTMLFile), report.CSVFile, report.JUnitFile)
		return nil
	}
	return cmd
}
