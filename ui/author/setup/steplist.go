package setup

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// section is one of a task's two lists of steps.
type section struct {
	key, title, empty string
	usual             model.SetupKind
	of                func(*model.Task) *[]model.SetupStep
}

var (
	setupSteps = section{
		"setup", "Setup steps", "Nothing yet, so the agent gets an empty desktop. Add files, or arrange the desktop and capture it.",
		model.SetupOpen, func(t *model.Task) *[]model.SetupStep { return &t.Setup },
	}
	finishSteps = section{
		"finish", "Finish steps", "These run after the agent ends and before judging. With none, the agent must save its own work.",
		model.SetupSave, func(t *model.Task) *[]model.SetupStep { return &t.Finish },
	}
)

const noStep = -1

var errStepGone = errors.New("this step was changed elsewhere while it was open here; cancel, and edit it again")

// stepList shows a section. The chosen step has its tools under it.
type stepList struct {
	section
	pane    *pane
	count   *kit.Chip
	rows    *fyne.Container
	content fyne.CanvasObject

	steps  []model.SetupStep
	chosen int
	try    *kit.Button
}

func newStepList(p *pane, s section) *stepList {
	l := &stepList{section: s, pane: p, count: kit.NewChip("", theme.Muted), rows: kit.Column(2), chosen: noStep}
	l.try = kit.NewButton("Try", theme.IconPlay, l.tryChosen).WithTip("Carry out this step on the running desktop")
	add := kit.IconButton(theme.IconAdd, "Add a "+s.key+" step", l.add)
	l.content = kit.Column(0, kit.Bar(kit.Strong(s.title), l.count, kit.Spacer(), add), kit.Pad(6, 6, l.rows))
	l.build()
	return l
}

func (l *stepList) show(steps []model.SetupStep, canTry bool) {
	l.try.SetEnabled(canTry)
	if !reflect.DeepEqual(steps, l.steps) {
		l.steps = steps
		l.build()
	}
}

func (l *stepList) build() {
	defer l.pane.side.Refresh() // the other list has to make room
	if len(l.steps) == 0 {
		l.count.Set("", theme.Muted)
		kit.SetObjects(l.rows, kit.Pad(6, 6, kit.Muted(l.empty).Wrap()))
		return
	}
	l.count.Set(strconv.Itoa(len(l.steps)), theme.Muted)
	rows := make([]fyne.CanvasObject, len(l.steps))
	for i, step := range l.steps {
		title, detail := rowText(step)
		face := kit.Pad(theme.Gap, 5, kit.Line(10, kit.NewGlyph(kindOf(step.Kind).icon, theme.Muted),
			kit.Grow(kit.Column(0, kit.Label(title).Clip(), kit.Caption(detail).Clip()))))
		if rows[i] = kit.NewTile(face, func() { l.choose(i) }); i == l.chosen {
			rows[i] = kit.Rounded(theme.Selected, kit.Column(0, face, kit.Pad(6, 6, l.tools(i))))
		}
	}
	kit.SetObjects(l.rows, rows...)
}

func (l *stepList) tools(i int) fyne.CanvasObject {
	up := kit.IconButton(theme.IconUp, "Move up", func() { l.move(i, i-1) })
	down := kit.IconButton(theme.IconDown, "Move down", func() { l.move(i, i+1) })
	up.SetEnabled(i > 0)
	down.SetEnabled(i < len(l.steps)-1)
	return kit.Line(4, l.try, kit.NewButton("Edit", "", func() { l.edit(i) }), kit.Spacer(),
		kit.Line(0, up, down, kit.IconButton(theme.IconDelete, "Remove the step", func() { l.remove(i) })))
}

// choose opens the tools of one step, in either list.
func (l *stepList) choose(i int) {
	task := l.pane.scope.Doc.Task()
	for _, list := range l.pane.lists {
		if list.chosen, list.steps = noStep, *list.of(task); list == l {
			list.chosen = i
		}
		list.build()
	}
}

// change edits the list, unless the step at i is no longer the one that the author saw.
func (l *stepList) change(label string, i int, seen model.SetupStep, edit func([]model.SetupStep) []model.SetupStep) error {
	stale := errStepGone
	err := l.pane.scope.Doc.Edit(label, func(task *model.Task) {
		if steps := l.of(task); i < len(*steps) && reflect.DeepEqual((*steps)[i], seen) {
			*steps, stale = edit(*steps), nil
		}
	})
	if err != nil {
		return err
	}
	return stale
}

func (l *stepList) add() {
	l.openForm("Add a "+l.key+" step", "Add step", model.SetupStep{Kind: l.usual}, func(step model.SetupStep) error {
		last := noStep
		err := l.pane.scope.Doc.Edit("Add "+l.key+" step", func(task *model.Task) {
			last, *l.of(task) = len(*l.of(task)), append(*l.of(task), step)
		})
		l.choose(last)
		return err
	})
}

func (l *stepList) edit(i int) {
	seen := l.steps[i]
	l.openForm("Edit the "+l.key+" step", "Save step", seen, func(step model.SetupStep) error {
		return l.change("Edit "+l.key+" step", i, seen, func(steps []model.SetupStep) []model.SetupStep {
			return slices.Replace(steps, i, i+1, step)
		})
	})
}

func (l *stepList) move(from, to int) {
	moved := l.steps[from]
	l.pane.scope.Shell.Fail(l.change("Move "+l.key+" step", from, moved, func(steps []model.SetupStep) []model.SetupStep {
		return slices.Insert(slices.Delete(steps, from, from+1), min(to, len(steps)-1), moved)
	}))
	l.choose(to)
}

func (l *stepList) remove(i int) {
	label, removed := "Remove "+l.key+" step", l.steps[i]
	err := l.change(label, i, removed, func(steps []model.SetupStep) []model.SetupStep { return slices.Delete(steps, i, i+1) })
	if l.pane.scope.Shell.Fail(err); err == nil {
		l.pane.scope.OfferUndo("Removed “"+removed.String()+"”.", label)
	}
	l.choose(noStep)
}

func (l *stepList) tryChosen() {
	s, step := l.pane.scope, l.steps[l.chosen]
	l.pane.desk.Go(func(ctx context.Context) error { return s.Desk.Try(ctx, step) },
		func() { s.Shell.Toast("“" + step.String() + "” worked.") })
}
