// Package matrix draws a task's checks against its runs, for the views that prove and review it.
// It imports the kit, report, model and workspace.
package matrix

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

const (
	nameWidth   = 220
	columnWidth = 132
)

// Table is what a matrix shows.
type Table struct {
	Checks        []model.Check
	Columns       []workspace.Column
	Results       [][]model.CheckResult // by check, then by column
	Check, Column int                   // the cell that stands out, if there is such a one
	Final         bool                  // a result without a verdict is not still to come
	OnPick        func(check, column int)
	OnColumn      func(column int)  // with it, the headings can be picked too
	Scroll        *container.Scroll // an HScroll to draw into, which keeps its place; may be nil
}

// Draw makes the table's widgets.
func (t Table) Draw() fyne.CanvasObject {
	table := kit.Column(0, t.row(kit.Caption("Check"), t.heading))
	for n, check := range t.Checks {
		table.Add(kit.Rule())
		table.Add(t.row(kit.Label(check.Name).Lines(2), func(i int) fyne.CanvasObject {
			status := kit.NewStatus(report.Against(t.Results[n][i].Verdict, t.Columns[i].Expect))
			if t.Final && t.Results[n][i].Verdict == "" {
				status.Set(theme.IconCircle, theme.Muted, "not judged")
			}
			tile := kit.NewTile(kit.Pad(10, 7, status), func() { t.OnPick(n, i) })
			tile.Selected = n == t.Check && i == t.Column
			return tile
		}))
	}
	table.Add(kit.Rule())
	table.Add(t.row(kit.Strong("Verdict"), func(i int) fyne.CanvasObject {
		_, _, word := report.Look(t.Columns[i].Judgement.Verdict)
		return kit.Pad(10, 5, kit.Column(2, kit.Strong(word), kit.NewStatus(Outcome(t.Columns[i]))))
	}))
	if t.Scroll == nil {
		t.Scroll = container.NewHScroll(table)
	}
	t.Scroll.Content = table
	frame := kit.Panel(theme.Raised, t.Scroll)
	frame.Stroke, frame.Radius = theme.Line, 8
	return frame
}

func (t Table) row(name fyne.CanvasObject, draw func(column int) fyne.CanvasObject) fyne.CanvasObject {
	line := kit.Line(0, kit.Grow(kit.Sized(nameWidth, 0, kit.Pad(10, 0, name))))
	for i := range t.Columns {
		line.Add(kit.Sized(columnWidth, 0, draw(i)))
	}
	return kit.Pad(4, 3, line)
}

func (t Table) heading(i int) fyne.CanvasObject {
	c := t.Columns[i]
	heading := kit.Pad(10, 5, kit.Column(0, kit.Strong(c.Name).Clip(), kit.Caption(report.Expectation(c.Expect)).Clip()))
	if t.OnColumn == nil {
		return heading
	}
	tile := kit.NewTile(heading, func() { t.OnColumn(i) }).WithTip(c.Name)
	tile.Selected = i == t.Column
	return tile
}

// Outcome says whether a run is judged as it is marked.
func Outcome(c workspace.Column) (theme.Icon, fyne.ThemeColorName, string) {
	switch {
	case c.Stale:
		return theme.IconBusy, theme.Warning, "out of date"
	case !c.AsExpected():
		return theme.IconWarning, theme.Warning, "not as expected"
	case c.Expect == "":
		return theme.IconCircle, theme.Muted, "not marked"
	default:
		return theme.IconCheck, theme.Success, "as expected"
	}
}
