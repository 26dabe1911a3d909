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
	functions, names, checks *section
	private                  *private
	selected                 *card // the check whose results are shown
	target                   *card // whose expression last had the keyboard
	side                     *side
	help                     *helpBar
	add, first, draft        *kit.Button
	scroll                   *container.Scroll
	empty, content           fyne.CanvasObject
}

// New returns the Checks stage.
func New(s *scope.Scope) scope.Pane {
	p := &pane{Scope: s, help: newHelpBar()}
	p.functions, p.names, p.checks = newSection(p, functions), newSection(p, letNames), newSection(p, namedChecks)
	p.private, p.side = newPrivate(p), newSide(p)
	p.scroll = container.NewVScroll(kit.Pad(theme.Margin, theme.Margin,
		kit.Column(20, p.functions.content, p.names.content, p.checks.content, p.private.content)))
	p.scroll.OnScrolled = func(fyne.Position) { p.closeCompletion() }
	p.first = kit.NewButton("Write the first check", theme.IconAdd, p.checks.add)
	p.draft = kit.NewButton("See what changed", theme.IconRight, func() { s.GoTo(scope.Record) }).As(kit.Primary).
		WithTip("Checks have been drafted from the reference")
	p.empty = kit.Empty(theme.IconChecks, "No checks yet",
		"A check is a named expression that must hold when the agent has finished. Each is tried against the start and your runs as you type.",
		p.draft, p.first)
	p.add = kit.NewButton("Add check", theme.IconAdd, p.checks.add).WithKeys(s.Shell, "ctrl+k")
	header := kit.Header("Checks",
		kit.IconButton(theme.IconShield, "Add files for judging alone, such as a test suite", p.private.add),
		kit.NewButton("Add function", theme.IconCode, p.functions.add).WithTip("Write once what several checks do alike"),
		kit.NewButton("Add name", theme.IconTag, p.names.add).WithTip("Name an expression that several checks use").WithKeys(s.Shell, "ctrl+l"),
		p.add)
	left := kit.Titled(header, kit.Column(0, kit.Grow(container.NewStack(p.scroll, p.empty)), p.help.content))
	p.content = kit.HSplit("checks", 0.64, kit.Sized(560, 0, left), kit.Sized(340, 0, p.side.content))
	s.Shell.Bind("alt+up", p.scroll, func() { p.moveFocused(-1) })
	s.Shell.Bind("alt+down", p.scroll, func() { p.moveFocused(1) })
	return p
}

func (p *pane) Content() fyne.CanvasObject { return p.content }
func (p *pane) Show()                      {}
func (p *pane) Hide()                      { p.closeCompletion() }

// closeCompletion is for when the editor has moved or gone, and may still have the keyboard.
func (p *pane) closeCompletion() {
	if p.target != nil {
		p.target.expr.CloseCompletion()
	}
}

func (p *pane) Refresh() {
	task, problems := p.Doc.Task(), p.Doc.Problems()
	p.functions.follow(task)
	p.names.follow(task)
	p.private.follow(task, problems)
	p.checks.follow(task)
	if p.selected == nil || p.selected.index() < 0 {
		if p.selected = nil; len(p.checks.cards) > 0 {
			p.selected = p.checks.cards[0]
		}
	}
	p.functions.annotate(problems)
	p.names.annotate(problems)
	p.checks.annotate(problems)
	none := len(p.cards())+len(task.Private) == 0
	rank := kit.Primary
	if none {
		rank = kit.Normal
	}
	p.add.Set(p.add.Text, p.add.Icon, rank)
	p.offerDraft(none && p.HasReference())
	kit.SetVisible(p.empty, none)
	kit.SetVisible(p.scroll, !none)
	kit.SetVisible(p.help.content, !none)
	p.side.refresh()
}

// offerDraft puts the drafted checks before writing one, where there are any.
func (p *pane) offerDraft(offered bool) {
	rank := kit.Primary
	if offered {
		rank = kit.Normal
	}
	p.first.Set(p.first.Text, p.first.Icon, rank)
	if offered != p.draft.Visible() {
		kit.SetVisible(p.draft, offered)
		p.empty.Refresh()
	}
}

func (p *pane) cards() []*card {
	return slices.Concat(p.functions.cards, p.names.cards, p.checks.cards)
}

// targetOr is the expression that last had the keyboard, or else that of a new check with this name. It may be nil.
func (p *pane) targetOr(name string) *card {
	if p.target != nil && p.target.index() >= 0 {
		return p.target
	}
	return p.checks.addNamed(name)
}

func (p *pane) moveFocused(by int) {
	for _, c := range p.cards() {
		if c.focused {
			c.section.move(c, by)
			return
		}
	}
}

// reveal scrolls just far enough to show a band of object.
func (p *pane) reveal(object fyne.CanvasObject, top, height float32) {
	driver := fyne.CurrentApp().Driver()
	top += driver.AbsolutePositionForObject(object).Y - driver.AbsolutePositionForObject(p.scroll.Content).Y
	least := top + height + theme.Margin - p.scroll.Size().Height
	if offset := max(min(max(p.scroll.Offset.Y, least), top-theme.Margin), 0); offset != p.scroll.Offset.Y {
		p.scroll.ScrollToOffset(fyne.NewPos(0, offset))
	}
}
