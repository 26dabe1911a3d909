package runview

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// stepRow is a row of a StepList. A divider is as high as a step, which lets the list place any row without counting.
type stepRow struct {
	widget.BaseWidget
	number, title, detail *kit.Text
	icon, note, saved     *kit.Glyph
	phase, steps, say     *kit.Text
	step, divider         fyne.CanvasObject
}

func newStepRow() *stepRow {
	r := &stepRow{
		number: kit.Caption("").Aligned(fyne.TextAlignTrailing), title: kit.Label("").Clip(), detail: kit.Caption("").Clip(),
		icon: kit.NewGlyph("", theme.Muted), note: kit.NewGlyph(theme.IconNote, theme.Muted).At(14),
		saved: kit.NewGlyph(theme.IconSave, theme.Success).At(14),
		phase: kit.Caption("").Bold().In(theme.Accent), steps: kit.Caption(""), say: kit.Caption("").Clip(),
	}
	r.step = kit.Pad(8, 3, kit.Line(theme.Gap,
		kit.Sized(18, 0, r.number), r.icon, kit.Grow(kit.Column(0, r.title, r.detail)), r.note, r.saved))
	r.divider = kit.Pad(6, 1, kit.Rounded(theme.MutedWash, kit.Pad(8, 3, kit.Column(0, kit.Line(theme.Gap, r.phase, kit.Spacer(), r.steps), r.say))))
	r.ExtendBaseWidget(r)
	return r
}

func (r *stepRow) set(source Source, row listRow) {
	step, isStep := source.Step(row.step)
	if isStep {
		r.number.SetText(strconv.Itoa(row.step + 1))
		r.icon.Set(Icon(step), iconColor(step))
		r.title.SetText(Title(step))
		r.detail.SetText(summary(step))
		r.note.Hidden, r.saved.Hidden = step.Note == "", len(step.Saved) == 0
	} else {
		r.phase.SetText(PhaseName(row.phase))
		r.steps.SetText(source.StepRange(row.phase))
		r.say.SetText(cmp.Or(source.Say(row.phase), "No message yet"))
	}
	kit.SetVisible(r.step, isStep)
	kit.SetVisible(r.divider, !isStep)
	r.Refresh()
}

func (r *stepRow) MinSize() fyne.Size { return r.step.MinSize().Max(r.divider.MinSize()) }

func (r *stepRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.step, r.divider))
}
