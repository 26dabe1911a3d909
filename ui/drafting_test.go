package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/scope/scopetest"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/theme"
	"deskstudio/vmctl/desktoptest"
)

const (
	anyTotals = `checks:
  - name: The totals are formulas
    expr: all(xlsx("~/Documents/orders.xlsx").sheets["Orders"].range("E2:E11").cells, .formula != "")
`
	frozenHeader = `  - name: Frozen
    expr: xlsx("~/Documents/orders.xlsx").sheets["Orders"].frozen_rows == 1
`
)

// startOrders opens the window on the shipped Calc task, with these checks in place of its own.
func startOrders(t *testing.T, checks string) *session {
	s := &session{t: t, ws: scopetest.Workspace(t)}
	s.dir = filepath.Join(s.ws.Dir(), "orders")
	require.NoError(t, os.CopyFS(s.dir, os.DirFS("../tasks/calc/order-totals")))
	head, _, found := strings.Cut(s.file(), "\nlet:")
	require.True(t, found)
	scopetest.Write(t, s.ws, "orders", head+"\n"+checks)
	s.Window = kittest.New(t)
	w := newWindow(s.Host, Options{Workspace: s.ws, Task: s.dir, Provider: desktoptest.Sandbox(t)}, func() {})
	t.Cleanup(func() { _ = w.shutDown() })
	s.Await("Desktop: sandbox")
	return s
}

func (s *session) shots(name string) {
	if os.Getenv("STUDIO_SHOTS") == "" {
		return
	}
	settings := fyne.CurrentApp().Settings()
	settings.SetTheme(theme.New(theme.Dark))
	s.Refresh()
	s.Shot(name + "-dark")
	settings.SetTheme(theme.New(theme.Light))
	s.Refresh()
	s.Shot(name + "-light")
}

func (s *session) untilSaved(what string, holds func(*model.Task) bool) {
	s.t.Helper()
	s.Until(what, func() bool {
		task, _, _ := model.ParseTask(model.TaskFile, []byte(s.file()))
		return holds(task)
	})
}

func TestOneKeyTurnsARecordingIntoAProvenEvaluator(t *testing.T) {
	s := startOrders(t, "")
	s.Keys("ctrl+4")
	s.shots("no-checks")
	s.Tap("See what changed")
	s.Await("checks drafted")
	assert.Len(t, s.Buttons("Learn the app's noise"), 1)
	assert.LessOrEqual(t, s.MinSize().Width, float32(1280))
	s.shots("changes")

	s.Keys("ctrl+return")
	s.Await("\nProven\n")
	assert.Empty(t, s.Buttons("Accept"))
	s.Keys("escape")
	s.shots("accepted")
	s.Tap("Go to Prove")
	s.Await("No findings")
	assert.Contains(t, s.Text(), "100%")
	s.shots("clean-audit")

	s.Keys("ctrl+z")
	s.Await("The task has no checks")
}

func TestAChangeIsIgnoredBroughtBackAndLoosened(t *testing.T) {
	s := startOrders(t, anyTotals+frozenHeader)
	s.Await("The task's checks already catch this.")
	s.Tap("Ignore")
	s.Await("\nIgnored\n")
	s.untilSaved("the waiver", func(task *model.Task) bool { return len(task.Waivers) == 1 })
	s.shots("covered")
	s.Tap("Bring back")
	s.untilSaved("the waiver to go", func(task *model.Task) bool { return len(task.Waivers) == 0 })

	s.Tap("Loosen")
	forms := kittest.All[*widget.PopUpMenu](s.Window)[0].Items
	test.Tap(forms[len(forms)-1].(fyne.Tappable))
	s.Await("\nLoosened\n")
	s.untilSaved("the looser check, after those already written", func(task *model.Task) bool {
		return len(task.Checks) == 3 && task.Checks[1].Name == "Frozen"
	})
	s.shots("loosened")
}

func TestAFindingIsWaivedOrCaught(t *testing.T) {
	s := startOrders(t, anyTotals)
	s.Keys("ctrl+5")
	s.Await("Wrong results that pass")
	assert.NotContains(t, s.Text(), "Nothing stands in the way")
	s.shots("audit")

	s.Tap("Waive…")
	s.Tap("Waive")
	assert.Contains(t, s.Text(), "a waiver needs a reason")
	s.Window.Window().Canvas().Focus(kittest.All[*kit.Entry](s.Window)[0])
	s.Type("Any heading will do")
	s.Tap("Waive")
	s.Await("Waived: Any heading will do")
	s.shots("waived")
	s.Tap("Take back")
	s.Until("the finding to be open", func() bool { return !strings.Contains(s.Text(), "Waived:") })

	had := len(s.Buttons("Add the check"))
	s.Tap("Add the check")
	s.Until("fewer findings", func() bool { return len(s.Buttons("Add the check")) < had })
	s.Tap("Add all the checks")
	s.Await("No findings")
	s.Tap("What the score leaves out")
	assert.Contains(t, s.Text(), "the reference saved again")
	s.shots("limits")
}

func TestTheNoiseIsLearntFromCalc(t *testing.T) {
	if os.Getenv("STUDIO_LONG") == "" {
		t.Skip("starts Calc twice; set STUDIO_LONG=1")
	}
	s := startOrders(t, "")
	s.Await("checks drafted")
	s.Tap("Learn the app's noise")
	s.Await("Saving the files with no edit…")
	s.Await("The app's noise is known.")
	s.Tap("Accept all")
	s.Await("\nProven\n")
	s.Keys("ctrl+z")
	s.Keys("ctrl+z")
	s.Await("Undid: Learn the app's noise")
}

func TestALintFindingIsFixedFromTheListOfProblems(t *testing.T) {
	s := start(t, strings.Replace(whole, "phases:", "  - sleep: 5s\nphases:", 1))
	s.Await("1 problem")
	s.Keys("f8")
	assert.Contains(t, s.Text(), "The steps sleep for 5s")
	s.shots("lint")
	s.Tap("Remove the sleeps after steps that wait by themselves")
	s.Await("No problems")
	s.untilSaved("the sleep to go", func(task *model.Task) bool { return len(task.Setup) == 1 })
	s.Tap("Dismiss")
	s.Keys("ctrl+z")
	s.Await("1 problem")
}
