// Package execagent runs the user's own program as an agent: a JSON line to it and a JSON line back, each turn.
// It may import model, runner and runner/actions.
package execagent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"iter"
	"os"
	"path/filepath"
	"time"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/actions"
)

// DefaultPatience is how long a turn may take when nobody says.
const DefaultPatience = 5 * time.Minute

// Agent is a command for the host's shell, started once an episode.
type Agent struct {
	Command  string
	Controls bool          // each observation has the accessibility tree
	Patience time.Duration // for one turn; zero means DefaultPatience
}

// Name implements runner.Agent.
func (a Agent) Name() string { return runner.Redact("exec:" + a.Command) }

// Begin implements runner.Agent. The program starts up while the desktop does.
func (a Agent) Begin(context.Context, runner.Briefing) (runner.Session, error) {
	dir, err := os.MkdirTemp("", "studio-agent-")
	if err != nil {
		return nil, err
	}
	program, err := start(a.Command)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%w: %w", runner.ErrNoAgent, err), os.RemoveAll(dir))
	}
	return &session{Agent: a, program: program, dir: dir}, nil
}

type session struct {
	Agent
	program      *program
	dir          string // for screenshots
	hands        actions.Hands
	wantControls bool
}

type observation struct {
	Turn       int             `json:"turn"`
	Message    *string         `json:"message"`
	Screenshot string          `json:"screenshot"`
	Controls   []model.Control `json:"controls,omitzero"`
}

type answer struct {
	Actions  []json.RawMessage
	Controls bool // asks for them in the next observation
	Tokens   model.Tokens
}

func (s *session) Reply(ctx context.Context, seen runner.Observation) iter.Seq2[model.Action, error] {
	return runner.Actions(s.reply(ctx, seen))
}

func (s *session) reply(ctx context.Context, seen runner.Observation) ([]model.Action, error) {
	line, err := s.observe(ctx, seen)
	if err != nil {
		return nil, err
	}
	patience := cmp.Or(s.Patience, DefaultPatience)
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("it gave no reply in %s", patience))
	defer cancel()
	if line, err = s.program.exchange(ctx, line, seen.Turn == 1); err != nil {
		return nil, err
	}
	var reply answer
	err = json.Unmarshal(line, &reply)
	seen.Log(string(line), reply.Tokens)
	if err != nil || reply.Actions == nil {
		return nil, fmt.Errorf(`it wrote %.120q, which is not {"actions": [...]}`, runner.Redact(string(line)))
	}
	s.wantControls = reply.Controls
	return s.hands.List(reply.Actions)
}

func (s *session) observe(ctx context.Context, seen runner.Observation) ([]byte, error) {
	size, err := png.DecodeConfig(bytes.NewReader(seen.Screenshot))
	if err != nil {
		return nil, err
	}
	s.hands.Screen = image.Pt(size.Width, size.Height)
	told := observation{Turn: seen.Turn, Screenshot: filepath.Join(s.dir, fmt.Sprintf("turn-%d.png", seen.Turn))}
	if seen.Message != "" {
		told.Message = &seen.Message
	}
	if s.Controls || s.wantControls {
		controls, err := seen.Controls(ctx)
		if err != nil {
			return nil, err
		}
		told.Controls = append([]model.Control{}, controls...)
	}
	if err := os.WriteFile(told.Screenshot, seen.Screenshot, 0o600); err != nil {
		return nil, fmt.Errorf("%w: %w", runner.ErrNoAgent, err)
	}
	return json.Marshal(told)
}

func (s *session) Close() error {
	s.program.stop()
	return os.RemoveAll(s.dir)
}
