package review

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// brief is the pane on the left: what the user says, and how each check fares on the selected run.
type brief struct {
	desk    *desk
	page    *fyne.Container
	scroll  *container.Scroll
	lanes   []fyne.CanvasObject
	content fyne.CanvasObject
}

func newBrief(d *desk) *brief {
	b := &brief{desk: d, page: kit.Column(6)}
	b.scroll = container.NewVScroll(kit.Pad(theme.Gap, 12, b.page))
	b.content = kit.Titled(kit.Header("Instruction and checks"), b.scroll)
	return b
}

func (b *brief) draw() {
	d, task := b.desk, b.desk.dossier.Task
	b.page.Objects, b.lanes = nil, nil
	put := func(object fyne.CanvasObject) { b.page.Objects = append(b.page.Objects, object) }
	checks := func(title string, belongs func(phase int) bool) {
		for i, check := range task.Checks {
			if !belongs(check.Phase) {
				continue
			}
			if title != "" {
				put(kit.Pad(theme.Gap, 4, kit.Caption(title).Bold()))
			}
			title = ""
			put(b.card(i))
		}
	}
	for _, note := range d.dossier.Notes {
		put(kit.Pad(theme.Gap, 0, kit.Notice(theme.IconInfo, theme.Warning, kit.Label(note))))
	}
	if judged := d.exhibit().Judgement; judged.Verdict != model.VerdictPass && judged.Reason != "" && failedCheck(task, d.exhibit()) == none {
		icon, color, _ := report.Look(judged.Verdict)
		put(kit.Pad(theme.Gap, 0, kit.Notice(icon, color, kit.Label(judged.Reason))))
	}
	for i, phase := range d.source.Phases {
		heading := "The user says"
		if len(task.Phases) > 1 {
			heading = runview.PhaseName(i) + " · ends " + phase.Until.String()
		}
		say := kit.Column(2, kit.Caption(heading).In(theme.Accent).Clip(), kit.Label(strings.TrimSpace(phase.Say)).Wrap())
		put(kit.Pad(theme.Gap, 0, kit.Rounded(theme.AccentWash, kit.Pad(10, 7, say))))
		checks("Checked when this phase ends", func(phase int) bool { return phase == i+1 })
	}
	checks("Checked at the end", func(phase int) bool { return phase < 1 || phase > len(task.Phases) })
	if len(task.Let) > 0 {
		names := kit.Column(4, kit.Caption("Names in the checks").Bold())
		for _, name := range task.Let {
			names.Add(kit.Code(name.Name + " = " + name.Expr).In(theme.Muted).Lines(8))
		}
		put(kit.Pad(theme.Gap, 4, names))
	}
	b.scroll.Refresh()
	b.reveal()
}

// reveal scrolls to the selected check, if it is out of view.
func (b *brief) reveal() {
	for _, object := range b.page.Objects {
		if tile, ok := object.(*kit.Tile); ok && tile.Selected && b.scroll.Size().Height > 0 {
			top := tile.Position().Y
			bottom := top + tile.Size().Height + 24
			b.scroll.ScrollToOffset(fyne.NewPos(0, min(max(b.scroll.Offset.Y, bottom-b.scroll.Size().Height), top)))
		}
	}
}

func (b *brief) drawStep() {
	for _, lane := range b.lanes {
		lane.Refresh()
	}
}

func (b *brief) card(i int) fyne.CanvasObject {
	d := b.desk
	check, result := d.dossier.Task.Checks[i], d.exhibit().Result(i)
	head := kit.TopLine(theme.Gap, kit.Grow(kit.Label(check.Name).Lines(3)))
	if result.Verdict != "" {
		head.Add(kit.Pad(0, 2, kit.NewStatus(report.Look(result.Verdict))))
	}
	card := kit.Column(5, head)
	if len(d.trace) > 0 {
		lane := newLane(d.trace, i, len(d.source.Steps()), func() int { return d.step })
		b.lanes = append(b.lanes, lane)
		card.Add(kit.Line(theme.Gap, kit.Grow(lane), kit.Sized(124, 0, kit.Caption(since(d.trace, i)).Aligned(fyne.TextAlignTrailing))))
	}
	if i == d.check {
		if check.Expr != "" {
			card.Add(kit.Rounded(theme.Raised, kit.Pad(8, 6, kit.Code(strings.TrimSpace(check.Expr)).Wrap())))
		}
		if result.Verdict == model.VerdictFail || result.Verdict == model.VerdictError {
			card.Add(kit.Rounded(theme.Raised, kit.Pad(8, 6, report.Parts(result))))
		}
	}
	tile := kit.NewTile(kit.Pad(theme.Gap, 6, card), func() { d.choose(d.run, i) })
	tile.Selected = i == d.check
	return tile
}

// since says when a check was settled.
func since(trace workspace.Trace, check int) string {
	switch step, holds := trace.Since(check); {
	case holds && step == workspace.AtStart:
		return "true throughout"
	case holds:
		return fmt.Sprintf("true from step %d", step+1)
	case step == workspace.AtStart:
		return "never true"
	default:
		return fmt.Sprintf("broken at step %d", step+1)
	}
}
