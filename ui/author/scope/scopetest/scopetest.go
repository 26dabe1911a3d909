// Package scopetest gives the tests of views a small real task, and a stage that is open on it.
package scopetest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// Note is a task without checks, in which ~/note.txt is to go from "to do" to "done".
const Note = `format: 1
id: note
level: L1
setup:
  - write: {to: ~/note.txt, text: to do}
phases:
  - say: Replace the note's text with done.
`

// NoteCheck makes Note a whole task.
const NoteCheck = `checks:
  - name: The note says done
    expr: file("~/note.txt").text == "done"
`

// Workspace is an empty workspace.
func Workspace(t testing.TB) *workspace.Workspace {
	w, err := workspace.Open(t.TempDir())
	require.NoError(t, err)
	return w
}

// Write writes the task.yaml of the task called name, and gives its folder.
func Write(t testing.TB, w *workspace.Workspace, name, text string) string {
	dir := filepath.Join(w.Dir(), name)
	require.NoError(t, os.MkdirAll(dir, 0o755))
	require.NoError(t, model.WriteFileAtomic(filepath.Join(dir, model.TaskFile), []byte(text)))
	return dir
}

// Record stores a run of Note that ends with text in the note. Its only step is to say done.
func Record(t testing.TB, dir, name string, expect model.Verdict, text string) {
	runs := model.OpenRuns(filepath.Join(dir, model.RunsDir))
	state := func(text string) model.Hash {
		content, err := runs.Store().PutBytes([]byte(text))
		require.NoError(t, err)
		hash, err := model.NewSnapshot(runs.Store(), "sandbox", model.Extent{Roots: []string{model.Home}}, []model.Entry{
			{Path: model.Home, Kind: model.KindDir, Mode: 0o755},
			{Path: model.Home + "/note.txt", Kind: model.KindFile, Mode: 0o644, Size: int64(len(text)), Hash: content},
		}).Save()
		require.NoError(t, err)
		return hash
	}
	require.NoError(t, runs.Save(&model.Run{
		Format: model.RunFormat, Name: name, Expect: expect, Screen: model.DefaultScreen, Start: state("to do"), End: state(text),
		Steps: []model.Step{{Action: model.Action{Type: model.Done}}},
	}))
}

// Open shows a stage of the task in dir, and refreshes it as the frame does.
func Open(t testing.TB, w *workspace.Workspace, dir string, provider vmctl.Provider, create func(*scope.Scope) scope.Pane) (*kittest.Window, *scope.Scope) {
	window := kittest.New(t)
	doc, err := workspace.OpenDocument(dir)
	require.NoError(t, err)
	s := scope.New(window, w, doc, provider)
	t.Cleanup(func() {
		s.Close()
		require.NoError(t, s.Desk.Stop())
		window.Close()
		require.NoError(t, doc.Close())
	})
	pane := create(s)
	s.OnChange = pane.Refresh
	window.SetContent(kit.Panel(theme.Content, kit.Pad(1, 1, pane.Content())))
	pane.Show()
	pane.Refresh()
	return window, s
}
