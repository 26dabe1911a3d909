package author

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
	"deskstudio/workspace/lint"
)

// statusBar is the strip at the foot of the frame.
type statusBar struct {
	frame                 *frame
	desk, problems, saved *kit.Status
	verdicts              *fyne.Container
	judged                []workspace.Column
	lint                  *scope.Derived[[]lint.Finding]
	build                 *kit.Button
	content               fyne.CanvasObject
}

// maxVerdicts is how many runs the bar has room for.
const maxVerdicts = 3

func newStatusBar(f *frame) *statusBar {
	blank := func() *kit.Status { return kit.NewStatus("", theme.Muted, "") }
	b := &statusBar{frame: f, desk: blank(), problems: blank(), saved: blank(), verdicts: kit.Line(14)}
	b.lint = scope.Derive(f.Scope, lintTask)
	b.desk.Word.UpTo(300)
	b.build = kit.NewButton("Build bundle", theme.IconBundle, f.build).As(kit.Quiet).WithTip("Prove the checks and build (" + kit.KeysLabel("ctrl+b") + ")")
	cell := func(content fyne.CanvasObject, tapped func()) *kit.Tile {
		return kit.NewTile(kit.Pad(8, 4, content), tapped)
	}
	b.content = kit.Column(0, kit.Rule(), kit.Panel(theme.Chrome, kit.Sized(0, 34, kit.Pad(8, 0, kit.Line(4,
		cell(b.desk, b.tapDesk).WithTip("Choose the desktop"),
		cell(b.problems, b.listProblems).WithTip("List the problems").WithKeys(f.shell, "f8"),
		cell(b.verdicts, func() { f.goTo(scope.Prove) }),
		kit.Spacer(),
		cell(b.saved, func() { f.shell.Fail(f.Doc.SaveError()) }),
		b.build)))))
	return b
}

func (b *statusBar) refresh(problems model.Problems) {
	f := b.frame
	b.desk.Set(deskLook(f.DesktopName, f.Desk.Status()))
	if count := len(problems) + len(b.findings()); count == 0 {
		b.problems.Set(theme.IconCheck, theme.Muted, "No problems")
	} else {
		b.problems.Set(theme.IconWarning, theme.Warning, kit.Count(count, "problem"))
	}
	switch {
	case f.Doc.SaveError() != nil:
		b.saved.Set(theme.IconFail, theme.Danger, "Not saved: "+f.Doc.SaveError().Error())
	case f.Doc.Conflict():
		b.saved.Set(theme.IconWarning, theme.Warning, "Saved aside")
	case f.Doc.Broken():
		b.saved.Set(theme.IconFile, theme.Muted, "Read only")
	default:
		b.saved.Set(theme.IconCheck, theme.Muted, "Saved")
	}
	b.build.SetEnabled(!f.Doc.Broken())

	columns := f.Results.Columns[:min(len(f.Results.Columns), maxVerdicts)]
	mending := slices.ContainsFunc(problems, func(p model.Problem) bool { return scope.StageOf(p) == scope.Checks })
	if mending || f.Doc.Broken() || f.Doc.SaveError() != nil || f.Recording() {
		columns = nil
	}
	if !reflect.DeepEqual(columns, b.judged) {
		b.judged = columns
		kit.SetObjects(b.verdicts, verdicts(columns)...)
	}
}

func verdicts(columns []workspace.Column) (statuses []fyne.CanvasObject) {
	for _, c := range columns {
		status := kit.NewStatus("", theme.Muted, "")
		status.Word.UpTo(130)
		status.Set(report.Run(c.Name, c.Judgement.Verdict, c.AsExpected()))
		statuses = append(statuses, status)
	}
	return statuses
}

// tapDesk shows the fault of a recording, which has no other place, or else the desktops.
func (b *statusBar) tapDesk() {
	if status := b.frame.Desk.Status(); status.Err != nil && status.State != workspace.DeskFailed {
		b.frame.shell.Fail(status.Err)
	} else {
		b.frame.ChooseDesktop()
	}
}

func deskLook(name string, status workspace.DeskStatus) (theme.Icon, fyne.ThemeColorName, string) {
	text := "Desktop: " + name + ", " + string(status.State)
	if status.Reconnecting {
		return theme.IconWarning, theme.Warning, text + " · reconnecting"
	}
	if status.Stage != "" {
		text += " · " + status.Stage
	}
	switch status.State {
	case workspace.DeskReady:
		return theme.IconDesktop, theme.Success, text
	case workspace.DeskRecording:
		return theme.IconRecord, theme.Danger, text + " " + status.Run
	case workspace.DeskPaused:
		return theme.IconPause, theme.Warning, text
	case workspace.DeskStarting, workspace.DeskBusy:
		return theme.IconBusy, theme.Accent, text
	case workspace.DeskFailed:
		return theme.IconFail, theme.Danger, text
	default:
		return theme.IconDesktop, theme.Muted, text
	}
}
