package library

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/templates"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// Create asks for an id and a template, makes the task and opens it.
func (v *View) Create() {
	all, chosen := templates.Tasks(), 0
	tiles, marks := make([]*kit.Tile, len(all)), make([]*kit.Glyph, len(all))
	choose := func(n int) {
		chosen = min(max(n, 0), len(all)-1)
		for i, tile := range tiles {
			if tile.SetSelected(i == chosen); i == chosen {
				marks[i].Set(theme.IconRecord, theme.Accent)
			} else {
				marks[i].Set(theme.IconCircle, theme.Muted)
			}
		}
	}
	id, choices := kit.NewEntry("calc-order-totals"), kit.Column(2)
	for i, t := range all {
		marks[i] = kit.NewGlyph(theme.IconCircle, theme.Muted)
		text := kit.Column(1, kit.Label(t.Title).Clip(), kit.Caption(t.Description).Lines(2))
		tiles[i] = kit.NewTile(kit.Pad(10, 7, kit.Line(10, marks[i], kit.Grow(text))), func() { choose(i); id.Focus() })
		choices.Add(tiles[i])
	}
	choose(0)

	form := kit.Column(14, kit.Field("Id", id), kit.Field("Template", choices))
	dialog := kit.NewDialog(v.shell, "New task", form, "Create", nil)
	dialog.Confirm.OnTapped = func() { v.createFrom(dialog, strings.TrimSpace(id.Text), all[chosen].Name) }
	dialog.OnKey = func(keys string) bool {
		by, ok := map[string]int{"up": -1, "down": 1}[keys]
		choose(chosen + by)
		return ok
	}
	id.OnKey = func(key fyne.KeyName) bool { return dialog.OnKey(strings.ToLower(string(key))) }
	id.OnEdited = func(string) { dialog.ShowError(nil) }
	dialog.Open(id)
}

// createFrom leaves the dialog open, with what was typed, until the task exists.
func (v *View) createFrom(dialog *kit.Dialog, id, template string) {
	if id == "" {
		dialog.ShowError(errors.New("give the task an id, such as calc-order-totals"))
		return
	}
	var dir string
	var err error
	dialog.Confirm.Disable()
	v.shell.Go(func(context.Context) error {
		dir, err = v.workspace.Create(id, template)
		return nil
	}, func() {
		dialog.Confirm.Enable()
		if dialog.ShowError(err); err == nil {
			dialog.Close()
			v.reveal(dir)
			v.editor.Open(dir)
		}
	})
}
