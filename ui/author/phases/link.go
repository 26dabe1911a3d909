package phases

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const linkWidth float32 = 84

// link is the arrow from a card to the next, named by the trigger that follows it.
type link struct {
	icon        *kit.Glyph
	name, turns *kit.Text
	content     fyne.CanvasObject
}

func newLink() *link {
	l := &link{icon: kit.NewGlyph("", theme.Accent), name: kit.Caption("").In(theme.Text), turns: kit.Caption("")}
	badge := kit.Rounded(theme.AccentWash, kit.Pad(7, 7, l.icon))
	badge.Radius = 15
	wire := func() fyne.CanvasObject { return kit.Grow(kit.Sized(0, 1, kit.Panel(theme.Muted, nil))) }
	arrow := kit.Line(0, wire(), badge, wire(), kit.Pad(-5, 0, kit.NewGlyph(theme.IconChevronRight, theme.Muted).At(15)), kit.Sized(3, 0, container.NewStack()))
	l.content = kit.Sized(linkWidth, 0, kit.Pad(0, 68, kit.Column(2, arrow, container.NewCenter(l.name), container.NewCenter(l.turns))))
	return l
}

func (l *link) show(until model.Trigger) {
	for _, own := range triggers {
		if own.kind == until.Kind {
			l.icon.Set(own.icon, theme.Accent)
		}
	}
	l.name.SetText(string(until.Kind))
	turns := ""
	if counts(until.Kind) {
		turns = kit.Count(until.Count, "turn")
	}
	l.turns.SetText(turns)
}

// endOfPhases is what the last link points to.
func endOfPhases() fyne.CanvasObject {
	pill := kit.Rounded(theme.SuccessWash, kit.Sized(0, 30, kit.Pad(12, 0,
		kit.Line(6, kit.NewGlyph(theme.IconChecks, theme.Success), kit.Label("Judged").In(theme.Success)))))
	pill.Radius = 15
	return kit.Pad(0, 68, pill)
}
