package episode

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

// conversation is what the user and the person have said, latest last.
type conversation struct {
	list    *fyne.Container
	scroll  *container.Scroll
	content fyne.CanvasObject
}

func newConversation() *conversation {
	c := &conversation{list: kit.Column(theme.Gap)}
	c.scroll = container.NewVScroll(kit.Pad(12, 12, c.list))
	c.content = kit.Titled(kit.Header("Conversation"), c.scroll)
	return c
}

func (c *conversation) clear() { kit.SetObjects(c.list) }

func (c *conversation) add(who, text string, fill fyne.ThemeColorName) {
	c.list.Add(kit.Rounded(fill, kit.Pad(10, 8, kit.Column(2, kit.Caption(who), kit.Label(text).Wrap()))))
	c.scroll.Refresh()
	c.scroll.ScrollToBottom()
}

// verdict shows how an episode came out: what ended each phase, and each check.
func verdict(result runner.Result) fyne.CanvasObject {
	icon, color, word := report.Look(result.Verdict)
	rows := kit.Column(theme.Gap, kit.Line(theme.Gap, kit.NewGlyph(icon, color).At(24), kit.Title(kit.Capital(word)).In(color),
		kit.Muted(kit.Count(result.Steps, "turn"))))
	if result.Reason != "" {
		rows.Add(kit.Label(report.Sentence(result.Reason)).Lines(6))
	}
	for i, phase := range result.Phases {
		end := "did not end"
		if phase.EndedBy != "" {
			end = "ended on " + string(phase.EndedBy)
		}
		rows.Add(kit.Muted(fmt.Sprintf("Phase %d %s, after %s.", i+1, end, kit.Count(phase.Turns, "turn"))))
	}
	for _, check := range result.Checks {
		icon, color, word := report.Look(check.Verdict)
		rows.Add(kit.Rule())
		rows.Add(kit.Line(theme.Gap, kit.Grow(kit.Label(check.Name).Clip()), kit.NewStatus(icon, color, word)))
		if check.Verdict != model.VerdictPass {
			rows.Add(report.Parts(check))
		}
	}
	return container.NewVScroll(kit.Pad(24, 24, kit.Column(0, kit.Card(rows))))
}
