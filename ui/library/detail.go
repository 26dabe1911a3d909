package library

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// maxItems is how many phases, steps or checks are listed; the rest are counted.
const maxItems = 12

// detail is the panel about the selected task.
type detail struct {
	root    string
	shown   workspace.Summary
	loading kit.Latest[*model.Task]

	id, folder  *kit.Text
	chips, body *fyne.Container
	content     fyne.CanvasObject
}

func newDetail(v *View) *detail {
	d := &detail{
		root: v.workspace.Dir(), id: kit.Title("").At(theme.SizeHeading).Lines(2), folder: kit.Code("").In(theme.Muted).Clip(),
		chips: kit.Flow(6), body: kit.Column(20),
	}
	actions := kit.Line(6,
		kit.NewButton("Open", theme.IconEdit, v.open).WithTip("Open in Author").WithKeys(v.shell, "return"),
		kit.Spacer(),
		kit.IconButton(theme.IconCopy, "Duplicate", v.duplicate).WithKeys(v.shell, "ctrl+d"),
		kit.IconButton(theme.IconDelete, "Delete", v.remove).WithKeys(v.shell, "delete"))
	head := kit.Pad(20, 16, kit.Column(12, kit.Column(2, d.id, d.folder), d.chips, actions))
	d.content = kit.Panel(theme.Header, kit.Column(0, head, kit.Rule(), kit.Grow(container.NewVScroll(kit.Pad(20, 16, d.body)))))
	return d
}

func (d *detail) show(s workspace.Summary) {
	if s.Dir == d.shown.Dir && s.Modified.Equal(d.shown.Modified) && s.HasReference == d.shown.HasReference {
		return
	}
	d.shown = s
	folder, _ := filepath.Rel(d.root, s.Dir)
	d.id.SetText(s.ID)
	d.folder.SetText(filepath.Join(folder, model.TaskFile))
	chips := []fyne.CanvasObject{kit.NewChip(s.Level, theme.Accent)}
	for _, word := range slices.Concat(s.Apps, s.Operations, s.Tags) {
		chips = append(chips, kit.NewChip(word, theme.Muted))
	}
	kit.SetObjects(d.chips, chips[:min(len(chips), 2*maxItems)]...)

	d.loading.Load(func(context.Context) (*model.Task, error) {
		pack, err := model.OpenTask(s.Dir)
		if err != nil {
			return nil, err
		}
		return pack.Task, pack.Close()
	}, func(task *model.Task, err error) {
		if err == nil {
			kit.SetObjects(d.body, sections(task, s.HasReference)...)
		} else {
			problems := model.Problems{{Message: err.Error()}}
			errors.As(err, &problems)
			kit.SetObjects(d.body,
				kit.Notice(theme.IconWarning, theme.Warning, kit.Label("task.yaml cannot be read. It is left as it is until you mend it.")),
				report.Problems(problems, nil))
		}
		d.content.Refresh()
	})
}

func sections(task *model.Task, recorded bool) []fyne.CanvasObject {
	reference := kit.NewStatus(theme.IconCircle, theme.Muted, "Not recorded yet")
	if recorded {
		reference.Set(theme.IconPass, theme.Success, "Recorded")
	}
	return []fyne.CanvasObject{
		section("The user says", task.Phases, func(i int, p model.Phase) fyne.CanvasObject {
			say := kit.Label(strings.TrimSpace(p.Say)).Lines(8)
			if say.Text == "" {
				say = kit.Muted("No message yet")
			}
			if len(task.Phases) == 1 {
				return kit.Card(say)
			}
			return kit.Card(kit.Column(4, kit.Caption(fmt.Sprintf("Phase %d · ends %s", i+1, p.Until)).Clip(), say))
		}),
		section("Setup", task.Setup, func(_ int, step model.SetupStep) fyne.CanvasObject { return kit.Code(step.String()).Lines(2) }),
		section("Checks", task.Checks, func(_ int, check model.Check) fyne.CanvasObject {
			return kit.Column(1, kit.Label(check.Name).Lines(2), kit.Code(check.Expr).In(theme.Muted).Clip())
		}),
		kit.Column(theme.Gap, kit.Caption("Reference run").Bold(), reference),
	}
}

func section[T any](title string, items []T, draw func(int, T) fyne.CanvasObject) fyne.CanvasObject {
	rows := kit.Column(theme.Gap, kit.Caption(title).Bold())
	for i, item := range items[:min(len(items), maxItems)] {
		rows.Add(draw(i, item))
	}
	switch {
	case len(items) == 0:
		rows.Add(kit.Muted("None yet"))
	case len(items) > maxItems:
		rows.Add(kit.Muted(fmt.Sprintf("and %d more", len(items)-maxItems)))
	}
	return rows
}
