package phases

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const usualCount = 5

var triggers = []struct {
	kind model.TriggerKind
	name string
	icon theme.Icon
}{
	{model.AgentDone, "Says done", theme.IconFlag},
	{model.AgentAsks, "Asks", theme.IconAsk},
	{model.StepCount, "Has had turns", theme.IconBusy},
}

// triggerPicker chooses what ends a phase, and says what that means.
type triggerPicker struct {
	tiles    map[model.TriggerKind]*kit.Tile
	count    *kit.Entry
	countBox fyne.CanvasObject
	help     *kit.Text
	content  fyne.CanvasObject
	turns    int  // the last good count, kept while another trigger is tried
	invalid  bool // the entry holds no count
}

func newTriggerPicker(picked func(model.Trigger)) *triggerPicker {
	t := &triggerPicker{tiles: map[model.TriggerKind]*kit.Tile{}, count: kit.NewEntry(""), help: kit.Caption("").Lines(3), turns: usualCount}
	choices := kit.Line(2)
	for _, own := range triggers {
		t.tiles[own.kind] = kit.NewTile(kit.Pad(6, 4, kit.Label(own.name).Aligned(fyne.TextAlignCenter)), func() {
			until := model.Trigger{Kind: own.kind}
			if t.invalid = false; own.kind == model.StepCount {
				until.Count = t.turns
			}
			picked(until)
		}).WithTip(string(own.kind))
		choices.Add(kit.Grow(t.tiles[own.kind]))
	}
	t.count.OnEdited = func(text string) {
		turns, err := strconv.Atoi(strings.TrimSpace(text))
		if t.invalid = err != nil || turns < 1; !t.invalid {
			t.turns = turns
		}
		picked(model.Trigger{Kind: model.StepCount, Count: t.turns})
	}
	t.count.OnFocus = func(focused bool) {
		if !focused && t.invalid {
			t.invalid = false
			picked(model.Trigger{Kind: model.StepCount, Count: t.turns})
		}
	}
	t.countBox = kit.Sized(48, 0, t.count)
	group := kit.Rounded("", kit.Pad(2, 2, choices))
	group.Stroke, group.Radius = theme.Border, theme.Radius+2
	t.content = kit.Column(4, kit.Caption("Ends when the agent"), group, kit.Sized(0, 40, kit.Line(theme.Gap, t.countBox, kit.Grow(t.help))))
	return t
}

func (t *triggerPicker) show(until model.Trigger, last bool) {
	for kind, tile := range t.tiles {
		tile.SetSelected(kind == until.Kind)
	}
	if until.Kind == model.StepCount {
		t.turns = until.Count
	}
	kit.SetVisible(t.countBox, until.Kind == model.StepCount)
	if t.invalid {
		t.help.Set("Write a whole number of turns, from 1.", theme.Danger)
		return
	}
	t.count.Sync(strconv.Itoa(t.turns))
	t.help.Set(explain(until, last), theme.Muted)
}

func explain(until model.Trigger, last bool) string {
	switch {
	case until.Kind == model.StepCount && last:
		return fmt.Sprintf("The desktop is judged after %s, or at an earlier done.", kit.Count(until.Count, "turn"))
	case until.Kind == model.StepCount:
		return fmt.Sprintf("The user interrupts after %s, or at an earlier done.", kit.Count(until.Count, "turn"))
	case until.Kind == model.AgentAsks && last:
		return "The desktop is judged once the agent asks a question."
	case until.Kind == model.AgentAsks:
		return "The next message answers its question. Saying done without asking ends the episode."
	case last:
		return "The desktop is judged once the agent says that it is done, or gives up."
	default:
		return "The next message comes once the agent says that it is done, or gives up."
	}
}
