package runview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// Viewer shows the screen before or after a step, under a bar that chooses between them.
type Viewer struct {
	widget.BaseWidget
	shot    *Shot
	tabs    [2]*kit.Tile
	title   *kit.Text
	content fyne.CanvasObject

	source Source
	step   int
	side   Side
}

// NewViewer returns a viewer with more tools at the right of its bar.
func NewViewer(tools ...fyne.CanvasObject) *Viewer {
	v := &Viewer{shot: NewShot(), title: kit.Muted("").Clip(), step: None}
	for side, name := range []string{Before: "Before", After: "After"} {
		v.tabs[side] = kit.NewTile(kit.Pad(10, 5, kit.Label(name)), func() { v.SetSide(Side(side)) })
	}
	zoom := kit.IconButton(theme.IconSearch, "Zoom to where it happened, or click the picture", func() { v.shot.SetZoomed(!v.shot.Zoomed()) })
	bar := kit.Bar(append([]fyne.CanvasObject{kit.Line(2, v.tabs[Before], v.tabs[After]), kit.Grow(v.title), zoom}, tools...)...)
	v.content = kit.Titled(bar, kit.Panel(theme.Sunken, kit.Pad(12, 12, v.shot)))
	v.ExtendBaseWidget(v)
	v.SetSide(Before)
	return v
}

// Set shows a step.
func (v *Viewer) Set(source Source, step int) {
	v.source, v.step = source, step
	title := ""
	if shown, ok := source.Step(step); ok {
		title = Title(shown)
	}
	v.title.SetText(title)
	v.shot.Set(source, step, v.side)
}

// SetSide chooses the screen before the step, or after it.
func (v *Viewer) SetSide(side Side) {
	v.side = side
	for own, tab := range v.tabs {
		tab.SetSelected(Side(own) == side)
	}
	v.shot.Set(v.source, v.step, side)
}

// CreateRenderer implements fyne.Widget.
func (v *Viewer) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(v.content) }
