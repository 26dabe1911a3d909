package author

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/author/prove"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// frame is the Author view while one task is open.
type frame struct {
	*scope.Scope
	view  *View
	shell *kit.Scoped

	stages  []*stage
	current *stage
	shown   scope.Pane // nil while the view is hidden or the file is broken
	visible bool

	id          *kit.Text
	level, apps *kit.Chip
	conflict    fyne.CanvasObject
	broken      *brokenFile
	status      *statusBar
	body        *fyne.Container
	content     fyne.CanvasObject
}

func newFrame(v *View, doc *workspace.Document) *frame {
	f := &frame{view: v, shell: kit.NewScoped(v.shell), body: container.NewStack()}
	f.Scope = scope.New(f.shell, v.workspace, doc, v.provider)
	f.GoTo, f.DesktopName = f.goTo, v.Desktop
	f.OnDesktop = v.useDesktop
	f.id, f.level, f.apps = kit.Strong("").UpTo(220), kit.NewChip("", theme.Accent), kit.NewChip("", theme.Muted)
	f.apps.Word.UpTo(90)
	details := kit.NewTile(kit.Pad(6, 6, kit.Line(6, f.id, f.level, f.apps, kit.NewGlyph(theme.IconChevronDown, theme.Muted).At(14))), f.editDetails).
		WithTip("Id, level, apps and tags").WithKeys(f.shell, "ctrl+i")
	tabs := f.newStages()
	top := kit.TopBar(details, kit.Spacer(), tabs, kit.Sized(8, 0, container.NewStack()), kit.Line(2,
		kit.IconButton(theme.IconUndo, "Undo", func() { f.travel("undo", "Undid", doc.Undo) }).WithKeys(f.shell, "ctrl+z"),
		kit.IconButton(theme.IconRedo, "Redo", f.redo).WithKeys(f.shell, "ctrl+shift+z")))
	f.conflict, f.broken, f.status = f.newConflictBanner(), newBrokenFile(f), newStatusBar(f)
	f.content = kit.Column(0, top, f.conflict, kit.Grow(f.body), f.status.content)

	f.shell.Bind("ctrl+y", details, f.redo)
	f.shell.Bind("ctrl+b", details, f.build)
	f.shell.Bind("ctrl+w", details, func() { v.Close(v.OnBrowse) })
	f.shell.Bind("ctrl+s", details, func() {
		f.shell.Go(func(context.Context) error { return doc.Flush() }, func() { f.shell.Toast("Edits are saved as you make them.") })
	})
	f.current = f.stage(firstStage(doc))
	f.OnChange = f.refresh
	return f
}

// firstStage is where the work on a task stands.
func firstStage(doc *workspace.Document) string {
	if len(doc.RunNames()) == 0 {
		return scope.Setup
	}
	return scope.Record
}

func (f *frame) goTo(name string) {
	if name == scope.Details {
		f.editDetails()
	} else if s := f.stage(name); s != nil {
		f.current = s
		f.refresh()
	}
}

func (f *frame) setVisible(visible bool) {
	f.visible = visible
	f.refresh()
}

func (f *frame) refresh() {
	task, broken := f.Doc.Task(), f.Doc.Broken()
	if task.ID != f.id.Text {
		f.view.OnTitle(task.ID)
	}
	f.id.SetText(task.ID)
	if !f.visible {
		f.present(nil)
		return
	}
	problems := f.Doc.Problems()
	f.level.Set(task.Level, theme.Accent)
	f.apps.Set(strings.Join(task.Apps, ", "), theme.Muted)
	kit.SetVisible(f.conflict, f.Doc.Conflict())
	for _, s := range f.stages {
		s.mark(f, task, problems)
	}
	f.status.refresh(problems)
	if broken {
		f.present(f.broken)
	} else {
		f.present(f.current.pane(f))
	}
	f.shown.Refresh()
}

// present puts pane in the place of the one that is showing.
func (f *frame) present(pane scope.Pane) {
	if pane == f.shown {
		return
	}
	if f.shown != nil {
		f.shell.Window().Canvas().Unfocus()
		f.shown.Hide()
	}
	if f.shown = pane; pane != nil {
		kit.SetObjects(f.body, pane.Content())
		pane.Show()
	}
}

func (f *frame) detach() {
	f.Close()
	f.present(nil)
	f.shell.Close()
}

func (f *frame) redo() { f.travel("redo", "Redid", f.Doc.Redo) }

func (f *frame) travel(verb, past string, step func() (string, bool)) {
	if label, ok := step(); ok {
		f.shell.Toast(past + ": " + label)
	} else {
		f.shell.Toast("There is nothing to " + verb + ".")
	}
}

func (f *frame) build() {
	f.goTo(scope.Prove)
	if pane, ok := f.shown.(*prove.Pane); ok {
		pane.Build()
	}
}

func (f *frame) newConflictBanner() fyne.CanvasObject {
	resolve := func(keepMine bool) func() {
		return func() { f.shell.Go(func(context.Context) error { return f.Doc.Resolve(keepMine) }, nil) }
	}
	banner := kit.Notice(theme.IconWarning, theme.Warning,
		kit.Label(model.TaskFile+" was changed outside while you were editing the same part. Both versions are safe until you choose."),
		kit.NewButton("Take theirs", "", resolve(false)), kit.NewButton("Keep mine", "", resolve(true)))
	banner.Radius = 0
	return kit.Column(0, banner, kit.Rule())
}
