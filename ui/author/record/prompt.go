package record

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"

	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// prompt shows, while the author records, what the user has just said.
type prompt struct {
	phase, say *kit.Text
	until      *kit.Chip
	content    fyne.CanvasObject
}

func newPrompt() *prompt {
	p := &prompt{phase: kit.Strong("").In(theme.Accent), say: kit.Label("").Lines(3), until: kit.NewChip("", theme.Accent)}
	p.until.Word.UpTo(240)
	line := kit.Line(10, kit.NewGlyph(theme.IconMessage, theme.Accent), p.phase, kit.Grow(p.say), p.until)
	p.content = kit.Column(0, kit.Panel(theme.AccentWash, kit.Sized(0, kit.HeaderHeight, kit.Pad(12, 6, line))), kit.Rule())
	return p
}

func (p *prompt) show(source runview.Source, status workspace.DeskStatus) {
	known := status.Run != "" && status.Phase < len(source.Phases)
	if known {
		p.phase.SetText(fmt.Sprintf("%s of %d", runview.PhaseName(status.Phase), len(source.Phases)))
		p.say.SetText(cmp.Or(source.Say(status.Phase), "No message yet. You can write it afterwards, under Phases."))
		p.until.Set("ends "+source.Phases[status.Phase].Until.String(), theme.Accent)
	}
	kit.SetVisible(p.content, known)
}
