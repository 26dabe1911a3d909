// Package prove is the stage that shows whether a task's checks work, audits them, builds its bundle and tries it out.
// It imports the scope, the kit and runner, and no other stage.
package prove

import (
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// Pane is the Prove stage.
type Pane struct {
	*scope.Scope
	bundle *bundle
	trials []*trial

	shown    *findings
	picked   cell
	unfolded bool // what the audit leaves out
	judging  *kit.Status
	page     *fyne.Container
	scroll   fyne.CanvasObject
	content  fyne.CanvasObject
}

// findings is all that the left side is drawn from.
type findings struct {
	checks   []model.Check
	columns  []workspace.Column
	results  [][]model.CheckResult // by check, then by column
	blockers []blocker
	picked   cell
	proven   bool
	audit    *audited
}

// New returns the Prove stage, a *Pane.
func New(s *scope.Scope) scope.Pane {
	p := &Pane{Scope: s, picked: noCell, judging: kit.NewStatus(theme.IconBusy, theme.Muted, "Judging"), page: kit.Column(theme.Margin)}
	p.bundle = newBundle(p)
	p.trials = []*trial{
		newTrial(p, "replay", model.VerdictPass, "Replay the bundle", theme.IconPlay, "f5", "Plays the reference on a fresh desktop. It should pass."),
		newTrial(p, "noop", model.VerdictFail, "Try doing nothing", theme.IconPause, "f6", "An agent says done at once. It should fail."),
	}
	p.scroll = container.NewVScroll(kit.Pad(theme.Margin, theme.Margin, p.page))
	side := container.NewVScroll(kit.Pad(theme.Margin, theme.Margin, kit.Column(12, p.bundle.content, p.trials[0].content, p.trials[1].content)))
	p.content = kit.HSplit("prove", 0.66,
		kit.Sized(480, 0, kit.Titled(kit.Header("Checks against runs", p.judging), p.scroll)),
		kit.Sized(320, 0, kit.Titled(kit.Header("Bundle"), kit.Panel(theme.Header, side))))
	return p
}

// Content implements scope.Pane.
func (p *Pane) Content() fyne.CanvasObject { return p.content }

// Show implements scope.Pane.
func (p *Pane) Show() {}

// Hide implements scope.Pane. A build or a trial goes on, and an audit does not.
func (p *Pane) Hide() { p.Suggestions.Rest() }

// Build builds the bundle, as the button does.
func (p *Pane) Build() { p.bundle.button.Tapped(nil) }

// Refresh implements scope.Pane.
func (p *Pane) Refresh() {
	kit.SetVisible(p.judging, p.Results.Pending() && !p.Recording())
	now := &findings{checks: p.Doc.Task().Checks, columns: p.Results.Columns, blockers: p.blockers(), picked: p.picked}
	now.audit = p.audit()
	now.proven = len(now.blockers) == 0 && p.Results.Proven() && !now.audit.weak()
	for _, check := range now.checks {
		row := make([]model.CheckResult, len(now.columns))
		for i, column := range now.columns {
			row[i], _ = p.Results.Of(check, column)
		}
		now.results = append(now.results, row)
	}
	if !reflect.DeepEqual(now, p.shown) {
		p.shown, p.page.Objects = now, p.draw(now)
		p.scroll.Refresh()
	}
	p.bundle.refresh()
	for _, t := range p.trials {
		t.refresh()
	}
}

func (p *Pane) draw(f *findings) (rows []fyne.CanvasObject) {
	if f.proven {
		rows = append(rows, kit.Notice(theme.IconShield, theme.Success,
			kit.Label("The checks fail the untouched desktop and pass the reference. Nothing stands in the way of a bundle.")))
	}
	if len(f.blockers) > 0 {
		rows = append(rows, p.drawBlockers(f.blockers))
	}
	// While something stands in the way, the matrix says more than the audit.
	if f.audit != nil && len(f.blockers) == 0 {
		rows = append(rows, p.drawAudit(f.audit))
	}
	if len(f.checks) > 0 && len(f.columns) > 0 {
		rows = append(rows, p.drawMatrix(f), explain(f))
	}
	if f.audit != nil && len(f.blockers) > 0 {
		rows = append(rows, p.drawAudit(f.audit))
	}
	return rows
}
