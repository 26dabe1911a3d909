package prove

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// bundle is the card that builds, and tells of the last build.
type bundle struct {
	pane     *Pane
	building bool
	built    *workspace.Built
	from     source // of the last build, made or refused

	status  *kit.Status
	facts   *fyne.Container
	button  *kit.Button
	content fyne.CanvasObject
}

// source is the task and its runs at one moment.
type source struct {
	task *model.Task
	runs []*model.Run
}

func sourceOf(doc *workspace.Document) source {
	s := source{task: doc.Task()}
	for _, name := range doc.RunNames() {
		if run, err := doc.Run(name); err == nil {
			s.runs = append(s.runs, run)
		}
	}
	return s
}

func newBundle(p *Pane) *bundle {
	b := &bundle{pane: p, status: kit.NewStatus("", theme.Muted, "")}
	b.facts = container.NewStack(kit.Muted("One file with the task, its assets and its reference. It needs nothing else but a desktop.").Wrap())
	b.button = kit.NewButton("Build bundle", theme.IconBundle, func() { b.build(func() {}) }).As(kit.Primary)
	b.content = kit.Card(kit.Column(12, b.status, b.facts, b.button))
	return b
}

func (b *bundle) unchanged() bool { return reflect.DeepEqual(b.from, sourceOf(b.pane.Doc)) }

func (b *bundle) refresh() {
	b.button.SetEnabled(!b.building && !b.pane.Recording())
	switch {
	case b.building:
		b.status.Set(theme.IconBusy, theme.Accent, "Proving and building…")
	case b.from.task == nil:
		b.status.Set(theme.IconCircle, theme.Muted, "Not built yet")
	case !b.unchanged():
		b.status.Set(theme.IconBusy, theme.Warning, "The task has changed since")
	case b.built == nil:
		b.status.Set(theme.IconFail, theme.Danger, "No bundle was built")
	case b.built.Proven:
		b.status.Set(theme.IconShield, theme.Success, "Built and proven")
	default:
		b.status.Set(theme.IconWarning, theme.Warning, "Built, but not proven: no reference")
	}
}

// build calls then when it is over, with or without a bundle.
func (b *bundle) build(then func()) {
	p := b.pane
	b.building = true
	p.Refresh()
	var built workspace.Built
	var from source
	var err error
	p.Shell.Go(func(ctx context.Context) error {
		from = sourceOf(p.Doc)
		if p.Doc.Conflict() {
			err = errors.New("choose between your version of task.yaml and the one from outside first")
		} else if err = p.Doc.Flush(); err == nil {
			built, err = workspace.Build(ctx, p.Doc.Pack(), p.Provider, p.Workspace.BundleDir())
		}
		return nil
	}, func() {
		b.building, b.from, b.built = false, from, nil
		if err == nil {
			b.built = &built
			kit.SetObjects(b.facts, b.describe(built))
			p.Shell.Toast("Built " + filepath.Base(built.Path))
		} else {
			problems := model.Problems{{Message: err.Error()}}
			errors.As(err, &problems)
			kit.SetObjects(b.facts, report.Problems(problems, nil))
		}
		then()
		p.Refresh()
		p.content.Refresh()
	})
}

func (b *bundle) describe(built workspace.Built) fyne.CanvasObject {
	copyPath := kit.IconButton(theme.IconCopy, "Copy the bundle's path", func() {
		fyne.CurrentApp().Clipboard().SetContent(built.Path)
		b.pane.Shell.Toast("Copied the path.")
	})
	return kit.Line(theme.Gap, kit.Grow(kit.Column(2,
		kit.Strong(filepath.Base(built.Path)).Lines(2),
		kit.Caption(filepath.Dir(built.Path)).Clip(),
		kit.Caption(fmt.Sprintf("%.0f KB · SHA-256 %.12s", math.Ceil(float64(built.Size)/1000), built.Hash)).Clip())), copyPath)
}
