//go:build linux

package e2e_test

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"deskstudio/model"
	"deskstudio/ui/e2e"
	"deskstudio/ui/runview"
)

const (
	taskID   = "order-total"
	workbook = "~/Documents/orders.xlsx"
)

// author is a person at the window, who can also look into the task's folder.
type author struct {
	*e2e.Window
	t   *testing.T
	dir string
}

func TestAnAuthorGoesFromAnEmptyWorkspaceToABundleThatPasses(t *testing.T) {
	studio := e2e.Build(t)
	space := filepath.Join(studio.Home, "workspace")
	require.NoError(t, os.Mkdir(space, 0o755))
	writeOrders(t, filepath.Join(studio.Home, "orders.xlsx"))

	a := author{studio.Open(space), t, filepath.Join(space, taskID)}
	a.createTask()
	a.setUp()
	a.record()
	a.layOutPhases()
	a.writeCheck()
	bundle := filepath.Join(space, "bundles", taskID+".taskbundle")
	a.Click(e2e.Label("Build bundle"))
	a.Until("the bundle", func() bool { _, err := os.Stat(bundle); return err == nil })
	a.Shot("prove")
	a.revisitInTheLightTheme()
	a.Quit()

	for agent, want := range map[string]model.Verdict{"replay": model.VerdictPass, "noop": model.VerdictFail} {
		out := t.TempDir()
		printed := studio.Run("run", bundle, "--agent", agent, "--out", out)
		line, err := os.ReadFile(filepath.Join(out, "results.jsonl"))
		require.NoError(t, err)
		var result struct{ Verdict model.Verdict }
		require.NoError(t, json.Unmarshal(line, &result))
		assert.Equal(t, want, result.Verdict, "%s: %s", agent, printed)
	}
}

func writeOrders(t *testing.T, path string) {
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetName("Sheet1", "Orders"))
	for cell, row := range map[string][]any{
		"A1": {"Item", "Quantity", "Price"}, "A2": {"Pens", 12, 1.5}, "A3": {"Paper", 5, 4.25}, "A4": {"Ink", 2, 19},
	} {
		require.NoError(t, book.SetSheetRow("Orders", cell, &row))
	}
	require.NoError(t, book.SaveAs(path))
}

func (a author) createTask() {
	a.Click(e2e.Label("Create the first task"))
	a.See(e2e.Label("Template"))
	a.Type(taskID)
	a.Keys("Return")
	a.Until("the task in the title", func() bool { return strings.HasPrefix(a.Title(), taskID) })
}

func (a author) setUp() {
	a.Click(e2e.Label("Add files"))
	a.Click(e2e.Label("orders.xlsx"))
	a.See(e2e.Label("chosen"))
	a.Shot("add-files")
	a.Click(e2e.Label("Add to task"))
	a.untilTask("the workbook to be copied and opened", func(task *model.Task) bool { return len(task.Setup) == 2 })
	a.clickSheet("Click the desktop to use it")
	a.See(e2e.Label("Keys go to the desktop"))

	// An edit made by hand, which only capturing can bring into the task.
	asset := filepath.Join(a.dir, filepath.FromSlash(a.task().Setup[0].From))
	a.Keys("ctrl+Home", "Down", "Down", "Down", "Down")
	a.Type("Tape\t3\t2\n")
	a.Keys("ctrl+Home", "ctrl+s")
	a.Until("the capture to hold the new row", func() bool {
		if book, err := excelize.OpenFile(asset); err == nil {
			defer book.Close()
			if item, _ := book.GetCellValue("Orders", "A5"); item == "Tape" {
				return true
			}
		}
		a.Click(e2e.Label("Capture initial state").In(toolbar))
		return false
	})
	a.See(e2e.Label("Desktop: sandbox, ready"))
	a.Shot("setup")
}

var (
	tabs    = image.Rect(0, 0, e2e.ScreenSize.X, 48)
	toolbar = image.Rect(0, 48, e2e.ScreenSize.X, 96)
)

// clickSheet clicks a cell of the live view, once the line under the view says that the desktop takes input.
func (a author) clickSheet(hint string) {
	a.ClickAt(e2e.Centre(a.See(e2e.Label(hint))).Add(image.Pt(200, -250)))
}

func (a author) record() {
	a.Click(e2e.Label("Record").In(tabs))
	a.Click(e2e.Label("Start recording"))
	a.clickSheet("Keys go to the desktop")
	a.Keys("ctrl+Home", "Right", "Right", "Right")
	a.Type("Total\n=B2*C2\n")
	a.Click(e2e.Label("Next phase").In(toolbar))
	a.See(e2e.Label("Phase 2 of 2"))
	a.Type("=B3*C3\n")
	a.Keys("ctrl+s")
	a.untilRun("the save", func(run *model.Run) bool {
		return slices.ContainsFunc(run.Steps, func(step model.Step) bool { return slices.Contains(step.Saved, model.GuestPath(workbook)) })
	})
	a.Shot("recording")
	a.Click(e2e.Label("Stop recording"))
	run := a.untilRun("the end of the recording", func(run *model.Run) bool { return run.End != "" })
	assert.Equal(a.t, model.Click, run.Steps[0].Action.Type)
	assert.Contains(a.t, run.Steps[0].Window.Title, "orders.xlsx")
	a.See(e2e.Label("Re-record from here"))
	a.Shot("record")
}

func (a author) layOutPhases() {
	a.Click(e2e.Label("Phases").In(tabs))
	beyond := image.Rectangle{Max: e2e.ScreenSize}
	for i, say := range []string{"Add a Total column in D, starting with the pens.", "Do the paper too, then save."} {
		underMessage := a.See(e2e.Label("Ends when the agent").In(beyond))
		beyond.Min.X = underMessage.Max.X
		a.ClickAt(e2e.Centre(underMessage).Sub(image.Pt(0, 40)))
		a.Type(say)
		a.untilTask("the message", func(task *model.Task) bool { return task.Phases[i].Say == say })
	}
	a.Click(e2e.Label("Has had turns"))
	a.untilTask("the trigger", func(task *model.Task) bool { return task.Phases[0].Until.Kind == model.StepCount })

	inFirstPhase := func(run *model.Run) int {
		return slices.IndexFunc(run.Steps, func(step model.Step) bool { return step.Phase > 0 })
	}
	had := inFirstPhase(a.untilRun("the run", func(*model.Run) bool { return true }))
	grip := e2e.Centre(a.See(e2e.Icon(runview.Grip, 12)))
	a.Drag(grip, grip.Sub(image.Pt(220, 0)))
	a.untilRun("the boundary to move", func(run *model.Run) bool { return inFirstPhase(run) == had-2 })
	a.Shot("phases")
}

func (a author) writeCheck() {
	const expr = `xlsx("` + workbook + `").sheets["Orders"].cells["D3"].value == 21.25`
	a.Click(e2e.Label("Checks").In(tabs))
	a.Click(e2e.Label("Write the first check"))
	a.Gone(e2e.Label("Write the first check"))
	a.Keys("ctrl+a")
	a.Type("The paper has its total\n" + expr)
	a.untilTask("the check", func(task *model.Task) bool {
		return len(task.Checks) == 1 && strings.TrimSpace(task.Checks[0].Expr) == expr
	})
	a.Shot("checks")
}

func (a author) revisitInTheLightTheme() {
	a.Keys("ctrl+shift+l")
	a.Until("the light theme", func() bool { return a.Screen().RGBAAt(2, e2e.ScreenSize.Y/2).G > 0x80 })
	for _, stage := range [][2]string{{"Setup", "Copy orders.xlsx"}, {"Record", "Re-record from here"}, {"Phases", "Judged"}} {
		a.Click(e2e.Label(stage[0]).In(tabs))
		a.See(e2e.Label(stage[1]))
		a.Shot(strings.ToLower(stage[0]) + "-light")
	}
}

// task is task.yaml as it stands on disk.
func (a author) task() *model.Task {
	data, err := os.ReadFile(filepath.Join(a.dir, model.TaskFile))
	require.NoError(a.t, err)
	task, _, _ := model.ParseTask(model.TaskFile, data)
	return task
}

func (a author) untilTask(what string, holds func(*model.Task) bool) {
	a.t.Helper()
	a.Until(what, func() bool { return holds(a.task()) })
}

func (a author) untilRun(what string, holds func(*model.Run) bool) (run *model.Run) {
	a.t.Helper()
	a.Until(what, func() bool {
		var err error
		run, err = model.OpenRuns(filepath.Join(a.dir, model.RunsDir)).Load(model.ReferenceRun)
		return err == nil && holds(run)
	})
	return run
}
