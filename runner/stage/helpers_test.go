package stage

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

// start gives a stage for a task, with no setup step done.
func start(t testing.TB, task string, files map[string]string) *Stage {
	t.Helper()
	s, err := Start(t.Context(), desktoptest.Sandbox(t), openTask(t, task, files), nil)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Stop()) })
	return s
}

func openTask(t testing.TB, task string, files map[string]string) *model.TaskPack {
	t.Helper()
	return tasktest.Open(t, tasktest.Write(t, "test", "phases: [{say: Go.}]\n"+task, files))
}

func captured(t testing.TB, s *Stage) *model.Snapshot {
	t.Helper()
	state, err := s.Capture(t.Context(), model.OpenStore(t.TempDir()))
	require.NoError(t, err)
	return state
}

func textOf(t testing.TB, state model.State, path string) string {
	t.Helper()
	content, err := state.Open(path)
	require.NoError(t, err)
	defer content.Close()
	data, err := io.ReadAll(content)
	require.NoError(t, err)
	return string(data)
}

func filesIn(state *model.Snapshot) (paths []string) {
	for _, entry := range state.Files {
		if entry.Kind != model.KindDir {
			paths = append(paths, model.ShortPath(entry.Path))
		}
	}
	return paths
}

func perform(t testing.TB, s *Stage, actions ...model.Action) {
	t.Helper()
	for _, action := range actions {
		require.NoError(t, vmctl.Perform(t.Context(), s.Desktop(), action))
	}
}

func typed(text string) model.Action   { return model.Action{Type: model.Type, Text: text} }
func pressed(keys string) model.Action { return model.Action{Type: model.Key, Keys: keys} }

func titles(t testing.TB, s *Stage) (titles []string) {
	t.Helper()
	windows, err := s.guest.Windows(t.Context())
	require.NoError(t, err)
	for _, window := range windows {
		titles = append(titles, window.Title)
	}
	return titles
}
