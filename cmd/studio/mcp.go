package main

import (
	"fmt"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"deskstudio/runner"
	"deskstudio/runner/agents/mcpserver"
)

func init() { commands = append(commands, mcpCommand) }

func mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp [PATH...]",
		Short: "Let an MCP client take tasks as the agent",
		Long: "Serve the tasks at or below the paths, by default the current folder, over standard input and output.\n" +
			"The client sees the user's words and the screen. Verdicts go to DIR/results.jsonl.",
		Example: "  studio mcp bundles --out results",
	}
	options := mcpserver.Options{Version: version, OnResult: func(r runner.Result) { fmt.Fprintln(os.Stderr, r.Verdict, r.Task) }}
	cmd.Flags().StringVar(&options.Out, "out", "results", "the folder, `DIR`, for results and episodes")
	cmd.Flags().IntVar(&options.MaxSteps, "max-steps", 0, "the agent's budget of turns, for all phases together")
	spec, desktop := userFlags(cmd), desktopFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Paths = args; len(args) == 0 {
			options.Paths = []string{"."}
		}
		if options.Conduct, err = spec.Conduct(); err != nil {
			return err
		}
		if options.Provider, err = desktop(); err != nil {
			return err
		}
		return mcpserver.Serve(cmd.Context(), &mcp.StdioTransport{}, options)
	}
	return cmd
}
