package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"deskstudio/evaldsl/suggest"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

func init() { commands = append(commands, suggestCommand) }

func suggestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest (TASK | --before STATE --after STATE --out DIR)",
		Short: "Draft checks from what the reference changed",
		Long: "Given a task's folder, add a check for each change of its reference that its checks do not yet cover.\n" +
			"Given states, draft a whole task in DIR, which holds them as its runs. Exit 1 when nothing changed.",
		Args: cobra.MaximumNArgs(1),
	}
	var from workspace.Folders
	flags := cmd.Flags()
	flags.StringVar(&from.Before, "before", "", "the start: a folder, `STATE`, that stands for the guest's /")
	flags.StringVar(&from.After, "after", "", "the `STATE` once the task is done")
	flags.StringVar(&from.Resaved, "resaved", "", "the `STATE` after opening and saving the starting files with no edit")
	flags.StringVar(&from.Instruction, "instruction", "", "what the user says, as `TEXT`")
	out := flags.String("out", "", "the new task's folder, `DIR`")
	learn := flags.Bool("learn-noise", false, "first open and save the task's files on a desktop, with no edit")
	dryRun := flags.Bool("dry-run", false, "show the checks for a TASK, and leave it as it is")
	desktop, asJSON := desktopFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		provider, err := desktop()
		if err != nil {
			return err
		}
		var drafted []*suggest.Change
		var left []string
		switch {
		case len(args) == 1 && from == (workspace.Folders{}) && *out == "" && (!*learn || !*dryRun):
			drafted, left, err = suggestFor(cmd, args[0], provider, *learn, *dryRun)
		case len(args) == 0 && from.Before != "" && from.After != "" && *out != "" && !*learn && !*dryRun:
			var analysis *suggest.Analysis
			if analysis, err = workspace.DraftTask(cmd.Context(), from, provider, *out); err == nil {
				drafted, left = analysis.Drafted(), analysis.Notes()
			}
		default:
			err = errors.New("give either a TASK, with --learn-noise or --dry-run if you like, or --before, --after and --out")
		}
		if errors.Is(err, workspace.ErrNoChange) {
			printError(err)
			return exitWith(exitNo)
		} else if err != nil {
			return err
		}
		return printDraft(drafted, left, *asJSON)
	}
	return cmd
}

func suggestFor(cmd *cobra.Command, dir string, provider vmctl.Provider, learn, dryRun bool) (drafted []*suggest.Change, left []string, err error) {
	doc, err := workspace.OpenDocument(dir)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, doc.Close()) }()
	if doc.Broken() {
		return nil, nil, doc.Problems()
	}
	if learn {
		if err := workspace.NewDesk(doc, provider).LearnNoise(cmd.Context()); err != nil {
			return nil, nil, err
		}
	}
	all, err := workspace.Suggest(cmd.Context(), doc.Pack(), provider)
	if err != nil {
		return nil, nil, err
	}
	if dryRun {
		return all.Pending(), all.Left, nil
	}
	return all.Pending(), all.Left, workspace.Accept(doc, all.Pending()...)
}

func printDraft(drafted []*suggest.Change, left []string, asJSON bool) error {
	type check struct {
		ID   string `json:"id"`
		Name string `json:"name"`
		Expr string `json:"expr"`
	}
	checks := []check{}
	for _, c := range drafted {
		checks = append(checks, check{c.ID, c.Check.Name, c.Check.Expr})
	}
	if asJSON {
		return printJSON(map[string]any{"checks": checks, "unchecked": append([]string{}, left...)})
	}
	for _, c := range checks {
		printf("%s\n    %s\n", c.Name, strings.ReplaceAll(c.Expr, "\n", "\n    "))
	}
	for _, note := range left {
		printf("not checked: %s\n", note)
	}
	printf("%s drafted\n", count(len(checks), "check"))
	return nil
}
