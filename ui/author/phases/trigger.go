package phases

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const (
	usualCount     = 5
	usualCondition = `exists("~/Documents/report.pdf")`
)

var triggers = []struct {
	kind model.TriggerKind
	name string
	icon theme.Icon
}{
	{model.AgentDone, "Says done", theme.IconFlag},
	{model.AgentAsks, "Asks", theme.IconAsk},
	{model.StepCount, "Has had turns", theme.IconBusy},
	{model.AgentIdle, "Only waits", theme.IconPause},
	{model.When, "Makes it true", theme.IconCode},
	{model.LLMJudge, "Looks done", theme.IconCamera},
}

func counts(kind model.TriggerKind) bool { return kind == model.StepCount || kind == model.AgentIdle }

// triggerPicker chooses what ends a phase, and says what that means.
type triggerPicker struct {
	tiles    map[model.TriggerKind]*kit.Tile
	count    *kit.Entry
	countBox fyne.CanvasObject
	expr     *kit.Entry
	kind     model.TriggerKind
	help     *kit.Text
	content  fyne.CanvasObject
	turns    int  // the last good count, kept while another trigger is tried
	invalid  bool // the entry holds no count
}

func newTriggerPicker(picked func(model.Trigger)) *triggerPicker {
	t := &triggerPicker{tiles: map[model.TriggerKind]*kit.Tile{}, count: kit.NewEntry(""), help: kit.Caption("").Lines(3), turns: usualCount}
	t.expr = kit.NewEntry("").Mono()
	t.expr.SetText(usualCondition)
	t.expr.OnEdited = func(text string) {
		if strings.TrimSpace(text) != "" {
			picked(model.Trigger{Kind: model.When, Expr: text})
		}
	}
	choices := container.NewGridWithColumns(3)
	for _, own := range triggers {
		t.tiles[own.kind] = kit.NewTile(kit.Pad(0, 3, kit.Caption(own.name).In(theme.Text).Aligned(fyne.TextAlignCenter)), func() {
			until := model.Trigger{Kind: own.kind}
			if t.invalid = false; counts(own.kind) {
				until.Count = t.turns
			} else if own.kind == model.When {
				until.Expr = cmp.Or(strings.TrimSpace(t.expr.Text), usualCondition)
			}
			picked(until)
		}).WithTip(string(own.kind))
		choices.Add(t.tiles[own.kind])
	}
	t.count.OnEdited = func(text string) {
		turns, err := strconv.Atoi(strings.TrimSpace(text))
		if t.invalid = err != nil || turns < 1; !t.invalid {
			t.turns = turns
		}
		picked(model.Trigger{Kind: t.kind, Count: t.turns})
	}
	t.count.OnFocus = func(focused bool) {
		if !focused && t.invalid && counts(t.kind) {
			t.invalid = false
			picked(model.Trigger{Kind: t.kind, Count: t.turns})
		}
	}
	t.countBox = kit.Sized(48, 0, t.count)
	group := kit.Rounded("", kit.Pad(2, 2, choices))
	group.Stroke, group.Radius = theme.Border, theme.Radius+2
	t.content = kit.Column(4, kit.Caption("Ends when the agent"), group, t.expr, kit.Sized(0, 40, kit.Line(theme.Gap, t.countBox, kit.Grow(t.help))))
	return t
}

func (t *triggerPicker) show(until model.Trigger, last bool) {
	for kind, tile := range t.tiles {
		tile.SetSelected(kind == until.Kind)
	}
	if t.kind = until.Kind; counts(until.Kind) {
		t.turns = until.Count
	} else if until.Kind == model.When {
		t.expr.Sync(until.Expr)
	}
	kit.SetVisible(t.countBox, counts(until.Kind))
	kit.SetVisible(t.expr, until.Kind == model.When)
	if t.invalid {
		t.help.Set("Write a whole number of turns, from 1.", theme.Danger)
		return
	}
	t.count.Sync(strconv.Itoa(t.turns))
	t.help.Set(explain(until, last), theme.Muted)
}

func explain(until model.Trigger, last bool) string {
	next := "The next message comes"
	if last {
		next = "The desktop is judged"
	}
	switch {
	case until.Kind == model.AgentIdle:
		return fmt.Sprintf("%s after %s in a row, or at a done.", next, kit.Count(until.Count, "wait"))
	case until.Kind == model.When:
		return next + " once this holds for the saved files, or at a done."
	case until.Kind == model.LLMJudge:
		return next + " once a model sees it done on the screen, or at a done."
	case until.Kind == model.StepCount && last:
		return fmt.Sprintf("The desktop is judged after %s, or at an earlier done.", kit.Count(until.Count, "turn"))
	case until.Kind == model.StepCount:
		return fmt.Sprintf("The user interrupts after %s, or at an earlier done.", kit.Count(until.Count, "turn"))
	case until.Kind == model.AgentAsks && last:
		return "The desktop is judged once the agent asks a question."
	case until.Kind == model.AgentAsks:
		return "The next message answers its question. Saying done without asking ends the episode."
	default:
		return next + " once the agent says that it is done, or gives up."
	}
}
