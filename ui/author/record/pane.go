// Package record is the author's second stage: doing the task on the live desktop, and looking through what was recorded.
// It may import workspace and all below it, ui/author/scope, ui/author/changes, ui/runview and the shared widgets.
package record

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/author/changes"
	"deskstudio/ui/author/deskview"
	"deskstudio/ui/author/runpick"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

type pane struct {
	scope    *scope.Scope
	picker   *runpick.Picker
	controls *controls
	prompt   *prompt
	desk     *deskview.View
	steps    *runview.StepList
	strip    *runview.Filmstrip
	viewer   *runview.Viewer
	side     *stepPanel
	changes  *changes.Panel

	count                *kit.Chip
	noSteps              *kit.Text
	toLive               *kit.Button
	live, recorded, film fyne.CanvasObject
	list, middle         fyne.CanvasObject
	body                 *fyne.Container
	content              fyne.CanvasObject

	shown    bool
	expanded bool // the desktop has the whole window
	compared bool // what changed is showing
	source   runview.Source
	step     int
	replaced *model.Run // by the recording in progress
}

// New returns the Record stage.
func New(s *scope.Scope) scope.Pane {
	p := &pane{
		scope: s, steps: runview.NewStepList(), strip: runview.NewFilmstrip(), prompt: newPrompt(), step: runview.None,
		count: kit.NewChip("", theme.Muted), noSteps: kit.Muted("Each click, drag, scroll, key and typed text becomes a step here.").Wrap(),
		body: container.NewStack(), changes: changes.New(s),
	}
	p.desk = deskview.New(s, kit.Empty(theme.IconRecord, "Do the task once",
		"Record starts a fresh desktop. Do the task as the agent should, and save your work."))
	p.picker, p.controls, p.side = runpick.New(s, p.runMenu), newControls(p), newStepPanel(p)
	p.toLive = kit.NewButton("Live desktop", theme.IconDesktop, func() { p.selectStep(runview.None) })
	p.viewer = runview.NewViewer(p.toLive)
	p.steps.OnSelect, p.strip.OnSelect, p.steps.OnDelete = p.selectStep, p.selectStep, p.deleteStep

	p.list = kit.Sized(200, 0, kit.Titled(kit.Bar(kit.Strong("Steps"), p.count),
		container.NewStack(kit.Pad(4, 4, p.steps), kit.Pad(12, 12, kit.Column(0, p.noSteps)))))
	p.live = kit.Titled(p.prompt.content, p.desk.Content())
	p.recorded = kit.VSplit("record.step", 0.68, p.viewer, p.side.content)
	p.film = kit.Column(theme.Gap, kit.Rule(), p.strip)
	p.middle = container.NewStack(p.live, p.recorded)
	p.arrange()
	expand := deskview.ExpandButton(s.Shell, func(expanded bool) {
		p.expanded = expanded
		p.arrange()
	})
	p.content = kit.Titled(kit.Bar(p.picker.Content, p.controls.status, kit.Spacer(), p.controls.content, expand), p.body)
	return p
}

func (p *pane) arrange() {
	if p.expanded {
		kit.SetObjects(p.body, p.middle)
		return
	}
	body := kit.Column(0, kit.Grow(kit.HSplit("record.steps", 0.21, p.list, p.middle)), p.film)
	if p.compared {
		body = kit.HSplit("record.changes", 0.71, body, p.changes.Content())
	}
	kit.SetObjects(p.body, body)
}

// compare shows what changed once there is a reference. A recording needs the room for its desktop.
func (p *pane) compare(status workspace.DeskStatus) {
	compared := status.Run == "" && p.scope.HasReference()
	if compared {
		p.changes.Refresh()
	} else {
		p.changes.Hide()
	}
	if compared != p.compared {
		p.compared = compared
		p.arrange()
	}
}

func (p *pane) Content() fyne.CanvasObject { return p.content }

func (p *pane) Show() {
	p.shown = true
	if status := p.scope.Desk.Status(); status.Run != "" {
		p.scope.Selection.Set(status.Run, runview.None)
	} else if _, step := p.scope.Selection.Get(); step == runview.None {
		p.selectStep(0)
	}
	p.Refresh()
}

func (p *pane) Hide() {
	p.shown = false
	p.desk.SetShown(false)
	p.changes.Hide()
}

func (p *pane) selectStep(step int) { p.scope.Selection.Set(p.picker.Run(), step) }

func (p *pane) Refresh() {
	had := len(p.source.Steps())
	p.source, p.step = p.picker.Refresh()
	status, count := p.scope.Desk.Status(), len(p.source.Steps())
	if p.step == runview.None && count > 0 && status.State == workspace.DeskOff {
		p.step = 0
	}
	phase, isLive := p.source.PhaseOf(p.step), p.step == runview.None
	if isLive && status.Run != "" {
		phase = status.Phase
	}

	p.compare(status)
	p.controls.show(status)
	p.prompt.show(p.source, status)
	p.steps.Set(p.source, p.step)
	p.strip.Set(p.source, p.step, phase)
	if isLive && count > had {
		p.steps.Reveal(count - 1)
		p.strip.Reveal(count - 1)
	}
	p.viewer.Set(p.source, p.step)
	p.side.show(status)
	p.count.Set(strconv.Itoa(count), theme.Muted)
	kit.SetVisible(p.noSteps, count == 0 && (p.source.Run == nil || p.source.PhaseCount() == 1))
	kit.SetVisible(p.film, p.source.Run != nil)
	kit.SetVisible(p.toLive, status.State != workspace.DeskOff)
	kit.SetVisible(p.live, isLive)
	kit.SetVisible(p.recorded, !isLive)
	p.desk.SetShown(p.shown && isLive)
}
