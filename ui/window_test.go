package ui

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/scope/scopetest"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/theme"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/workspace"
)

type session struct {
	*kittest.Window
	t    *testing.T
	ws   *workspace.Workspace
	dir  string
	quit bool
}

// start opens the window on a task with this text, or on an empty workspace.
func start(t *testing.T, text string) *session {
	s := &session{t: t, ws: scopetest.Workspace(t)}
	if text != "" {
		s.dir = scopetest.Write(t, s.ws, "note", text)
		scopetest.Record(t, s.dir, model.ReferenceRun, model.VerdictPass, "done")
	}
	s.Window = kittest.New(t)
	w := newWindow(s.Host, Options{Workspace: s.ws, Task: s.dir, Provider: desktoptest.Sandbox(t)}, func() { s.quit = true })
	t.Cleanup(func() { _ = w.shutDown() })
	if text != "" {
		s.Await("Desktop: sandbox")
	}
	return s
}

func (s *session) file() string {
	data, err := os.ReadFile(filepath.Join(s.dir, model.TaskFile))
	require.NoError(s.t, err)
	return string(data)
}

const whole = scopetest.Note + scopetest.NoteCheck

func TestANewTaskOpensInAuthorAndEveryStageFits(t *testing.T) {
	s := start(t, "")
	s.Await("No tasks yet")
	s.Keys("ctrl+n")
	s.Type("a-task-whose-id-is-rather-longer-than-most-would-ever-be")
	s.Keys("return")
	s.Await("2 problems")
	assert.True(t, strings.HasPrefix(s.Window.Window().Title(), "a-task-whose"))
	for _, keys := range []string{"ctrl+1", "ctrl+2", "ctrl+3", "ctrl+4", "ctrl+5", "alt+1"} {
		s.Keys(keys)
		assert.LessOrEqual(t, s.MinSize().Width, float32(1280), keys)
		assert.LessOrEqual(t, s.MinSize().Height, float32(720), keys)
	}
	s.Await("1 task")
}

func TestDetailsAreEditedUndoneAndSavedOnClosing(t *testing.T) {
	s := start(t, whole)
	s.Keys("ctrl+i")
	s.Type("-2")
	s.Tap("L3 · a long delivery")
	s.Keys("return")
	s.Await("note-2")
	s.Keys("ctrl+z")
	s.Await("Undid: Edit the details")
	assert.NotContains(t, s.Text(), "note-2")
	s.Keys("ctrl+y")

	s.Window.Window().Resize(fyne.NewSize(1300, 810))
	s.Keys("ctrl+q")
	s.Until("the end", func() bool { return s.quit })
	assert.Contains(t, s.file(), "id: note-2\nlevel: L3\n")
	assert.Equal(t, 1300.0, fyne.CurrentApp().Preferences().Float("window.width"))
}

func TestAProblemLeadsToItsStage(t *testing.T) {
	s := start(t, scopetest.Note)
	s.Keys("f8")
	s.Tap("Show")
	assert.Contains(t, s.Text(), "No checks yet")
}

func TestBuildFromAnyStage(t *testing.T) {
	s := start(t, whole)
	s.Await("reference passes")
	s.Keys("ctrl+b")
	s.Await("Built and proven")
}

func TestABrokenFileIsLeftAloneUntilItIsMended(t *testing.T) {
	broken := whole + "levels: L2\n"
	s := start(t, broken)
	s.Keys("ctrl+4")
	s.Keys("ctrl+k")
	assert.Contains(t, s.Text(), "task.yaml cannot be read")
	assert.Contains(t, s.Text(), "line 11")
	assert.Equal(t, broken, s.file())

	scopetest.Write(t, s.ws, "note", whole)
	s.Await("The note says done")
}

// inConflict opens a task that was left with the level L3 in the window and L1 on disk.
func inConflict(t *testing.T) *session {
	s := start(t, whole)
	s.Keys("ctrl+w")
	s.Await("1 task")
	mine := strings.Replace(whole, "L1", "L3", 1)
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, workspace.UnsavedFile), []byte(mine), 0o644))
	s.Keys("return")
	s.Await("was changed outside")
	return s
}

func TestAConflictIsTheAuthorsToResolve(t *testing.T) {
	for choice, want := range map[string]string{"Keep mine": "level: L3", "Take theirs": "level: L1"} {
		t.Run(choice, func(t *testing.T) {
			s := inConflict(t)
			s.Tap(choice)
			s.Until("the choice", func() bool {
				return !strings.Contains(s.Text(), "was changed outside") && strings.Contains(s.file(), want)
			})
		})
	}
}

func TestDeletingTheOpenTaskClosesIt(t *testing.T) {
	s := start(t, whole)
	s.Keys("alt+1")
	s.Await("1 task")
	s.Keys("delete")
	s.Await("No tasks yet")
	s.Keys("alt+2")
	assert.Contains(t, s.Text(), "No task is open")
	assert.NoDirExists(t, s.dir)
}

func TestClosingAsksBeforeLosingEditsThatCannotBeSaved(t *testing.T) {
	s := inConflict(t)
	blocked := filepath.Join(s.dir, workspace.UnsavedFile) // a folder in the file's place stops even root
	require.NoError(t, os.Remove(blocked))
	require.NoError(t, os.MkdirAll(filepath.Join(blocked, "in the way"), 0o755))
	s.Keys("ctrl+4")
	s.Keys("ctrl+k")
	s.Keys("ctrl+q")
	s.Await("The task cannot be saved")
	s.Keys("escape")
	assert.False(t, s.quit)
	s.Keys("ctrl+q")
	s.Await("The task cannot be saved")
	s.Tap("Discard the edits")
	s.Until("the end", func() bool { return s.quit })
}

func TestTheThemeIsSwitchedAndRemembered(t *testing.T) {
	s := start(t, "")
	for _, want := range []theme.Mode{theme.Light, theme.Dark, theme.System} {
		s.Keys("ctrl+shift+l")
		assert.Equal(t, want, theme.Saved(fyne.CurrentApp()))
	}
}

func TestNoDisplayIsAnError(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems always have one")
	}
	t.Setenv("DISPLAY", "")
	assert.ErrorContains(t, Run(Options{}), "needs a display")
}
