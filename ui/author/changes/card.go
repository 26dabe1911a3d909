package changes

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/evaldsl/audit"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// foldedLines is how much of a check shows until it is clicked.
const foldedLines = 3

// row is all that a change's card is drawn from.
type row struct {
	workspace.Suggestion
	expr     string // the form that the task has, or else the drafted one
	loosened string // the label of that form, if it is a looser one
	unfolded bool
}

// rowsOf takes what is accepted and ignored from the task as it is now, so that a click shows before the next comparison ends.
func rowsOf(found *workspace.Suggestions, task *model.Task, unfolded map[string]bool) (rows []row) {
	if found == nil {
		return nil
	}
	for _, item := range found.Items {
		r := row{Suggestion: item, expr: strings.TrimSpace(item.Check.Expr), unfolded: unfolded[item.ID]}
		at := slices.IndexFunc(task.Checks, item.IsForm)
		r.Accepted, r.Ignored = at >= 0, at < 0 && audit.Ignores(task, item.Change)
		if r.Accepted {
			r.expr = strings.TrimSpace(task.Checks[at].Expr)
		} else if item.Accepted {
			r.Coverage = workspace.Uncovered // it was covered by the check that has just gone
		}
		for _, looser := range item.Looser {
			if r.Accepted && strings.TrimSpace(looser.Check.Expr) == r.expr {
				r.loosened = looser.Label
			}
		}
		rows = append(rows, r)
	}
	return rows
}

// look is the row's state as an icon, and as a word unless it is simply waiting.
func (r row) look() (icon theme.Icon, color fyne.ThemeColorName, word string) {
	switch {
	case r.loosened != "":
		return theme.IconPass, theme.Success, "Loosened"
	case r.Accepted:
		return theme.IconPass, theme.Success, "Accepted"
	case r.Ignored:
		return theme.IconClose, theme.Muted, "Ignored"
	case r.Coverage == workspace.Covered:
		return theme.IconCheck, theme.Success, "Covered"
	case r.Aside != "":
		return theme.IconCircle, theme.Muted, "Set aside"
	case r.Coverage == workspace.Partly:
		return theme.IconWarning, theme.Warning, "Partly covered"
	case r.Guard:
		return theme.IconShield, theme.Accent, "Guard"
	default:
		return theme.IconCircle, theme.Accent, ""
	}
}

// remark explains the row's state, where its word is not enough.
func (r row) remark() string {
	switch {
	case r.Accepted:
		return report.Sentence(r.loosened)
	case r.Coverage == workspace.Covered:
		return "The task's checks already catch this."
	case r.Aside != "":
		return report.Sentence(r.Aside)
	case r.Coverage == workspace.Partly:
		return "The task's checks let some wrong results pass."
	default:
		return ""
	}
}

func (p *Panel) card(r row) fyne.CanvasObject {
	doc := p.scope.Doc
	icon, color, word := r.look()
	name := kit.Strong(r.Check.Name).Lines(4)
	body := kit.Column(theme.Gap, kit.TopLine(theme.Gap, kit.Pad(0, 2, kit.NewGlyph(icon, color)), kit.Grow(name)))
	actions := kit.Line(2, kit.Grow(kit.Caption(word).In(color).Clip()))
	if r.Ignored {
		name.In(theme.Muted)
		actions.Add(kit.NewButton("Bring back", theme.IconUndo, func() { p.edit(workspace.Unignore(doc, r.Change)) }).As(kit.Quiet))
		body.Add(actions)
		return kit.Card(body)
	}
	if r.Accepted || r.Coverage != workspace.Covered {
		body.Add(p.code(r))
	}
	if remark := r.remark(); remark != "" {
		body.Add(kit.Caption(remark).Lines(4))
	}
	actions.Add(kit.NewButton("Ignore", "", func() { p.edit(workspace.Ignore(doc, r.Change)) }).As(kit.Quiet).WithTip("This is not part of the task"))
	if len(r.Looser) > 0 {
		loosen := kit.NewButton("Loosen", "", nil).As(kit.Quiet).WithTip("Choose a check that accepts more")
		loosen.OnTapped = func() { loosen.ShowMenu(p.forms(r)...) }
		actions.Add(loosen)
	}
	if !r.Accepted {
		accept := kit.NewButton("Accept", "", func() { p.edit(workspace.Accept(doc, r.Change)) }).WithTip("Add this check")
		if !r.Pending() {
			accept.As(kit.Quiet)
		}
		actions.Add(accept)
	}
	body.Add(actions)
	return kit.Card(body)
}

// code is the row's check. A click shows all of it, with the names that it uses.
func (p *Panel) code(r row) fyne.CanvasObject {
	lines, tip := kit.Column(4), "Show the whole check"
	if r.unfolded {
		for _, let := range r.Let {
			lines.Add(kit.Code(let.Name + " = " + let.Expr).In(theme.Muted).Wrap())
		}
		lines.Add(kit.Code(r.expr).Wrap())
		tip = "Show less"
	} else {
		lines.Add(kit.Code(r.expr).Lines(foldedLines))
	}
	return kit.Rounded(theme.Sunken, kit.NewTile(kit.Pad(8, 6, lines), func() {
		p.unfolded[r.ID] = !r.unfolded
		p.Refresh()
	}).WithTip(tip))
}

// forms is the menu of a change's checks, from the drafted one to the loosest.
func (p *Panel) forms(r row) []*fyne.MenuItem {
	drafted := fyne.NewMenuItem("As drafted", func() { p.edit(workspace.Accept(p.scope.Doc, r.Change)) })
	drafted.Checked = r.Accepted && r.loosened == ""
	items := []*fyne.MenuItem{drafted, fyne.NewMenuItemSeparator()}
	for _, looser := range r.Looser {
		items = append(items, p.form(r, looser))
	}
	return items
}

func (p *Panel) form(r row, looser suggest.Alternative) *fyne.MenuItem {
	item := fyne.NewMenuItem(report.Sentence(looser.Label), func() { p.edit(workspace.Loosen(p.scope.Doc, r.Change, looser)) })
	item.Checked = looser.Label == r.loosened
	return item
}
