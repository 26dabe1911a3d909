package runs

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/workspace"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

func open(t *testing.T) (*kittest.Window, *View) {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "note", model.TaskFile),
		"id: note\nscreen: 320x240\nphases: [{say: Write.}]\nchecks: [{name: Written, expr: 'exists(\"~/note\")'}]\n")
	w, err := workspace.Open(dir)
	require.NoError(t, err)
	window, sandbox := kittest.New(t), desktoptest.Sandbox(t)
	v := New(window, w, func() vmctl.Provider { return sandbox }, func(name, _, _ string) (runner.Agent, runner.Conduct, error) {
		agent, err := runner.ParseAgent(name)
		return agent, runner.Conduct{}, err
	})
	window.SetContent(v.Content())
	v.Show()
	return window, v
}

func TestARunIsStartedListedAndOpened(t *testing.T) {
	window, v := open(t)
	var opened workspace.Episode
	v.OnOpen = func(e workspace.Episode) { opened = e }
	window.Tap("Start the first run")
	window.Await("1 task")
	window.Type("x")
	window.Tap("Start")
	window.Await("there is no agent called")

	kittest.All[*kit.Entry](window)[0].SetText("noop")
	window.Tap("Start")
	window.Await("noop passes 0% (0 of 1)")
	window.Until("the batch's end", func() bool { return v.running == nil && !v.listing.Loading() })
	window.Shot("runs")
	v.batch.list.Select(0)
	assert.True(t, opened.Runs().Has(opened.Run))

	window.Tap("Report")
	window.Await("Wrote the reports")
	assert.FileExists(t, filepath.Join(opened.Dir, "report.html"))
}

func TestDeskCraftsResultsAreOpenedAndTiedToTheirTasks(t *testing.T) {
	window, v := open(t)
	theirs := t.TempDir()
	write(t, filepath.Join(theirs, "model", "os", "note", "traj.jsonl"), `{"step_num": 1, "action": "DONE"}`)
	write(t, filepath.Join(theirs, "model", "os", "note", "result.txt"), "1.0\n")
	window.Tap("Open results")
	window.Type(theirs)
	window.Tap("Open")
	window.Await("model passes 100% (1 of 1)")
	assert.Equal(t, filepath.Join(v.workspace.Dir(), "note"), v.batch.shown[0].Path)
}
