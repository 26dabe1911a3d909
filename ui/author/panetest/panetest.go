// Package panetest adds to scopetest what the tests of the stages around the desktop need: runs, forms and menus.
// It may import workspace and all below it, ui/author/scope and the shared widgets.
package panetest

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/author/scope/scopetest"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/runview/runtest"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// Stage is a pane that is showing.
type Stage struct {
	*kittest.Window
	*scope.Scope
	t testing.TB
}

// Open shows a pane for a task with this task.yaml. The provider is used only if the test starts a desktop.
func Open(t testing.TB, create func(*scope.Scope) scope.Pane, provider vmctl.Provider, taskFile string) *Stage {
	t.Helper()
	space := scopetest.Workspace(t)
	w, s := scopetest.Open(t, space, scopetest.Write(t, space, "task", taskFile), provider, create)
	require.False(t, s.Doc.Broken(), "%v", s.Doc.Problems())
	return &Stage{Window: w, Scope: s, t: t}
}

// GiveReference adds a reference run with so many steps in each phase.
func (s *Stage) GiveReference(stepsInPhase ...int) {
	s.t.Helper()
	run := runtest.Sample(s.t, s.Doc.Pack().Runs, stepsInPhase...)
	require.NoError(s.t, s.Doc.EditAll("Give", func(_ *model.Task, runs map[string]*model.Run) { runs[run.Name] = run }))
	s.Pump()
}

// Steps are those of a run, or none if there is no such run.
func (s *Stage) Steps(name string) []model.Step {
	run, err := s.Doc.Run(name)
	if err != nil {
		return nil
	}
	return run.Steps
}

// AwaitDesk waits until the desk is in a state, and the pane knows.
func (s *Stage) AwaitDesk(state workspace.DeskState) {
	s.t.Helper()
	s.Until("the desk to be "+string(state), func() bool { return s.Desk.Status().State == state })
	s.OnChange()
}

// Entries are the entries that are showing, those of a dialog first.
func (s *Stage) Entries() []*kit.Entry { return kittest.All[*kit.Entry](s.Window) }

// Fill replaces the text of an entry by typing.
func (s *Stage) Fill(entry *kit.Entry, text string) {
	s.Window.Window().Canvas().Focus(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	s.Type(text)
	s.Pump()
}

// Choose taps an item of the menu that is open.
func (s *Stage) Choose(label string) {
	s.t.Helper()
	for _, menu := range kittest.All[*widget.PopUpMenu](s.Window) {
		for _, item := range menu.Items {
			for _, part := range test.LaidOutObjects(item) {
				if text, ok := part.(*canvas.Text); ok && text.Text == label {
					test.Tap(item.(fyne.Tappable))
					return
				}
			}
		}
	}
	require.FailNow(s.t, "no open menu offers "+label)
}
