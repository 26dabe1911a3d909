// Package changes is "What changed": the differences between the start and the reference, each with its drafted check.
// It imports the scope, the kit, workspace and what is below it, and no stage.
package changes

import (
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/evaldsl/suggest"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// Panel lists the changes. Whoever shows it calls Refresh as for a pane, and Hide when it goes.
type Panel struct {
	scope *scope.Scope

	found    *workspace.Suggestions // that rows were drawn from
	rows     []row
	unfolded map[string]bool // by the change's id

	count     *kit.Chip
	acceptAll *kit.Button
	toProve   *kit.Button
	standing  *kit.Status
	detail    *kit.Text
	noise     *noise
	list      *fyne.Container
	scroll    *container.Scroll
	content   fyne.CanvasObject
}

// New returns the panel.
func New(s *scope.Scope) *Panel {
	p := &Panel{
		scope: s, unfolded: map[string]bool{}, count: kit.NewChip("", theme.Muted), list: kit.Column(theme.Gap),
		standing: kit.NewStatus("", theme.Muted, ""), detail: kit.Caption("").Lines(6), noise: newNoise(s),
	}
	p.standing.Word.Bold().UpTo(180)
	p.acceptAll = kit.NewButton("Accept all", theme.IconCheck, p.acceptPending).As(kit.Primary).
		WithTip("Add the drafted checks; yours are kept").WithKeys(s.Shell, "ctrl+return")
	p.toProve = kit.NewButton("Go to Prove", theme.IconRight, func() { s.GoTo(scope.Prove) })
	summary := kit.Pad(4, 2, kit.Column(3, p.standing, p.detail))
	p.scroll = container.NewVScroll(kit.Pad(12, 12, kit.Column(10, summary, p.list)))
	p.content = kit.Sized(320, 0, kit.Titled(
		kit.Bar(kit.Strong("What changed"), p.count, kit.Spacer(), p.acceptAll, p.toProve),
		kit.Panel(theme.Header, kit.Column(0, kit.Grow(p.scroll), p.noise.content))))
	return p
}

// Content is what to show.
func (p *Panel) Content() fyne.CanvasObject { return p.content }

// Hide cancels the comparison in progress.
func (p *Panel) Hide() { p.scope.Suggestions.Rest() }

// Refresh brings the list up to date, in the background.
func (p *Panel) Refresh() {
	p.scope.Suggestions.Update()
	found := p.scope.Suggestions.Value
	rows := rowsOf(found, p.scope.Doc.Task(), p.unfolded)
	changed := found != p.found || !slices.Equal(rows, p.rows)
	if changed {
		p.found, p.rows = found, rows
		p.list.Objects = p.draw()
	}
	pending, count := len(p.pending()), ""
	if len(rows) > 0 {
		count = strconv.Itoa(len(rows))
	}
	p.count.Set(count, theme.Muted)
	p.acceptAll.SetEnabled(pending > 0)
	settled := len(rows) > 0 && pending == 0
	changed = changed || settled != p.toProve.Visible()
	kit.SetVisible(p.acceptAll, !settled)
	kit.SetVisible(p.toProve, settled)

	icon, color, word, detail := p.summary(pending)
	changed = changed || detail != p.detail.Text
	p.standing.Set(icon, color, word)
	p.detail.SetText(detail)
	if changed = p.noise.show(found) || changed; changed {
		p.content.Refresh()
	}
}

// summary says where the evaluator stands.
func (p *Panel) summary(pending int) (icon theme.Icon, color fyne.ThemeColorName, word, detail string) {
	work := p.scope.Suggestions
	switch {
	case work.Err != nil && !work.Pending():
		return theme.IconFail, theme.Danger, "Could not compare", report.Sentence(work.Err.Error())
	case p.found == nil:
		return theme.IconBusy, theme.Accent, "Comparing…", "The start, with the end of the reference."
	case len(p.rows) == 0 && p.scope.Doc.Task().Infeasible:
		return theme.IconCheck, theme.Success, "Nothing changed", "The task is infeasible, so that is as it should be."
	case len(p.rows) == 0:
		return theme.IconWarning, theme.Warning, "Nothing changed", "No file differs in a way that can be checked. If the work was not saved, record it again and save."
	case pending > 0:
		return theme.IconChecks, theme.Accent, kit.Count(pending, "check") + " drafted", "Accept what the task asks for, and ignore the rest."
	case work.Pending() || p.scope.Results.Pending():
		return theme.IconBusy, theme.Accent, "Testing the checks…", "On the runs, and on wrong versions of the reference."
	}
	audit := p.found.Audit
	switch open := len(audit.Open()); {
	case !audit.Proven || !p.scope.Results.Proven():
		return theme.IconWarning, theme.Warning, "Not proven", "A run is out of date, or is not judged as it should be. Prove says which."
	case open > 0:
		return theme.IconWarning, theme.Warning, "The audit has " + kit.Count(open, "finding"), "Prove shows each, and how to mend it."
	default:
		return theme.IconShield, theme.Success, "Proven", fmt.Sprintf("The reference passes and the start fails. The checks got %d of the audit's %s right.",
			audit.Total.Caught, kit.Count(audit.Total.Caught+audit.Total.Survived, "test"))
	}
}

func (p *Panel) draw() (objects []fyne.CanvasObject) {
	for _, r := range p.rows {
		objects = append(objects, p.card(r))
	}
	if p.found == nil {
		return objects
	}
	// A change that was set aside has a card, which gives its reason.
	left := slices.DeleteFunc(slices.Clone(p.found.Left), func(note string) bool {
		return slices.ContainsFunc(p.rows, func(r row) bool { return note == r.Check.Name+": "+r.Aside })
	})
	if len(left) > 0 {
		objects = append(objects, kit.Pad(4, 4, report.Notes("Seen, and not checked", left)))
	}
	return objects
}

func (p *Panel) pending() (changes []*suggest.Change) {
	for _, r := range p.rows {
		if r.Pending() {
			changes = append(changes, r.Change)
		}
	}
	return changes
}

func (p *Panel) acceptPending() {
	if pending := p.pending(); len(pending) > 0 && p.edit(workspace.Accept(p.scope.Doc, pending...)) {
		p.scope.Shell.Toast(fmt.Sprintf("Added %s. %s undoes that.", kit.Count(len(pending), "check"), kit.KeysLabel("ctrl+z")))
	}
}

// edit shows why an edit was refused, and reports whether it was made.
func (p *Panel) edit(err error) bool {
	p.scope.Shell.Fail(err)
	return err == nil
}
