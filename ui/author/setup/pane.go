// Package setup is the author's first stage: the live desktop, and the steps that bring it to the task's start.
// It may import workspace and all below it, ui/author/scope and the shared widgets.
package setup

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/author/deskview"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/hostfiles"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

type pane struct {
	scope   *scope.Scope
	desk    *deskview.View
	lists   [2]*stepList
	side    *container.Scroll
	content *fyne.Container

	choose, reset, stop, addFiles, capture *kit.Button
}

// New returns the Setup stage.
func New(s *scope.Scope) scope.Pane {
	p := &pane{scope: s, side: container.NewVScroll(kit.Spacer()), content: container.NewStack()}
	start := kit.NewButton("Start desktop", theme.IconPlay, func() { p.desk.Start() }).As(kit.Primary).WithKeys(s.Shell, "f5")
	p.desk = deskview.New(s, kit.Empty(theme.IconDesktop, "Set the scene",
		"Start a private desktop and arrange it as the agent should find it. Drop files anywhere here to give them to the task.", start))

	p.choose = kit.NewButton("", theme.IconDesktop, s.ChooseDesktop).WithTip("Choose, add and edit desktops")
	p.reset = kit.NewButton("Reset", theme.IconReset, p.desk.Start).As(kit.Quiet).
		WithTip("A fresh desktop with the setup done; what was not captured is lost").WithKeys(s.Shell, "f5")
	p.stop = kit.NewButton("Stop", theme.IconStop, p.desk.Stop).As(kit.Quiet).WithTip("Stop the desktop")
	p.addFiles = kit.NewButton("Add files", theme.IconUpload, func() { hostfiles.Pick(s.Shell, "Add files to the task", p.drop) }).
		WithTip("Copy files to the desktop's Documents. You can also drop files and folders here.").WithKeys(s.Shell, "ctrl+o")
	p.capture = kit.NewButton("Capture initial state", theme.IconCamera, p.captureInitial).As(kit.Primary).
		WithTip("Changed files become assets, and open documents become setup steps")

	p.lists = [2]*stepList{newStepList(p, setupSteps), newStepList(p, finishSteps)}
	p.side.Content = kit.Column(0, p.lists[0].content, kit.Rule(), p.lists[1].content)
	side := kit.Sized(250, 0, p.side)
	var main fyne.CanvasObject
	arrange := func(expanded bool) {
		if expanded {
			kit.SetObjects(p.content, main)
		} else {
			kit.SetObjects(p.content, kit.HSplit("setup", 0.23, side, main))
		}
	}
	main = kit.Titled(
		kit.Bar(kit.Strong("Desktop"), p.choose, p.reset, p.stop, kit.Spacer(), p.addFiles, p.capture, deskview.ExpandButton(s.Shell, arrange)),
		p.desk.Content())
	arrange(false)
	return p
}

func (p *pane) Content() fyne.CanvasObject { return p.content }

func (p *pane) Show() {
	p.scope.Shell.OnDrop(p.drop)
	p.desk.SetShown(true)
	p.Refresh()
}

func (p *pane) Hide() {
	p.scope.Shell.OnDrop(nil)
	p.desk.SetShown(false)
}

func (p *pane) Refresh() {
	state := p.scope.Desk.Status().State
	ready := state == workspace.DeskReady
	off := state == workspace.DeskOff || state == workspace.DeskFailed
	if p.choose.Text != p.scope.DesktopName {
		p.choose.Set(p.scope.DesktopName, theme.IconChevronDown, kit.Normal)
	}
	kit.SetVisible(p.reset, !off && p.scope.Desk.Resets())
	kit.SetVisible(p.stop, !off)
	p.reset.SetEnabled(ready)
	p.addFiles.SetEnabled(ready || off)
	p.capture.SetEnabled(ready)
	task := p.scope.Doc.Task()
	for _, list := range p.lists {
		list.show(*list.of(task), ready)
	}
	p.desk.Refresh()
}
