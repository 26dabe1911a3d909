package author

import (
	"context"
	"path/filepath"
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

// brokenFile stands in for every stage while task.yaml cannot be read.
type brokenFile struct {
	frame    *frame
	problems model.Problems
	list     *fyne.Container
	content  fyne.CanvasObject
}

func newBrokenFile(f *frame) *brokenFile {
	b := &brokenFile{frame: f, list: container.NewStack()}
	path := filepath.Join(f.Doc.Dir(), model.TaskFile)
	reload := func() { f.shell.Go(func(context.Context) error { f.Doc.Reload(); return nil }, nil) }
	copyPath := func() {
		fyne.CurrentApp().Clipboard().SetContent(path)
		f.shell.Toast("Copied the path.")
	}
	b.content = container.NewVScroll(kit.Pad(48, 32, kit.Column(theme.Margin,
		kit.Column(4,
			kit.Title(model.TaskFile+" cannot be read").At(theme.SizeHeading),
			kit.Muted("The file is left exactly as it is. Mend it in your editor, and the task opens as soon as you save.").Wrap()),
		kit.Line(theme.Gap, kit.Grow(kit.Code(path).Clip()),
			kit.NewButton("Copy the path", theme.IconCopy, copyPath), kit.NewButton("Read it again", theme.IconReset, reload)),
		kit.Card(b.list))))
	return b
}

func (b *brokenFile) Content() fyne.CanvasObject { return b.content }
func (b *brokenFile) Show()                      {}
func (b *brokenFile) Hide()                      {}

func (b *brokenFile) Refresh() {
	if problems := b.frame.Doc.Problems(); !reflect.DeepEqual(problems, b.problems) {
		b.problems = problems
		kit.SetObjects(b.list, report.Problems(problems, nil))
		b.content.Refresh()
	}
}
