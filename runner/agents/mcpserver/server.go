// Package mcpserver lets an MCP client take tasks as the agent. The client gets the user's words and the screen, and
// never a check, a verdict or a later phase. It may import model, vmctl, runner and runner/actions.
package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/vmctl"
)

// Options says which tasks are offered, and where their episodes go.
type Options struct {
	Paths    []string // task folders, bundles, or folders above them
	Provider vmctl.Provider
	Out      string
	MaxSteps int
	Conduct  runner.Conduct
	Version  string
	OnResult func(runner.Result) // may be nil
}

type server struct {
	Options
	life  context.Context
	tasks map[string]string // paths, by id

	mu      sync.Mutex
	episode *episode
	lost    error // a result that could not be written
}

// Serve serves one client, one episode at a time. An episode that the client leaves is judged as it stands.
func Serve(ctx context.Context, transport mcp.Transport, options Options) error {
	s := &server{Options: options, life: ctx, tasks: map[string]string{}}
	paths, err := runner.FindAll(options.Paths)
	if err != nil {
		return err
	}
	for _, path := range paths {
		pack, err := model.OpenTask(path)
		if err != nil {
			return err
		}
		id := pack.Task.ID
		if err := pack.Close(); err != nil {
			return err
		} else if other, taken := s.tasks[id]; taken {
			return fmt.Errorf("%s and %s have the same id, %s; name only one of them", other, path, id)
		}
		s.tasks[id] = path
	}
	err = s.tools().Run(ctx, transport)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leave()
	return errors.Join(err, s.lost)
}

type (
	startInput struct {
		Task string `json:"task" jsonschema:"an id from list_tasks"`
	}
	observeInput struct {
		Controls bool `json:"controls,omitempty" jsonschema:"also list the accessibility tree of the active window"`
	}
	actInput struct {
		Actions   []any  `json:"actions" jsonschema:"carried out in order"`
		Reasoning string `json:"reasoning,omitempty" jsonschema:"kept with the episode"`
	}
)

const actHelp = `Take one turn, and see the screen after it. Positions are the screenshot's pixels. An action is one of:
{"type":"click","x":1,"y":2} (also double_click, triple_click, move; optional "button":"right", "keys":"ctrl"),
{"type":"drag","x":1,"y":2,"to_x":3,"to_y":4}, {"type":"scroll","x":1,"y":2,"dy":3}, {"type":"type","text":"..."},
{"type":"key","keys":"ctrl+s"}, {"type":"wait"}, {"type":"ask","text":"a question for the user"},
{"type":"done"} when the request is done, {"type":"fail"} when it cannot be. The user may say more after any turn.`

func (s *server) tools() *mcp.Server {
	served := mcp.NewServer(&mcp.Implementation{Name: "desk-studio", Version: s.Version}, nil)
	add(s, served, "list_tasks", "List the tasks that can be started.", func(context.Context, struct{}) ([]mcp.Content, error) {
		return text(strings.Join(slices.Sorted(maps.Keys(s.tasks)), "\n")), nil
	})
	add(s, served, "start_task", "Start a task on a fresh desktop, and get the user's request. It ends any task in progress.", s.start)
	add(s, served, "observe", "See the screen as it is now. This takes no turn.", func(ctx context.Context, in observeInput) ([]mcp.Content, error) {
		return s.episode.observe(ctx, in.Controls)
	})
	add(s, served, "act", actHelp, func(ctx context.Context, in actInput) ([]mcp.Content, error) {
		list := make([]json.RawMessage, len(in.Actions))
		for i, action := range in.Actions {
			list[i], _ = json.Marshal(action) // it has just been JSON
		}
		return s.episode.act(ctx, list, in.Reasoning)
	})
	return served
}

// add adds a tool whose calls take turns with all others.
func add[In any](s *server, to *mcp.Server, name, description string, work func(context.Context, In) ([]mcp.Content, error)) {
	mcp.AddTool(to, &mcp.Tool{Name: name, Description: description},
		func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
			s.mu.Lock()
			defer s.mu.Unlock()
			content, err := work(ctx, in)
			return &mcp.CallToolResult{Content: content}, nil, err
		})
}

func text(words string) []mcp.Content { return []mcp.Content{&mcp.TextContent{Text: words}} }

func (s *server) start(ctx context.Context, in startInput) ([]mcp.Content, error) {
	path, known := s.tasks[in.Task]
	if !known {
		return nil, fmt.Errorf("there is no task called %q; see list_tasks", in.Task)
	}
	s.leave()
	pack, err := model.OpenTask(path)
	if err != nil {
		return nil, errors.New("the task can no longer be read") // the reason may quote a check
	}
	e := newEpisode()
	s.episode = e
	go func() {
		defer close(e.over)
		defer pack.Close()
		result, err := runner.Episode(s.life, runner.EpisodeOptions{
			Pack: pack, Agent: e, Provider: s.Provider, MaxSteps: s.MaxSteps, Conduct: s.Conduct,
			Runs: model.OpenRuns(filepath.Join(s.Out, model.RunsDir)),
		})
		if e.broken = err != nil || result.Verdict == model.VerdictError && result.Ending == ""; err != nil {
			return
		}
		if s.lost = errors.Join(s.lost, runner.AddResult(s.Out, result)); s.OnResult != nil {
			s.OnResult(result)
		}
	}()
	return e.next(ctx)
}

func (s *server) leave() {
	if e := s.episode; e != nil {
		close(e.left)
		<-e.over
		s.episode = nil
	}
}
