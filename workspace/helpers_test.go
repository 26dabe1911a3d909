package workspace

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

const noteTask = `# A person's comment.
format: 1
id: note
level: L1
setup:
  - copy: {from: assets/note.txt, to: ~/Documents/note.txt}
phases:
  - say: Replace the note's text with done.
checks:
  - name: The note says done
    expr: file("~/Documents/note.txt").text == "done"
`

func write(t testing.TB, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, model.WriteFileAtomic(path, []byte(text)))
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func taskIn(t testing.TB, dir, text string) string {
	t.Helper()
	write(t, filepath.Join(dir, model.TaskFile), text)
	write(t, filepath.Join(dir, "assets", "note.txt"), "to do")
	return dir
}

func openDocument(t testing.TB, text string) *Document {
	t.Helper()
	doc, err := OpenDocument(taskIn(t, t.TempDir(), text))
	require.NoError(t, err)
	t.Cleanup(func() { _ = doc.Close() })
	return doc
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, time.Minute, 5*time.Millisecond, what)
}

// noteRun is a run that starts with the note as shipped and ends with it holding text.
func noteRun(t testing.TB, runs *model.Runs, name string, expect model.Verdict, text string) *model.Run {
	t.Helper()
	state := func(text string) model.Hash {
		content, err := runs.Store().PutBytes([]byte(text))
		require.NoError(t, err)
		hash, err := model.NewSnapshot(runs.Store(), "sandbox", model.Extent{Roots: []string{model.Home}}, []model.Entry{
			{Path: model.Home, Kind: model.KindDir, Mode: 0o755},
			{Path: model.Home + "/Documents", Kind: model.KindDir, Mode: 0o755},
			{Path: model.Home + "/Documents/note.txt", Kind: model.KindFile, Mode: 0o644, Size: int64(len(text)), Hash: content},
		}).Save()
		require.NoError(t, err)
		return hash
	}
	run := &model.Run{
		Format: model.RunFormat, Name: name, Expect: expect, Screen: model.DefaultScreen, Start: state("to do"), End: state(text),
		Steps: []model.Step{{Action: model.Action{Type: model.Type, Text: text}}, {Action: model.Action{Type: model.Done}}},
	}
	require.NoError(t, runs.Save(run))
	return run
}
