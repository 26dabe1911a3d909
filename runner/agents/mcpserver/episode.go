package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/actions"
	"deskstudio/vmctl"
)

// episode is the agent that the runner sees. It passes each turn to the client's calls, which never overlap.
type episode struct {
	turns   chan runner.Observation
	replies chan reply
	left    chan struct{} // closed when the client has gone on to something else
	over    chan struct{} // closed once the result is written
	broken  bool

	seen  *runner.Observation // of the turn that waits for a reply
	hands actions.Hands
}

type reply struct {
	actions   []model.Action
	reasoning string
}

var errNoTask = errors.New("no task is in progress; call start_task")

func newEpisode() *episode {
	return &episode{
		turns: make(chan runner.Observation, 1), replies: make(chan reply, 1), left: make(chan struct{}), over: make(chan struct{}),
	}
}

func (*episode) Name() string { return "mcp" }

func (e *episode) Begin(context.Context, runner.Briefing) (runner.Session, error) { return e, nil }

func (*episode) Close() error { return nil }

func (e *episode) Reply(ctx context.Context, seen runner.Observation) iter.Seq2[model.Action, error] {
	select {
	case e.turns <- seen:
	case <-e.left:
	}
	select {
	case given := <-e.replies:
		seen.Log(given.reasoning, model.Tokens{})
		return runner.Actions(given.actions, nil)
	case <-e.left:
		return runner.Actions(nil, errors.New("the client left the task"))
	case <-ctx.Done():
		return runner.Actions(nil, context.Cause(ctx))
	}
}

// next waits for the next turn, or the end. If the call is cancelled first, observe takes it up.
func (e *episode) next(ctx context.Context) ([]mcp.Content, error) {
	select {
	case seen := <-e.turns:
		e.seen, e.hands.Screen = &seen, seen.Desktop.Screen().Size()
		return e.show(seen.Screenshot), nil
	case <-e.over:
		if e.broken {
			return nil, errors.New("the episode ended in an error, which is in the results")
		}
		return text("The episode is over. Thank you."), nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (e *episode) show(screenshot []byte) []mcp.Content {
	words := fmt.Sprintf("Turn %d. The screen is %dx%d.", e.seen.Turn, e.hands.Screen.X, e.hands.Screen.Y)
	if e.seen.Message != "" {
		words += "\nThe user says: " + e.seen.Message
	}
	return append(text(words), &mcp.ImageContent{MIMEType: "image/png", Data: screenshot})
}

func (e *episode) observe(ctx context.Context, withControls bool) ([]mcp.Content, error) {
	if e == nil {
		return nil, errNoTask
	} else if e.seen == nil {
		return e.next(ctx)
	}
	screenshot, err := vmctl.Screenshot(e.seen.Desktop.Screen())
	if err != nil || !withControls {
		return e.show(screenshot), err
	}
	controls, err := e.seen.Controls(ctx)
	return append(e.show(screenshot), text(e.hands.Describe(controls))...), err
}

// act refuses actions that cannot be done without spending the turn, as a tool's error lets the client try again.
func (e *episode) act(ctx context.Context, raw []json.RawMessage, reasoning string) ([]mcp.Content, error) {
	if e == nil {
		return nil, errNoTask
	} else if e.seen == nil {
		return nil, errors.New("no turn is waiting; call observe, or start_task")
	}
	list, err := e.hands.List(raw)
	if err != nil {
		return nil, err
	}
	e.seen = nil
	e.replies <- reply{list, reasoning}
	return e.next(ctx)
}
