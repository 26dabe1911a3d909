package main

import (
	"strings"

	"github.com/spf13/cobra"

	"deskstudio/model"
	"deskstudio/workspace"
)

func init() { commands = append(commands, checkCommand) }

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check TASK --state STATE",
		Short: "Judge a state with a task's checks",
		Long: "Judge a state with the checks of a task or bundle: exit 0 for pass, 1 for fail, 2 for error.\n" +
			"The checks' `before` and `reference` are the start and the end of the task's reference run.",
		Args: cobra.ExactArgs(1),
	}
	stateDir := requiredFlag(cmd, "state", stateUsage)
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		provider, err := desktop()
		if err != nil {
			return err
		}
		pack, err := model.OpenTask(args[0])
		if err != nil {
			return err
		}
		defer pack.Close()
		state, err := model.OpenFolderState(*stateDir)
		if err != nil {
			return err
		}
		defer state.Close()
		judgement, err := workspace.Check(cmd.Context(), pack, state, provider)
		if err != nil {
			return err
		}
		if !*asJSON {
			printJudgement(pack.Task.ID, judgement)
		} else if err := printJSON(judgement); err != nil {
			return err
		}
		return exitWith(statusOf(judgement.Verdict))
	}
	return cmd
}

func statusOf(verdict model.Verdict) int {
	switch verdict {
	case model.VerdictPass:
		return exitGood
	case model.VerdictFail:
		return exitNo
	default:
		return exitError
	}
}

func printJudgement(id string, judgement model.Judgement) {
	for _, check := range judgement.Checks {
		printf("%-5s  %s\n", check.Verdict, check.Name)
		if check.Reason != "" {
			printf("       %s\n", strings.ReplaceAll(check.Reason, "\n", "\n       "))
		}
		for _, part := range check.Parts {
			printf("         %s = %s\n", part.Expr, part.Value)
		}
	}
	if len(judgement.Checks) == 0 {
		printf("%s\n", judgement.Reason)
	}
	printf("%s: %s\n", id, judgement.Verdict)
}
