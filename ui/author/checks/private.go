package checks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/hostfiles"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

// private lists the files for judging alone, each with its place in the guest.
type private struct {
	pane    *pane
	rows    []privateRow
	list    *fyne.Container
	content *fyne.Container
}

type privateRow struct {
	from, problem *kit.Text
	to            *kit.Entry
}

func newPrivate(p *pane) *private {
	list := kit.Column(10)
	return &private{pane: p, list: list, content: headed("Private files", "put in place only once the agent has finished", list)}
}

func (v *private) add() {
	p := v.pane
	hostfiles.Pick(p.Shell, "Add files for judging alone", func(paths []string) {
		p.Shell.Go(func(context.Context) error { return p.Doc.AddPrivate(paths) }, func() {
			p.Refresh()
			p.scroll.ScrollToBottom()
		})
	})
}

func (v *private) edit(label string, i int, change func(files []model.PrivateFile) []model.PrivateFile) {
	v.pane.Shell.Fail(v.pane.Doc.Edit(label, func(t *model.Task) {
		if i < len(t.Private) {
			t.Private = change(t.Private)
		}
	}))
}

func (v *private) addRow() {
	i, row := len(v.rows), privateRow{from: kit.Code("").At(theme.SizeBody).Clip(), problem: kit.Label("").In(theme.Warning).Lines(3), to: kit.NewEntry("~/project/tests").Mono()}
	row.to.OnEdited = func(text string) {
		v.edit(fmt.Sprint("Move private file ", i+1), i, func(files []model.PrivateFile) []model.PrivateFile {
			files[i].Path = strings.TrimSpace(text)
			return files
		})
	}
	remove := kit.IconButton(theme.IconDelete, "Remove this private file", func() {
		const label = "Remove a private file"
		v.pane.Shell.Window().Canvas().Unfocus() // the rows below move up, and an entry keeps what is being typed
		v.edit(label, i, func(files []model.PrivateFile) []model.PrivateFile { return slices.Delete(files, i, i+1) })
		v.pane.OfferUndo("Removed the private file from the task.", label)
	})
	v.rows = append(v.rows, row)
	v.list.Add(kit.Card(kit.Column(theme.Gap,
		kit.Line(theme.Gap, kit.NewGlyph(theme.IconShield, theme.Muted), kit.Grow(row.from), kit.Caption("goes to"), kit.Grow(row.to), remove), row.problem)))
}

func (v *private) follow(task *model.Task, problems model.Problems) {
	if n := len(task.Private); n != len(v.rows) {
		v.rows, v.list.Objects = v.rows[:min(n, len(v.rows))], v.list.Objects[:min(n, len(v.rows))]
		for len(v.rows) < n {
			v.addRow()
		}
		v.list.Refresh()
	}
	for i, file := range task.Private {
		row := v.rows[i]
		row.from.SetText(file.From)
		row.to.Sync(file.Path)
		at := slices.IndexFunc(problems, func(p model.Problem) bool { return strings.HasPrefix(p.Field, fmt.Sprintf("private[%d]", i)) })
		if kit.SetVisible(row.problem, at >= 0); at >= 0 {
			row.problem.SetText(report.Sentence(problems[at].Message))
		}
	}
	kit.SetVisible(v.content, len(v.rows) > 0)
}
