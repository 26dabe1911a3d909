// Package agents gives the agent and the user's models that the command line names. It links the vendors' SDKs, so only
// the program's edge imports it. It may import runner and all below it.
package agents

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"deskstudio/runner"
	"deskstudio/runner/agents/execagent"
	"deskstudio/runner/agents/toolagent"
	"deskstudio/runner/chat"
	"deskstudio/runner/chat/vendors"
	"deskstudio/runner/protocol"
)

// Spec names who plays an episode, and how. It is plain data without keys, which stay in the environment.
type Spec struct {
	Agent       string        `json:"agent"`
	Controls    bool          `json:"controls,omitempty"`     // each observation has the accessibility tree
	TurnTimeout time.Duration `json:"turn_timeout,omitempty"` // for an exec: agent; zero means its default
	Protocol    string        `json:"protocol,omitempty"`
	User        string        `json:"user,omitempty"`  // the model that speaks for the user
	Judge       string        `json:"judge,omitempty"` // the model that decides llm_judge, if that is another
}

// Resolve gives the agent and the user's side. It starts and contacts nothing.
func (s Spec) Resolve() (runner.Agent, runner.Conduct, error) {
	agent, agentErr := s.agent()
	conduct, conductErr := s.Conduct()
	return agent, conduct, errors.Join(agentErr, conductErr)
}

// Conduct gives the user's side alone.
func (s Spec) Conduct() (runner.Conduct, error) {
	rules, rulesErr := protocol.ParseRules(s.Protocol)
	user, userErr := optionalModel(s.User)
	judge, judgeErr := optionalModel(s.Judge)
	return runner.Conduct{Protocol: rules, User: user, Judge: judge}, errors.Join(rulesErr, userErr, judgeErr)
}

func optionalModel(spec string) (chat.Client, error) {
	if spec == "" {
		return nil, nil
	}
	client, err := vendors.Open(spec)
	if err != nil {
		return nil, err
	}
	return client, nil
}

func (s Spec) agent() (runner.Agent, error) {
	switch kind, rest, _ := strings.Cut(s.Agent, ":"); {
	case s.TurnTimeout < 0:
		return nil, errors.New("the time for a turn cannot be negative")
	case kind == "exec" && strings.TrimSpace(rest) != "":
		return execagent.Agent{Command: rest, Controls: s.Controls, Patience: s.TurnTimeout}, nil
	case kind == "openai" || kind == "anthropic":
		client, err := vendors.Open(s.Agent)
		if err != nil {
			return nil, err
		}
		return toolagent.Agent{Client: client, Dialect: dialectOf(client.API), Controls: s.Controls}, nil
	}
	agent, err := runner.ParseAgent(s.Agent)
	if err != nil {
		return nil, fmt.Errorf("%w, exec:COMMAND, openai:MODEL, anthropic:MODEL", err)
	}
	return agent, nil
}

func dialectOf(api vendors.API) toolagent.Dialect {
	switch api {
	case vendors.Completions:
		return toolagent.Qwen()
	case vendors.Responses:
		return toolagent.Responses()
	default:
		return toolagent.Anthropic()
	}
}
