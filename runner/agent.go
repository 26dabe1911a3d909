package runner

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Agent is something that takes tasks. It is safe for concurrent use: what belongs to one episode is in a Session.
type Agent interface {
	// Name is the agent as --agent spells it.
	Name() string
	// Begin is called before the episode's desktop starts. An error makes the episode an error.
	Begin(ctx context.Context, briefing Briefing) (Session, error)
}

// Session is an agent's side of one episode.
type Session interface {
	// Reply gives the actions of one turn. Each is carried out before the next is asked for, and none is asked for
	// after an ask, done or fail. An error ends the episode, and the desktop is judged as it stands, unless the
	// error wraps ErrNoAgent or chat.ErrEndpoint.
	Reply(ctx context.Context, seen Observation) iter.Seq2[model.Action, error]
	// Close is called once, when the agent has had its last turn.
	Close() error
}

// Briefing is all that an agent is told beforehand. It has no way to the task's checks or its reference.
type Briefing struct {
	Screen model.Size

	pack *model.TaskPack // for replay alone
}

// Observation is what an agent gets at the start of a turn. Its functions may be called until Reply's actions end.
type Observation struct {
	Turn       int    // from 1
	Message    string // what the user has just said, if anything
	Screenshot []byte // a PNG
	// Controls reads the accessibility tree of the active window.
	Controls func(context.Context) ([]model.Control, error)
	// Log keeps a reply as the agent gave it, with its reasoning, and what it cost.
	Log func(reply string, tokens model.Tokens)

	// The rest is for agents that are part of the studio, and is never shown to a model or another program.

	Phase   int // from 0
	Desktop vmctl.Desktop
	// Witness counts a step that has been done already, as a person's is, into this turn. Its pictures are in from.
	Witness func(step model.Step, from *model.Runs) error
}

// Rehearser is an Agent that tries out a task and is not being measured, so it may take llm_judge phases without a model.
type Rehearser interface{ Rehearses() }

// ErrNoAgent is wrapped by the error of an agent that could not be started. It makes the episode an error.
var ErrNoAgent = errors.New("the agent could not be started")

// ParseAgent gives one of the agents that need nothing but the task. Package agents knows the others too.
func ParseAgent(spec string) (Agent, error) {
	for _, agent := range []Agent{replayAgent{}, noopAgent{}} {
		if agent.Name() == spec {
			return agent, nil
		}
	}
	return nil, fmt.Errorf("there is no agent called %q; there are: replay, noop", spec)
}

// noopAgent says done every turn. A task that it passes asks for nothing.
type noopAgent struct{}

func (noopAgent) Name() string { return "noop" }

func (noopAgent) Rehearses() {}

func (a noopAgent) Begin(context.Context, Briefing) (Session, error) { return a, nil }

func (noopAgent) Reply(context.Context, Observation) iter.Seq2[model.Action, error] {
	return func(yield func(model.Action, error) bool) { yield(model.Action{Type: model.Done}, nil) }
}

func (noopAgent) Close() error { return nil }
