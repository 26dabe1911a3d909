package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/workspace"
)

func init() { commands = append(commands, inspectCommand) }

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect FILE",
		Short: "List a file's facts, as checks read them",
		Long: "List a file's facts, one `expression = value` a line. The reader is chosen by the file's content.\n" +
			"The path in each expression is the file's own where it lies below a home/user folder, and otherwise ~/ and its name.",
		Example: "  studio inspect orders.xlsx | grep '\"E2\"'",
		Args:    cobra.ExactArgs(1),
	}
	all := cmd.Flags().Bool("all", false, "also list the facts that are false, zero or empty")
	reader := cmd.Flags().String("reader", "", "read the file with the reader of this `NAME`")
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		provider, err := desktop()
		if err != nil {
			return err
		}
		return workspace.Inspect(cmd.Context(), args[0], *reader, provider, func(found workspace.Inspection) error {
			if found.Misnamed != "" {
				printError(errors.New(found.Misnamed))
			}
			out, separator := bufio.NewWriter(os.Stdout), ""
			if *asJSON {
				fmt.Fprint(out, "[")
			}
			for expr, value := range found.Facts(*all) {
				if err := cmd.Context().Err(); err != nil {
					return err
				}
				if !*asJSON {
					fmt.Fprintln(out, expr, "=", facts.Literal(value))
					continue
				}
				fact := map[string]any{"expr": expr, "value": value}
				if unknown, ok := value.(facts.Unknown); ok {
					fact = map[string]any{"expr": expr, "unknown": unknown.Reason}
				}
				text, err := evaldsl.JSON(fact)
				if err != nil {
					return err
				}
				fmt.Fprintf(out, "%s\n%s", separator, text)
				separator = ","
			}
			if *asJSON {
				fmt.Fprint(out, "\n]\n")
			}
			return out.Flush()
		})
	}
	return cmd
}
