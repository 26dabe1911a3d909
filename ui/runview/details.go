package runview

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const mostSavedShown = 6

// Details lists what is known about a step: its action, window, control and the files that it saved.
type Details struct {
	widget.BaseWidget
	box   *fyne.Container
	shown []fact
}

type fact struct {
	name, value string
	code        bool
}

// NewDetails returns the details of no step.
func NewDetails() *Details {
	d := &Details{box: kit.Column(theme.Gap)}
	d.ExtendBaseWidget(d)
	return d
}

// Set shows a step.
func (d *Details) Set(source Source, step int) {
	facts := factsOf(source, step)
	if slices.Equal(facts, d.shown) {
		return
	}
	d.shown = facts
	rows := make([]fyne.CanvasObject, len(facts))
	for i, f := range facts {
		value := kit.Label(f.value)
		if f.code {
			value = kit.Code(f.value)
		}
		rows[i] = kit.TopLine(theme.Gap, kit.Sized(54, 0, kit.Muted(f.name).Lines(2)), kit.Grow(value.Lines(6)))
	}
	kit.SetObjects(d.box, rows...)
}

func factsOf(source Source, i int) []fact {
	step, ok := source.Step(i)
	if !ok {
		return nil
	}
	facts := []fact{
		{name: "Action", value: Title(step)},
		{name: "Window", value: step.Window.Title},
		{name: "Control", value: controlName(step.Control)},
		{name: "When", value: fmt.Sprintf("%s, in phase %d", clock(step.At), source.PhaseOf(i)+1)},
	}
	name := "Saved"
	for _, path := range step.Saved[:min(len(step.Saved), mostSavedShown)] {
		facts, name = append(facts, fact{name, model.ShortPath(path), true}), ""
	}
	if more := len(step.Saved) - mostSavedShown; more > 0 {
		facts = append(facts, fact{value: fmt.Sprintf("and %d more", more)})
	}
	return slices.DeleteFunc(facts, func(f fact) bool { return f.value == "" })
}

// CreateRenderer implements fyne.Widget.
func (d *Details) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(d.box) }
