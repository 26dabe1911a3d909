// Package runpick chooses the run that the author's panes show, and reads it for ui/runview.
// It may import workspace and all below it, ui/author/scope, ui/runview and the shared widgets.
package runpick

import (
	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
)

// Picker is a button that names the selected run, with a menu of the others, and a chip for what it should score.
type Picker struct {
	Button  *kit.Button
	Content fyne.CanvasObject
	scope   *scope.Scope
	expect  *kit.Chip
}

// New returns a picker. more, which may be nil, gives items for the end of the menu.
func New(s *scope.Scope, more func() []*fyne.MenuItem) *Picker {
	p := &Picker{scope: s, expect: kit.NewChip("", theme.Muted)}
	p.Button = kit.NewButton(model.ReferenceRun, theme.IconChevronDown, func() {
		items := p.runItems()
		if more != nil {
			items = append(append(items, fyne.NewMenuItemSeparator()), more()...)
		}
		p.Button.ShowMenu(items...)
	}).WithTip("Choose a run")
	p.Content = kit.Line(theme.Gap, p.Button, p.expect)
	return p
}

func (p *Picker) runItems() (items []*fyne.MenuItem) {
	names := p.scope.Doc.RunNames()
	if len(names) == 0 || names[0] != model.ReferenceRun {
		names = append([]string{model.ReferenceRun}, names...)
	}
	for _, name := range names {
		item := fyne.NewMenuItem(name, func() { p.scope.Selection.Set(name, 0) })
		item.Checked = name == p.Run()
		items = append(items, item)
	}
	return items
}

// Run is the name of the selected run.
func (p *Picker) Run() string {
	name, _ := p.scope.Selection.Get()
	return name
}

// Refresh follows the selection. It gives the selected run, and the selected step or runview.None.
func (p *Picker) Refresh() (source runview.Source, step int) {
	pack := p.scope.Doc.Pack()
	name, step := p.scope.Selection.Get()
	source = runview.Source{Runs: pack.Runs, Phases: pack.Task.Phases}
	source.Run, _ = p.scope.Doc.Run(name) // nil until it is recorded
	const longestName = 24
	if runes := []rune(name); len(runes) > longestName {
		name = string(runes[:longestName]) + "…"
	}
	p.Button.Set(name, theme.IconChevronDown, kit.Normal)
	switch {
	case source.Run == nil:
		p.expect.Set("not recorded", theme.Muted)
	case source.Run.Expect == model.VerdictFail:
		p.expect.Set("must fail", theme.Danger)
	default:
		p.expect.Set("must pass", theme.Success)
	}
	return source, max(min(step, len(source.Steps())-1), runview.None)
}
