package prove

import (
	"slices"

	"fyne.io/fyne/v2"

	"deskstudio/evaldsl/audit"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// maxSurvivors is enough to show what a finding is about.
const maxSurvivors = 3

func (p *Pane) drawFinding(f *audit.Finding) fyne.CanvasObject {
	body, actions := kit.Column(6, kit.Label(report.Sentence(f.Message)).Lines(6)), kit.Column(4)
	if shown := min(len(f.Survivors), maxSurvivors); shown > 0 {
		heading := "Wrong results that pass"
		if shown < len(f.Survivors) {
			heading += ", among others"
		}
		body.Add(report.Notes(heading, f.Survivors[:shown]))
	}
	if f.Fix != nil && f.Change != nil {
		body.Add(kit.Rounded(theme.Sunken, kit.Pad(10, 6, kit.Code(f.Fix.Expr).Lines(4))))
		actions.Add(kit.NewButton("Add the check", theme.IconAdd, func() {
			p.announce(workspace.FixFinding(p.Doc, f), "Added the check: "+f.Fix.Name)
		}).WithTip("Add the check that catches this"))
	}
	if f.Waivable() {
		actions.Add(kit.NewButton("Waive…", "", func() { p.waive(f) }).As(kit.Quiet).WithTip("Let this stand, and say why"))
	}
	return kit.TopLine(10, report.Mark(), kit.Grow(body), actions)
}

// fixAll adds the checks of all the open findings as one edit. It is hidden unless there are several.
func (p *Pane) fixAll(a *audited) *kit.Button {
	var changes []*suggest.Change
	for _, f := range a.report.Open() {
		if f.Fix != nil && f.Change != nil && !slices.Contains(changes, f.Change) {
			changes = append(changes, f.Change)
		}
	}
	checks := kit.Count(len(changes), "check")
	button := kit.NewButton("Add all the checks", theme.IconChecks, func() {
		p.announce(workspace.Accept(p.Doc, changes...), "Added "+checks+".")
	}).WithTip("Add the " + checks + " shown below")
	button.Hidden = len(changes) < 2
	return button
}

func (p *Pane) drawWaived(f *audit.Finding) fyne.CanvasObject {
	return kit.TopLine(10, kit.Pad(0, 2, kit.NewGlyph(theme.IconNote, theme.Muted)),
		kit.Grow(kit.Column(2, kit.Muted(report.Sentence(f.Message)).Lines(3), kit.Caption("Waived: "+f.Waived).Lines(4))),
		kit.NewButton("Take back", theme.IconUndo, func() { p.unwaive(f) }).As(kit.Quiet).WithTip("Take back the waiver"))
}

func (p *Pane) waive(f *audit.Finding) {
	reason := kit.NewTextArea("Why this does not matter for the task", 3)
	form := kit.Column(theme.Margin, kit.Muted(report.Sentence(f.Message)).Lines(6), kit.Field("Reason, kept in the task for its reviewer", reason))
	kit.NewDialog(p.Shell, "Waive a finding", form, "Waive", func() error { return workspace.Waive(p.Doc, f, reason.Text) }).Open(reason)
}

// unwaive takes back whichever waiver excuses the finding: its own, or the one that ignores its whole change.
func (p *Pane) unwaive(f *audit.Finding) {
	id := f.ID
	if f.Change != nil && !slices.ContainsFunc(p.Doc.Task().Waivers, func(w model.Waiver) bool { return w.Finding == id }) {
		id = audit.IgnoreID(f.Change)
	}
	p.announce(workspace.Unwaive(p.Doc, id), "Took back the waiver.")
}

// announce answers a click at once, since the audit that follows the edit can take a while.
func (p *Pane) announce(err error, done string) {
	if p.Shell.Fail(err); err == nil {
		p.Shell.Toast(done)
	}
}
