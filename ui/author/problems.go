package author

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace/lint"
)

// lintTask leaves out what the document's own problems already say.
func lintTask(ctx context.Context, pack *model.TaskPack, _ vmctl.Provider) ([]lint.Finding, error) {
	findings, err := lint.Task(ctx, pack, nil)
	return slices.DeleteFunc(findings, func(f lint.Finding) bool { return f.Rule == "invalid" }), err
}

// findings are lint's, kept up to date in the background. A file that cannot be read has none.
func (b *statusBar) findings() []lint.Finding {
	if b.frame.Doc.Broken() {
		return nil
	}
	b.lint.Update()
	return b.lint.Value
}

func (b *statusBar) listProblems() {
	f := b.frame
	problems, findings := f.Doc.Problems(), b.findings()
	count := len(problems) + len(findings)
	if count == 0 {
		f.shell.Toast("The task has no problems.")
		return
	}
	var dialog *kit.Dialog
	show := func(p model.Problem) fyne.CanvasObject {
		return kit.NewButton("Show", "", func() {
			dialog.Close()
			f.goTo(scope.StageOf(p))
		})
	}
	if f.Doc.Broken() {
		show = nil
	}
	rows, height := kit.Column(12), 84*float32(count)
	if len(problems) > 0 {
		rows.Add(report.Problems(problems, show))
	}
	for _, finding := range findings {
		row := kit.Column(6, report.Problems(model.Problems{{Line: finding.Line, Field: finding.Rule, Message: finding.Message}}, nil))
		if fix := finding.Fix; fix != nil {
			row.Add(kit.Pad(26, 0, kit.Line(0, kit.NewButton(fix.Title, theme.IconEdit, func() {
				dialog.Close()
				f.applyFix(fix)
			}))))
			height += 20
		}
		rows.Add(row)
	}
	dialog = kit.NewDialog(f.shell, kit.Count(count, "problem"), kit.Sized(0, min(height, 400), container.NewVScroll(kit.Pad(4, 0, rows))), "", nil)
	dialog.Width = 620
	dialog.Open(nil)
}

func (f *frame) applyFix(fix *lint.Fix) {
	err := f.Doc.Edit(fix.Title, fix.Apply)
	if f.shell.Fail(err); err == nil {
		f.OfferUndo("Applied: "+fix.Title, fix.Title)
	}
}
