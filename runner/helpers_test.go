package runner

import (
	"context"
	"iter"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

// shellTask is done by typing into a terminal.
const shellTask = `
screen: 800x600
setup:
  - launch: {command: xterm -T Shell -e sh, window: Shell}
checks:
  - {name: The file is made, expr: 'exists("~/made") and not before.exists("~/made")'}
`

var (
	done     = model.Action{Type: model.Done}
	makeFile = model.Action{Type: model.Type, Text: ": > made\n"}
)

// scripted is an agent whose replies are a function of what it sees.
type scripted func(Observation) ([]model.Action, error)

func replies(turns ...[]model.Action) scripted {
	return func(seen Observation) ([]model.Action, error) { return turns[min(seen.Turn, len(turns))-1], nil }
}

func (scripted) Name() string                                       { return "scripted" }
func (s scripted) Begin(context.Context, Briefing) (Session, error) { return s, nil }
func (scripted) Close() error                                       { return nil }

func (s scripted) Reply(_ context.Context, seen Observation) iter.Seq2[model.Action, error] {
	return func(yield func(model.Action, error) bool) {
		actions, err := s(seen)
		for _, action := range actions {
			if !yield(action, nil) {
				return
			}
		}
		if err != nil {
			yield(model.Action{}, err)
		}
	}
}

// play runs one episode, and gives its result with the runs that it was stored in.
func play(t testing.TB, opts EpisodeOptions) (Result, *model.Runs) {
	t.Helper()
	if opts.Provider == nil {
		opts.Provider = desktoptest.Sandbox(t)
	}
	if opts.Runs == nil {
		opts.Runs = model.OpenRuns(t.TempDir())
	}
	result, err := Episode(t.Context(), opts)
	require.NoError(t, err)
	return result, opts.Runs
}

func taskOf(t testing.TB, text string) *model.TaskPack {
	t.Helper()
	return tasktest.Open(t, tasktest.Write(t, "test", text, nil))
}

// keepAsReference has the agent's episode become the task's reference.
func keepAsReference(t testing.TB, pack *model.TaskPack, agent Agent) {
	t.Helper()
	result, _ := play(t, EpisodeOptions{Pack: pack, Agent: agent, Runs: pack.Runs})
	require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
	require.NoError(t, pack.Runs.Rename(result.Run, model.ReferenceRun))
}

// noDesktop fails the test if a desktop is asked for.
type noDesktop struct{ t testing.TB }

func (noDesktop) Kind() string { return "sandbox" }

func (n noDesktop) Start(context.Context, vmctl.Spec) (vmctl.Desktop, error) {
	n.t.Error("a desktop was started")
	return nil, vmctl.ErrLost
}
