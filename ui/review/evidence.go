package review

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/matrix"
	"deskstudio/ui/review/beforeafter"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
)

// The tabs of the evidence.
const (
	matrixTab = iota
	screenTab
	changesTab
)

// evidence is the pane on the right: the matrix, the selected step's screen, or what the run has changed by then.
type evidence struct {
	desk *desk
	tab  int

	tabs, body, table *fyne.Container
	sideways          *container.Scroll
	viewer            *runview.Viewer
	details           *runview.Details
	reply             *fyne.Container
	changes           *beforeafter.View
	matrix, screen    fyne.CanvasObject
	side, content     fyne.CanvasObject
}

func newEvidence(d *desk) *evidence {
	e := &evidence{
		desk: d, tabs: kit.Line(2), body: container.NewStack(), table: kit.Column(theme.Margin), sideways: container.NewHScroll(container.NewStack()),
		viewer: runview.NewViewer(), details: runview.NewDetails(), reply: kit.Column(6), changes: beforeafter.New(),
	}
	e.matrix = container.NewVScroll(kit.Pad(theme.Margin, theme.Margin, e.table))
	e.side = container.NewVScroll(kit.Pad(12, 12, kit.Column(theme.Margin, e.reply, e.details)))
	e.screen = kit.HSplit("review.screen", 0.7, kit.Sized(380, 0, e.viewer), kit.Sized(220, 0, e.side))
	e.content = kit.Titled(kit.Bar(e.tabs), e.body)
	for tab := range changesTab + 1 {
		d.view.shell.Bind(fmt.Sprintf("ctrl+%d", tab+1), e.tabs, func() { e.show(tab) })
	}
	return e
}

func (e *evidence) show(tab int) {
	e.tab = tab
	e.draw()
}

func (e *evidence) draw() {
	d := e.desk
	tab := func(i int, name string, n int) fyne.CanvasObject {
		return kit.Tab(name, count(n), i == e.tab, func() { e.show(i) }).WithTip(name + " (" + kit.KeysLabel(fmt.Sprintf("ctrl+%d", i+1)) + ")")
	}
	kit.SetObjects(e.tabs, tab(matrixTab, "Checks against runs", 0), tab(screenTab, "Steps", len(d.source.Steps())),
		tab(changesTab, "Before and after", len(d.states.Files)))
	if body := e.pane(); len(e.body.Objects) == 0 || body != e.body.Objects[0] {
		kit.SetObjects(e.body, body)
	}
}

func (e *evidence) pane() fyne.CanvasObject {
	d := e.desk
	switch run := d.exhibit().Run; {
	case len(d.dossier.Runs) == 0:
		return kit.Empty(theme.IconRecord, "No runs yet", "Nothing shows that these checks work. Record a reference run in the Author view.")
	case e.tab == matrixTab:
		return e.matrix
	case run == nil:
		return kit.Empty(theme.IconDesktop, "Nothing was done here", "Pick a run, below, to see its steps and what they changed.")
	case e.tab == screenTab && len(run.Steps) == 0:
		return kit.Empty(theme.IconDesktop, "No steps", "This run has only its states.")
	case e.tab == screenTab:
		e.viewer.Set(d.source, d.step)
		e.details.Set(d.source, d.step)
		e.drawReply(run)
		return e.screen
	case run.Start == "":
		return kit.Empty(theme.IconFile, "No states", "This run has steps and screenshots, and none of the desktop's files.")
	case d.statesIn.Loading():
		return container.NewCenter(kit.NewStatus(theme.IconBusy, theme.Muted, "Comparing"))
	case d.noStates != nil:
		return kit.Empty(theme.IconWarning, "The states cannot be read", d.noStates.Error())
	case len(d.states.Files) == 0 && d.step < len(run.Steps)-1:
		return kit.Empty(theme.IconFile, fmt.Sprintf("No file has changed by step %d", d.step+1), "Work shows here once it is saved.",
			kit.NewButton("Go to the end", theme.IconRight, func() { d.chooseStep(len(run.Steps) - 1) }))
	case len(d.states.Files) == 0:
		return kit.Empty(theme.IconFile, "No file has changed", "The run ended with the files that it started with.")
	default:
		e.changes.Set(d.states)
		return e.changes.Content()
	}
}

// drawReply shows what the agent answered in the selected step's turn, which the turn's last step holds.
func (e *evidence) drawReply(run *model.Run) {
	e.reply.Objects = nil
	steps := run.Steps[max(e.desk.step, 0):]
	for i, step := range steps {
		if step.Turn != steps[0].Turn || step.Turn == 0 && i > 0 {
			break
		}
		if step.Reply != "" {
			copyIt := kit.IconButton(theme.IconCopy, "Copy the reply", func() { fyne.CurrentApp().Clipboard().SetContent(step.Reply) })
			e.reply.Objects = []fyne.CanvasObject{
				kit.Line(4, kit.Grow(kit.Caption(fmt.Sprintf("The agent's reply in turn %d", step.Turn)).Bold().Clip()), copyIt),
				kit.Rounded(theme.Sunken, kit.Pad(10, 8, kit.Label(step.Reply).Wrap())),
			}
		}
	}
	e.reply.Hidden = len(e.reply.Objects) == 0
	e.side.Refresh()
}

func (e *evidence) drawMatrix() {
	d := e.desk
	table := matrix.Table{
		Checks: d.dossier.Task.Checks, Check: d.check, Column: d.run, Scroll: e.sideways, Final: true,
		OnPick:   func(check, run int) { d.choose(run, check) },
		OnColumn: func(run int) { d.choose(run, none) },
	}
	table.Results = make([][]model.CheckResult, len(table.Checks))
	for _, run := range d.dossier.Runs {
		table.Columns = append(table.Columns, run.Column)
		for i := range table.Checks {
			table.Results[i] = append(table.Results[i], run.Result(i))
		}
	}
	e.table.Objects = []fyne.CanvasObject{table.Draw(), thread(d.dossier)}
	e.matrix.Refresh()
}
