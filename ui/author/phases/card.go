package phases

import (
	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
)

const cardWidth float32 = 300

// card is the phase at one index: the user's message, and the trigger that ends it.
type card struct {
	pane  *pane
	index int

	name, steps            *kit.Text
	earlier, later, remove *kit.Button
	say                    *kit.Entry
	trigger                *triggerPicker
	surface                *kit.Surface
	content                fyne.CanvasObject
	link                   *link
}

func newCard(p *pane, i int) *card {
	c := &card{pane: p, index: i, name: kit.Strong(runview.PhaseName(i)), steps: kit.Caption("").Clip(), link: newLink()}
	c.earlier = kit.IconButton(theme.IconLeft, "Say this earlier", func() { p.move(i, i-1) })
	c.later = kit.IconButton(theme.IconRight, "Say this later", func() { p.move(i, i+1) })
	c.remove = kit.IconButton(theme.IconDelete, "Remove the phase", func() { p.remove(i) })
	c.say = kit.NewTextArea("What the user says", 4)
	c.say.OnEdited = func(text string) { p.edit("Message", i, func(phase *model.Phase) { phase.Say = text }) }
	c.say.OnFocus = func(focused bool) {
		if focused {
			p.enter(i)
		}
	}
	c.trigger = newTriggerPicker(func(until model.Trigger) {
		p.edit("Trigger", i, func(phase *model.Phase) { phase.Until = until })
		p.enter(i)
	})
	c.surface = kit.Panel(theme.Raised, kit.Pad(12, 6, kit.Column(6,
		kit.Line(theme.Gap, c.name, kit.Grow(c.steps), kit.Line(0, c.earlier, c.later, c.remove)), c.say, c.trigger.content)))
	c.surface.Radius = theme.Radius + 2
	c.content = kit.Sized(cardWidth, 0, c.surface)
	return c
}

func (c *card) show(phase model.Phase) {
	source := c.pane.source
	last := c.index == len(source.Phases)-1
	c.steps.SetText(source.StepRange(c.index))
	c.earlier.SetEnabled(c.index > 0)
	c.later.SetEnabled(!last)
	c.remove.SetEnabled(len(source.Phases) > 1)
	c.say.Sync(phase.Say)
	c.trigger.show(phase.Until, last)
	c.link.show(phase.Until)

	stroke, ink := theme.Border, theme.Text
	if c.index == c.pane.current {
		stroke, ink = theme.Accent, theme.Accent
	}
	if stroke != c.surface.Stroke {
		c.surface.Stroke, c.name.Color = stroke, ink
		c.surface.Refresh()
	}
}
