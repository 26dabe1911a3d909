package workspace

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func startDesk(t *testing.T, text string) (*Document, *Desk) {
	t.Helper()
	doc := openDocument(t, text)
	desk := NewDesk(doc, desktoptest.Sandbox(t))
	t.Cleanup(func() { assert.NoError(t, desk.Stop()) })
	require.NoError(t, desk.Start(t.Context()))
	return doc, desk
}

func inGuest(t *testing.T, desk *Desk, line string) string {
	t.Helper()
	out, err := desk.currentStage().Desktop().Guest().Run(t.Context(), vmctl.Command{Line: line})
	require.NoError(t, err)
	require.Zero(t, out.Code, string(out.Stderr))
	return string(out.Stdout)
}

func typeLine(desk *Desk, text string) {
	keys := []vmctl.Keysym{}
	for _, r := range text {
		keys = append(keys, vmctl.RuneKeysym(r))
	}
	for _, key := range append(keys, 0xff0d) {
		desk.Input(vmctl.Event{Kind: vmctl.KeyEvent, Key: key, Down: true, Time: time.Now()})
		desk.Input(vmctl.Event{Kind: vmctl.KeyEvent, Key: key, Time: time.Now()})
	}
}

func TestCapturedStateComesBackAfterAReset(t *testing.T) {
	doc, desk := startDesk(t, noteTask)
	inGuest(t, desk, `echo edited > Documents/note.txt; mkdir -p "a project/src" empty .cache/app; rmdir Downloads
		echo x > "a project/src/说明.txt"; echo 'echo hi' > "a project/go"; chmod +x "a project/go"
		echo other > Desktop/note.txt; ln -s "it's" link; echo noise > .cache/app/blob`)
	const listing = `find . -name '.?*' -prune -o -printf '%p %y %l\n' -type f -perm -100 -print -o -type f -exec cat {} ';' | sort`
	arranged := inGuest(t, desk, listing)

	found, err := desk.CaptureInitial(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{"~/Downloads"}, found.Removed)
	assert.NotContains(t, strings.Join(found.Assets, " "), ".cache")
	assert.Equal(t, "edited\n", read(t, doc.Dir(), "assets", "note.txt"))

	again, err := desk.CaptureInitial(t.Context())
	require.NoError(t, err)
	assert.Equal(t, Captured{}, again)
	require.NoError(t, desk.Start(t.Context()))
	assert.Equal(t, arranged, inGuest(t, desk, listing))

	doc.Undo()
	require.NoError(t, doc.Flush())
	assert.Equal(t, noteTask, read(t, doc.Dir(), model.TaskFile))
	assert.Equal(t, "to do", read(t, doc.Dir(), "assets", "note.txt"))
	assert.NoDirExists(t, filepath.Join(doc.Dir(), "assets", "a project"))
}

func TestDroppedFilesReachTheGuestAndTheSetup(t *testing.T) {
	doc, desk := startDesk(t, noteTask)
	host := t.TempDir()
	write(t, filepath.Join(host, "note.txt"), "newer")
	write(t, filepath.Join(host, "data", "a.dat"), "a")
	require.NoError(t, desk.Drop(t.Context(), []string{filepath.Join(host, "note.txt"), filepath.Join(host, "data")}))

	assert.Equal(t, "newera", inGuest(t, desk, "cat Documents/note.txt Documents/data/a.dat"))
	assert.Equal(t, model.SetupStep{Kind: model.SetupCopy, From: "assets/data", Path: "~/Documents/data"}, doc.Task().Setup[1])
	found, err := desk.CaptureInitial(t.Context())
	require.NoError(t, err)
	assert.Empty(t, found.Assets)
}

func TestFailedSetupNamesTheStepAndLeavesTheDesktop(t *testing.T) {
	doc := openDocument(t, strings.Replace(noteTask, "phases:", "  - run: exit 3\nphases:", 1))
	desk := NewDesk(doc, desktoptest.Sandbox(t))
	assert.ErrorContains(t, desk.Start(t.Context()), "exit 3")
	assert.Equal(t, DeskReady, desk.Status().State)
	require.NoError(t, desk.Stop())
	assert.Equal(t, DeskOff, desk.Status().State)
}

const terminalTask = `format: 1
id: terminal
setup:
  - launch: {command: xterm -T shell, window: shell}
phases:
  - say: Make the file one.
checks:
  - name: Both files are there
    expr: exists("~/one") && exists("~/two")
`

func TestRecordReRecordAndRefresh(t *testing.T) {
	doc, desk := startDesk(t, terminalTask)
	ctx := t.Context()
	made := func(name string) {
		typeLine(desk, "touch "+name)
		inGuest(t, desk, "until [ -e "+name+" ]; do sleep 0.02; done")
	}
	verdict := func() model.Verdict {
		require.NoError(t, doc.Flush())
		columns, err := Matrix(ctx, doc.Pack(), desk.provider)
		require.NoError(t, err)
		return columns[1].Judgement.Verdict
	}
	require.NoError(t, desk.Record(ctx, model.ReferenceRun, model.VerdictPass))
	made("one")
	require.NoError(t, desk.NextPhase(ctx))
	made("wrong")
	require.NoError(t, desk.StopRecording(ctx))
	assert.Len(t, doc.Task().Phases, 2)
	assert.Equal(t, model.VerdictFail, verdict())

	require.NoError(t, desk.RecordFrom(ctx, model.ReferenceRun, 2))
	assert.Equal(t, 1, desk.Status().Phase)
	made("two")
	require.NoError(t, desk.StopRecording(ctx))
	assert.Equal(t, model.VerdictPass, verdict())

	require.NoError(t, desk.Record(ctx, model.ReferenceRun, model.VerdictPass))
	require.NoError(t, desk.StopRecording(ctx))
	assert.Equal(t, model.VerdictPass, verdict(), "an empty recording replaces nothing")

	assert.Equal(t, []string{model.ReferenceRun}, doc.RunNames())

	require.NoError(t, doc.Edit("Check", func(task *model.Task) { task.Checks[0].Expr = `live("ls two").code == 0` }))
	assert.Equal(t, model.VerdictError, verdict())
	require.NoError(t, desk.Refresh(ctx, model.ReferenceRun))
	assert.Equal(t, model.VerdictPass, verdict())
}

func TestRecordingSurvivesTheDesktop(t *testing.T) {
	doc, desk := startDesk(t, terminalTask)
	old := noteRun(t, doc.store, model.ReferenceRun, model.VerdictPass, "done")
	doc.Reload()
	require.NoError(t, desk.Record(t.Context(), model.ReferenceRun, model.VerdictPass))
	typeLine(desk, "true")
	require.NoError(t, desk.Done(t.Context()))
	require.NoError(t, desk.currentStage().Desktop().Stop())
	eventually(t, "the failure", func() bool { return desk.Status().State == DeskFailed })

	assert.ErrorIs(t, desk.Status().Err, vmctl.ErrLost)
	run, err := doc.store.Load(model.ReferenceRun)
	require.NoError(t, err)
	assert.Len(t, run.Steps, 3)
	spare, err := doc.store.Load("reference-replaced")
	require.NoError(t, err, "a recording that was cut short does not cost the run that it was to replace")
	assert.Equal(t, old.End, spare.End)
}
