package main

import (
	"github.com/spf13/cobra"

	"deskstudio/runner/agents"
	"deskstudio/runner/agents/execagent"
)

// agentFlags adds --agent and all that says how its episodes are played.
func agentFlags(cmd *cobra.Command) *agents.Spec {
	spec := userFlags(cmd)
	cmd.Flags().StringVar(&spec.Agent, "agent", "", "the `AGENT`: replay, noop, exec:COMMAND, openai:MODEL or anthropic:MODEL")
	cobra.CheckErr(cmd.MarkFlagRequired("agent"))
	cmd.Flags().BoolVar(&spec.Controls, "accessibility", false, "show the agent the accessibility tree with each screenshot")
	cmd.Flags().DurationVar(&spec.TurnTimeout, "turn-timeout", execagent.DefaultPatience, "how long an exec: agent may take over a turn")
	return spec
}

// userFlags adds the flags for the user's side of an episode.
func userFlags(cmd *cobra.Command) *agents.Spec {
	spec := &agents.Spec{}
	cmd.Flags().StringVar(&spec.Protocol, "protocol", "studio", "whose rules the phases follow: studio or deskcraft")
	cmd.Flags().StringVar(&spec.User, "user", "", "a `MODEL`, as openai:NAME or anthropic:NAME, that words the user's messages")
	cmd.Flags().StringVar(&spec.Judge, "judge", "", "the `MODEL` that decides llm_judge triggers; by default that of --user")
	return spec
}
