package prove

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/evaldsl/audit"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

// audited is all that the audit's card is drawn from.
type audited struct {
	report   *audit.Report // nil until the first has ended
	fault    string
	pending  bool
	unfolded bool // what was skipped or sampled is listed
}

// audit keeps the audit up to date. It gives nil while there is nothing to test, which the blockers then explain.
func (p *Pane) audit() *audited {
	work := p.Suggestions
	if p.Recording() || !p.HasReference() || len(p.Doc.Problems()) > 0 {
		work.Rest()
		return nil
	}
	work.Update()
	a := &audited{pending: work.Pending(), unfolded: p.unfolded}
	if work.Err != nil && !a.pending {
		a.fault = work.Err.Error()
	} else if work.Value != nil {
		a.report = work.Value.Audit
	}
	return a
}

// weak reports whether the audit has findings that are not waived.
func (a *audited) weak() bool { return a != nil && a.report != nil && len(a.report.Open()) > 0 }

func (a *audited) status() *kit.Status {
	switch {
	case a.fault != "":
		return kit.NewStatus(theme.IconFail, theme.Danger, "Could not audit")
	case a.pending || a.report == nil:
		return kit.NewStatus(theme.IconBusy, theme.Accent, "Auditing…")
	case a.weak():
		return kit.NewStatus(theme.IconWarning, theme.Warning, kit.Count(len(a.report.Open()), "finding"))
	case len(a.report.Findings) > 0:
		return kit.NewStatus(theme.IconShield, theme.Success, "No open findings")
	default:
		return kit.NewStatus(theme.IconShield, theme.Success, "No findings")
	}
}

func (p *Pane) drawAudit(a *audited) fyne.CanvasObject {
	rows := kit.Column(12, kit.Line(theme.Gap, kit.Strong("Audit"), kit.Spacer(), a.status()))
	if a.report == nil {
		text := "Trying the checks on the runs, and on wrong versions of the reference."
		if a.fault != "" {
			text = report.Sentence(a.fault)
		}
		rows.Add(kit.Muted(text).Lines(6))
		return kit.Card(rows)
	}
	rows.Add(kit.Line(14, kit.Grow(score(a)), p.fixAll(a)))
	for _, f := range a.report.Open() {
		rows.Add(kit.Rule())
		rows.Add(p.drawFinding(f))
	}
	for _, f := range a.report.Findings {
		if f.Waived != "" {
			rows.Add(kit.Rule())
			rows.Add(p.drawWaived(f))
		}
	}
	if len(a.report.Advice) > 0 {
		rows.Add(kit.Rule())
		rows.Add(report.Notes("Advice", a.report.Advice))
	}
	if len(a.report.Skipped)+len(a.report.Sampled) > 0 {
		rows.Add(p.drawLimits(a))
	}
	return kit.Card(rows)
}

func score(a *audited) fyne.CanvasObject {
	total, color := a.report.Total, theme.Success
	switch {
	case a.pending:
		color = theme.Muted
	case a.weak():
		color = theme.Warning
	}
	text := fmt.Sprintf("The checks got %d of %s right: the runs, and wrong versions of the reference.", total.Caught, kit.Count(total.Caught+total.Survived, "test"))
	if total.Untested > 0 {
		text += fmt.Sprintf(" %d more could not be tried.", total.Untested)
	}
	track, fill := kit.Panel(theme.MutedWash, nil), kit.Panel(color, nil)
	track.Radius, fill.Radius = 3, 3
	percent := int(a.report.Score*1000+0.5) / 10 // down, so that only a clean audit shows 100
	return kit.Line(14, kit.Title(fmt.Sprintf("%d%%", percent)).In(color),
		kit.Grow(kit.Column(5, container.New(meter(a.report.Score), track, fill), kit.Caption(text).Lines(3))))
}

// meter lays a track, and over it a bar that fills this share of it.
type meter float32

func (meter) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, 6) }

func (m meter) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	objects[1].Resize(fyne.NewSize(size.Width*float32(m), size.Height))
}

// drawLimits counts what was skipped or sampled, and lists it after a click.
func (p *Pane) drawLimits(a *audited) fyne.CanvasObject {
	chevron, lists := theme.IconChevronRight, kit.Column(theme.Gap)
	if a.unfolded {
		chevron = theme.IconChevronDown
	}
	heading := kit.Line(6, kit.NewGlyph(chevron, theme.Muted).At(14), kit.Caption("What the score leaves out"))
	for _, limit := range []struct {
		word  string
		notes []string
	}{{"skipped", a.report.Skipped}, {"sampled", a.report.Sampled}} {
		if len(limit.notes) > 0 {
			heading.Add(kit.NewChip(fmt.Sprintf("%d %s", len(limit.notes), limit.word), theme.Muted))
			lists.Add(report.Notes(kit.Capital(limit.word), limit.notes))
		}
	}
	all := kit.Column(6, kit.Rule(), kit.NewTile(kit.Pad(0, 4, heading), func() {
		p.unfolded = !p.unfolded
		p.Refresh()
	}))
	if a.unfolded {
		all.Add(kit.Pad(20, 0, lists))
	}
	return all
}
