// Package phases is the author's third stage: what the user says and when, as cards laid over a run's filmstrip.
// It may import workspace and all below it, ui/author/scope, ui/runview, ui/episode and the shared widgets.
package phases

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/author/runpick"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/episode"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

type pane struct {
	scope   *scope.Scope
	picker  *runpick.Picker
	cards   []*card
	row     *fyne.Container
	scroll  *container.Scroll
	ribbons *ribbons
	strip   *runview.Filmstrip
	shots   [2]*runview.Shot
	caption *kit.Text
	split   *kit.Button

	end, film, noRun fyne.CanvasObject
	editor           fyne.CanvasObject
	user             *userBar
	trial            *episode.View   // once there has been a dry run
	content          *fyne.Container // the editor, or the dry run

	source        runview.Source
	step, current int
}

// New returns the Phases stage.
func New(s *scope.Scope) scope.Pane {
	p := &pane{
		scope: s, picker: runpick.New(s, nil), row: kit.TopLine(0), strip: runview.NewFilmstrip(), step: runview.None,
		shots: [2]*runview.Shot{runview.NewShot(), runview.NewShot()}, caption: kit.Muted("").Clip(),
	}
	p.scroll = container.NewHScroll(kit.Pad(12, 0, p.row))
	p.ribbons = newRibbons(p)
	p.scroll.OnScrolled = func(fyne.Position) { p.ribbons.update() }
	p.strip.OnArranged, p.strip.OnSelect = p.ribbons.update, p.selectStep
	p.strip.OnBoundary = func(phase, first int) { s.Shell.Fail(workspace.MoveBoundary(s.Doc, p.picker.Run(), phase, first)) }
	p.split = kit.NewButton("", theme.IconPhases, p.startNextHere).WithTip("The same as dragging the boundary to this step")

	p.end = endOfPhases()
	screens := container.NewGridWithColumns(2, closeUp("Before", p.shots[runview.Before]), closeUp("After", p.shots[runview.After]))
	p.film = kit.Column(0, p.ribbons, p.strip, kit.Rule(), kit.Bar(kit.Grow(p.caption), p.split),
		kit.Grow(kit.Panel(theme.Sunken, kit.Pad(theme.Gap, theme.Gap, screens))))
	p.noRun = kit.Empty(theme.IconRecord, "No steps to divide yet", "Record the task, and its steps appear here under their phases.",
		kit.NewButton("Go to Record", "", func() { s.GoTo(scope.Record) }))
	add := kit.NewButton("Add phase", theme.IconAdd, p.add).As(kit.Primary).WithKeys(s.Shell, "ctrl+return")
	try := kit.NewButton("Dry run", theme.IconPlay, p.dryRun).WithTip("Play the agent yourself, on a fresh desktop")
	p.user = newUserBar(p)
	p.editor = kit.Titled(
		kit.Bar(p.picker.Content, kit.Grow(kit.Muted("The user says each message in turn. A trigger says when the next one comes.").Clip()), try, add),
		kit.Column(0, p.user.content, p.scroll, kit.Grow(container.NewStack(p.film, p.noRun))))
	p.content = container.NewStack(p.editor)
	return p
}

// closeUp is a shot that starts zoomed in, since a whole screen at this size cannot be read.
func closeUp(name string, shot *runview.Shot) fyne.CanvasObject {
	shot.SetZoomed(true)
	return kit.Pad(4, 0, kit.Column(4, kit.Caption(name), kit.Grow(shot)))
}

func (p *pane) Content() fyne.CanvasObject { return p.content }
func (p *pane) Show()                      { p.Refresh() }
func (*pane) Hide()                        {}

func (p *pane) selectStep(step int) {
	p.current = max(p.source.PhaseOf(step), 0)
	p.scope.Selection.Set(p.picker.Run(), step)
	p.Refresh()
}

func (p *pane) Refresh() {
	was := p.step
	if p.source, p.step = p.picker.Refresh(); p.step == runview.None && len(p.source.Steps()) > 0 {
		p.step = 0
	}
	if p.step != was && p.step != runview.None {
		p.current = p.source.PhaseOf(p.step)
	}
	p.current = min(p.current, p.source.PhaseCount()-1)
	p.showCards()
	p.user.show(p.scope.Doc.Task())
	if p.step != was {
		p.revealCard()
	}

	step, hasStep := p.source.Step(p.step)
	kit.SetVisible(p.film, hasStep)
	kit.SetVisible(p.noRun, !hasStep)
	p.strip.Set(p.source, p.step, p.current)
	for side, shot := range p.shots {
		shot.Set(p.source, p.step, runview.Side(side))
	}
	phase := p.source.PhaseOf(p.step)
	first, _ := p.source.Range(phase)
	p.caption.SetText(fmt.Sprintf("Step %d: %s", p.step+1, runview.Title(step)))
	p.split.Set(fmt.Sprintf("Start phase %d at this step", phase+2), theme.IconPhases, kit.Normal)
	p.split.SetEnabled(p.step > first)
}

// showCards keeps a card for each index, so that a refresh never takes an entry from under the author's hands.
func (p *pane) showCards() {
	count := len(p.source.Phases)
	for len(p.cards) < count {
		p.cards = append(p.cards, newCard(p, len(p.cards)))
	}
	var objects []fyne.CanvasObject
	for i, c := range p.cards[:count] {
		c.show(p.source.Phases[i])
		objects = append(objects, c.content, c.link.content)
	}
	if objects = append(objects, p.end); len(objects) != len(p.row.Objects) {
		kit.SetObjects(p.row, objects...)
		p.scroll.Refresh()
	}
}

func (p *pane) revealCard() {
	if p.current >= len(p.source.Phases) {
		return
	}
	left := float32(p.current) * (cardWidth + linkWidth)
	hidden := left + cardWidth + linkWidth + 24 - p.scroll.Size().Width
	p.scroll.ScrollToOffset(fyne.NewPos(max(min(max(p.scroll.Offset.X, hidden), left), 0), 0))
	p.ribbons.update()
}

// enter makes a phase the current one, and selects a step of it if the selection lies in another.
func (p *pane) enter(phase int) {
	p.current = phase
	if first, end := p.source.Range(phase); first < end && p.source.PhaseOf(p.step) != phase {
		p.scope.Selection.Set(p.picker.Run(), first)
	}
	p.Refresh()
	p.revealCard()
}
