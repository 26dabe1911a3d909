package prove

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

const (
	nameWidth   = 220
	columnWidth = 132
)

// cell is a check in a column.
type cell struct{ check, column int }

var noCell = cell{-1, -1}

func (p *Pane) drawMatrix(f *findings) fyne.CanvasObject {
	row := func(name fyne.CanvasObject, draw func(column int) fyne.CanvasObject) fyne.CanvasObject {
		line := kit.Line(0, kit.Grow(kit.Sized(nameWidth, 0, kit.Pad(10, 0, name))))
		for i := range f.columns {
			line.Add(kit.Sized(columnWidth, 0, draw(i)))
		}
		return kit.Pad(4, 3, line)
	}
	table := kit.Column(0, row(kit.Caption("Check"), func(i int) fyne.CanvasObject {
		c := f.columns[i]
		return kit.Pad(10, 5, kit.Column(0, kit.Strong(c.Name).Clip(), kit.Caption(report.Expectation(c.Expect)).Clip()))
	}))
	for n, check := range f.checks {
		table.Add(kit.Rule())
		table.Add(row(kit.Label(check.Name).Lines(2), func(i int) fyne.CanvasObject {
			tile := kit.NewTile(kit.Pad(10, 7, kit.NewStatus(report.Against(f.results[n][i].Verdict, f.columns[i].Expect))), func() {
				p.picked = cell{n, i}
				p.Refresh()
			})
			tile.Selected = f.explained() == cell{n, i}
			return tile
		}))
	}
	table.Add(kit.Rule())
	table.Add(row(kit.Strong("Verdict"), func(i int) fyne.CanvasObject {
		c := f.columns[i]
		_, _, word := report.Look(c.Judgement.Verdict)
		note := kit.NewStatus(theme.IconCheck, theme.Success, "as expected")
		switch {
		case c.Stale:
			note.Set(theme.IconBusy, theme.Warning, "out of date")
		case !c.AsExpected():
			note.Set(theme.IconWarning, theme.Warning, "not as expected")
		case c.Expect == "":
			note.Set(theme.IconCircle, theme.Muted, "not marked")
		}
		return kit.Pad(10, 5, kit.Column(2, kit.Strong(word), note))
	}))
	frame := kit.Panel(theme.Raised, container.NewHScroll(table))
	frame.Stroke, frame.Radius = theme.Line, 8
	return frame
}

// explained is the cell that the user picked, or else the first that is not as it should be.
func (f *findings) explained() cell {
	if f.picked != noCell && f.picked.check < len(f.checks) && f.picked.column < len(f.columns) {
		return f.picked
	}
	for n, row := range f.results {
		for i, result := range row {
			if result.Verdict == model.VerdictError || (result.Verdict == model.VerdictFail && f.columns[i].Expect == model.VerdictPass) {
				return cell{n, i}
			}
		}
	}
	return noCell
}

func explain(f *findings) fyne.CanvasObject {
	at := f.explained()
	if at == noCell {
		return kit.Caption("Pick a cell to see what the check read.")
	}
	check, column, result := f.checks[at.check], f.columns[at.column], f.results[at.check][at.column]
	return kit.Card(kit.Column(theme.Gap,
		kit.Line(theme.Gap, kit.Strong(check.Name).UpTo(280), kit.Grow(kit.Muted("on "+column.Name).Clip()),
			kit.NewStatus(report.Against(result.Verdict, column.Expect))),
		kit.Code(check.Expr).Lines(8), report.Parts(result)))
}
