package prove

import (
	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/matrix"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

// cell is a check in a column.
type cell struct{ check, column int }

var noCell = cell{-1, -1}

func (p *Pane) drawMatrix(f *findings) fyne.CanvasObject {
	picked := f.explained()
	return matrix.Table{
		Checks: f.checks, Columns: f.columns, Results: f.results, Check: picked.check, Column: picked.column,
		OnPick: func(check, column int) {
			p.picked = cell{check, column}
			p.Refresh()
		},
	}.Draw()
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
