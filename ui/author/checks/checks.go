// Package checks is the stage in which a task's checks are written, with their results as you type.
// It imports the scope and the kit, and no other stage.
package checks

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

type pane struct {
	*scope.Scope
	names, checks *section
	selected      *card // the check whose results are shown
	results       *results
	add           *kit.Button
	scroll        *container.Scroll
	empty         fyne.CanvasObject
	content       fyne.CanvasObject
}

// New returns the Checks stage.
func New(s *scope.Scope) scope.Pane {
	p := &pane{Scope: s, results: newResults(s)}
	p.names, p.checks = newSection(p, letNames), newSection(p, namedChecks)
	p.scroll = container.NewVScroll(kit.Pad(theme.Margin, theme.Margin, kit.Column(20, p.names.content, p.checks.content)))
	p.empty = kit.Empty(theme.IconChecks, "No checks yet",
		"A check is a named expression that must hold when the agent has finished. Each is tried against the start and your runs as you type.",
		kit.NewButton("Write the first check", theme.IconAdd, p.checks.add).As(kit.Primary))
	p.add = kit.NewButton("Add check", theme.IconAdd, p.checks.add).WithKeys(s.Shell, "ctrl+k")
	header := kit.Header("Checks",
		kit.NewButton("Add name", theme.IconTag, p.names.add).WithTip("Name an expression that several checks use").WithKeys(s.Shell, "ctrl+l"),
		p.add)
	p.content = kit.HSplit("checks", 0.66,
		kit.Sized(520, 0, kit.Titled(header, container.NewStack(p.scroll, p.empty))), kit.Sized(300, 0, p.results.content))
	s.Shell.Bind("alt+up", p.scroll, func() { p.moveFocused(-1) })
	s.Shell.Bind("alt+down", p.scroll, func() { p.moveFocused(1) })
	return p
}

func (p *pane) Content() fyne.CanvasObject { return p.content }
func (p *pane) Show()                      {}
func (p *pane) Hide()                      {}

func (p *pane) Refresh() {
	task, problems := p.Doc.Task(), p.Doc.Problems()
	p.names.follow(task)
	p.checks.follow(task)
	if p.selected == nil || p.selected.index() < 0 {
		if p.selected = nil; len(p.checks.cards) > 0 {
			p.selected = p.checks.cards[0]
		}
	}
	p.names.annotate(problems)
	p.checks.annotate(problems)
	none := len(p.names.cards)+len(p.checks.cards) == 0
	rank := kit.Primary
	if none {
		rank = kit.Normal
	}
	p.add.Set(p.add.Text, p.add.Icon, rank)
	kit.SetVisible(p.empty, none)
	kit.SetVisible(p.scroll, !none)
	p.results.show(p.selected)
}

func (p *pane) moveFocused(by int) {
	for _, c := range slices.Concat(p.names.cards, p.checks.cards) {
		if c.focused {
			c.section.move(c, by)
			return
		}
	}
}

// reveal scrolls just far enough to show c.
func (p *pane) reveal(c *card) {
	driver := fyne.CurrentApp().Driver()
	top := driver.AbsolutePositionForObject(c.content).Y - driver.AbsolutePositionForObject(p.scroll.Content).Y
	least := top + c.content.Size().Height + theme.Margin - p.scroll.Size().Height
	p.scroll.ScrollToOffset(fyne.NewPos(0, max(min(max(p.scroll.Offset.Y, least), top-theme.Margin), 0)))
}
