package checks

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// scoring edits when a check is judged, and its share of partial credit.
type scoring struct {
	phase   *kit.Button
	phases  int
	weight  *kit.Entry
	content fyne.CanvasObject
}

func newScoring(c *card) *scoring {
	s := &scoring{weight: kit.NewEntry("1")}
	s.phase = kit.NewButton("", theme.IconPhases, func() {
		var items []*fyne.MenuItem
		for phase := range max(s.phases, 1) { // the last phase ends with the episode
			items = append(items, fyne.NewMenuItem(phaseName(phase), func() { c.write("Time", func(it *item) { it.Phase = phase }) }))
		}
		s.phase.ShowMenu(append(items[1:], items[0])...)
	}).As(kit.Quiet).WithTip("When this check is judged")
	s.weight.OnFocus = c.focus
	s.weight.OnEdited = func(text string) {
		weight, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if strings.TrimSpace(text) != "" && (err != nil || !(weight > 0)) {
			c.refused = model.Problems{{Message: "a weight is a number above 0"}}
			c.section.pane.Refresh()
			return
		}
		c.write("Weigh", func(it *item) { it.Weight = weight })
	}
	s.content = kit.Line(6, s.phase, kit.Caption("Weight"), kit.Sized(48, 0, s.weight))
	return s
}

func phaseName(phase int) string {
	if phase == 0 {
		return "At the end"
	}
	return fmt.Sprint("After phase ", phase)
}

func (s *scoring) follow(it item, phases int) {
	s.phases = phases
	s.phase.Set(phaseName(it.Phase), s.phase.Icon, kit.Quiet)
	kit.SetVisible(s.phase, phases > 1 || it.Phase != 0)
	weight := ""
	if it.Weight != 0 {
		weight = strconv.FormatFloat(it.Weight, 'f', -1, 64)
	}
	s.weight.Sync(weight)
}
