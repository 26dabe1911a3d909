package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// place is a view's entry in the rail.
type place struct {
	name string
	icon theme.Icon
	view view
}

// rail is the strip on the left, with the current view beside it.
type rail struct {
	shell   kit.Shell
	marks   map[view]func(current bool)
	current view
	stage   *fyne.Container
	content fyne.CanvasObject
}

func newRail(shell kit.Shell, places []place) *rail {
	r := &rail{shell: shell, marks: map[view]func(bool){}, stage: container.NewStack()}
	logo := canvas.NewImageFromResource(theme.AppIcon())
	logo.SetMinSize(fyne.NewSquareSize(28))
	strip := kit.Column(4, kit.Sized(54, 48, container.NewCenter(logo)))
	for i, p := range places {
		glyph, label := kit.NewGlyph(p.icon, theme.Muted).At(20), kit.Caption(p.name).Aligned(fyne.TextAlignCenter)
		tile := kit.NewTile(kit.Pad(0, 7, kit.Column(3, glyph, label)), func() { r.show(p.view) })
		strip.Add(tile.WithKeys(shell, fmt.Sprintf("alt+%d", i+1)))
		r.marks[p.view] = func(current bool) {
			color := theme.Muted
			if current {
				color = theme.Accent
			}
			glyph.Set(p.icon, color)
			label.Set(p.name, color)
			tile.SetSelected(current)
		}
	}
	strip.Add(kit.Spacer())
	strip.Add(kit.Pad(0, 5, container.NewCenter(themeButton(shell))))
	r.content = kit.Beside(kit.Panel(theme.Chrome, kit.Pad(6, 0, strip)), kit.Rule(), kit.Grow(r.stage))
	return r
}

func (r *rail) show(v view) {
	if v == r.current {
		return
	}
	r.shell.Window().Canvas().Unfocus()
	if r.current != nil {
		r.current.Hide()
		r.marks[r.current](false)
	}
	r.current = v
	r.marks[v](true)
	kit.SetObjects(r.stage, v.Content())
	v.Show()
}

// themeButton goes round the three modes.
func themeButton(shell kit.Shell) *kit.Button {
	button := kit.IconButton("", "", nil).WithKeys(shell, "ctrl+shift+l")
	next := theme.System
	describe := func() {
		switch theme.Saved(fyne.CurrentApp()) {
		case theme.Light:
			button.Icon, button.Tip, next = theme.IconSun, "Theme: light", theme.Dark
		case theme.Dark:
			button.Icon, button.Tip, next = theme.IconMoon, "Theme: dark", theme.System
		default:
			button.Icon, button.Tip, next = theme.IconSystem, "Theme: as the system", theme.Light
		}
		button.Refresh()
	}
	button.OnTapped = func() {
		theme.Apply(fyne.CurrentApp(), next)
		describe()
	}
	describe()
	return button
}
