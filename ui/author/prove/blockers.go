package prove

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// blocker is something between the task and a proven bundle, and where it is mended.
type blocker struct {
	problem model.Problem
	stage   string
	refresh string // or the run that must be replayed
}

func (p *Pane) blockers() (all []blocker) {
	add := func(stage, message, fix string) {
		all = append(all, blocker{problem: model.Problem{Message: message, Fix: fix}, stage: stage})
	}
	if p.Recording() {
		add(scope.Record, "A run is being recorded.", "Stop the recording first.")
		return all
	}
	problems := p.Doc.Problems()
	for _, problem := range problems {
		all = append(all, blocker{problem: problem, stage: scope.StageOf(problem)})
	}
	if !slices.Contains(p.Doc.RunNames(), model.ReferenceRun) {
		add(scope.Record, "There is no reference run.", "Do the task once. Without that, nothing shows that it can be passed.")
	}
	if p.Results.Err != nil {
		add(scope.Record, "The runs cannot be judged.", p.Results.Err.Error())
	}
	for _, c := range p.Results.Columns {
		what := "the run " + c.Name
		if c.Name == workspace.StartColumn {
			what = "the untouched desktop"
		}
		switch verdict := c.Judgement.Verdict; {
		case c.Stale && c.Name != workspace.StartColumn:
			all = append(all, blocker{refresh: c.Name, problem: model.Problem{
				Message: fmt.Sprintf("The setup has changed since %s was captured.", what), Fix: "Replay it to capture its states again.",
			}})
		case c.Stale || c.AsExpected() || c.Expect == "" || len(problems) > 0:
		case verdict == model.VerdictPass && c.Name == workspace.StartColumn:
			add(scope.Checks, "The checks pass the untouched desktop.", "An agent could do nothing and score. Add a check that holds only once the work is done.")
		case verdict == model.VerdictPass:
			add(scope.Checks, "The checks pass "+what+", which should fail.", "Add a check that catches what is wrong in it.")
		case verdict == model.VerdictFail:
			add(scope.Checks, "The checks fail "+what+", which should pass.", c.Judgement.Reason)
		case c.Name == workspace.StartColumn:
			add(scope.Checks, "The checks cannot judge "+what+".", c.Judgement.Reason)
		default: // most often a reading that the run did not capture
			all = append(all, blocker{refresh: c.Name, problem: model.Problem{Message: "The checks cannot judge " + what + ".", Fix: c.Judgement.Reason}})
		}
	}
	return all
}

// maxBlockers leaves the matrix in sight; the status bar lists every problem.
const maxBlockers = 6

func (p *Pane) drawBlockers(all []blocker) fyne.CanvasObject {
	rows := kit.Column(12, kit.Line(theme.Gap, kit.Strong("Still to do"), kit.NewChip(fmt.Sprint(len(all)), theme.Warning)))
	for _, b := range all[:min(len(all), maxBlockers)] {
		rows.Add(kit.Rule())
		rows.Add(kit.TopLine(10, report.Mark(), kit.Grow(report.Fault(b.problem)), p.remedy(b)))
	}
	return kit.Card(rows)
}

func (p *Pane) remedy(b blocker) *kit.Button {
	if b.refresh == "" {
		return kit.NewButton("Go to "+kit.Capital(b.stage), theme.IconRight, func() { p.GoTo(b.stage) })
	}
	return kit.NewButton("Refresh", theme.IconReset, func() {
		if state := p.Desk.Status().State; state != workspace.DeskBusy && state != workspace.DeskStarting {
			p.Shell.Go(func(ctx context.Context) error { return p.Desk.Refresh(ctx, b.refresh) }, nil)
		}
	}).WithTip("Replay " + b.refresh + " and capture its states again")
}
