package author

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// editDetails asks for the task's id, level, apps, operations and tags. It writes only those that were changed here,
// so that an edit made outside meanwhile stays.
func (f *frame) editDetails() {
	if f.Doc.Broken() {
		return
	}
	was := f.Doc.Task()
	id, operations, tags := kit.NewEntry(""), kit.NewEntry("formula, freeze-panes"), kit.NewEntry("Separated by commas")
	id.SetText(was.ID)
	id.CursorColumn = len([]rune(was.ID))
	operations.SetText(strings.Join(was.Operations, ", "))
	tags.SetText(strings.Join(was.Tags, ", "))
	level := newChoices(false, []string{was.Level},
		option{"L1", "L1 · one operation"}, option{"L2", "L2 · 2-4 dependent ones"}, option{"L3", "L3 · a long delivery"})
	apps := newChoices(true, was.Apps, appOptions(was.Apps)...)

	form := kit.Column(14, kit.Field("Id", id), kit.Field("Level", level.content), kit.Field("Apps", apps.content),
		kit.Field("Operations", operations), kit.Field("Tags", tags))
	dialog := kit.NewDialog(f.shell, "Task details", form, "Save", func() error {
		newID := strings.TrimSpace(id.Text)
		if err := model.CheckName(newID); err != nil {
			return err
		}
		return f.Doc.Edit("Edit the details", func(t *model.Task) {
			if newID != was.ID {
				t.ID = newID
			}
			if chosen := strings.Join(level.chosen, ""); chosen != was.Level {
				t.Level = chosen
			}
			if !slices.Equal(apps.chosen, was.Apps) {
				t.Apps = apps.chosen
			}
			if operations.Text != strings.Join(was.Operations, ", ") {
				t.Operations = commaList(operations.Text)
			}
			if tags.Text != strings.Join(was.Tags, ", ") {
				t.Tags = commaList(tags.Text)
			}
		})
	})
	dialog.Width = 540
	dialog.Open(id)
}

// appOptions is every known app, and any other name that the task uses.
func appOptions(used []string) (options []option) {
	for _, app := range templates.Apps() {
		options = append(options, option{app.ID, app.Name})
	}
	for _, name := range used {
		if !slices.ContainsFunc(options, func(o option) bool { return o.value == name }) {
			options = append(options, option{name, name})
		}
	}
	return options
}

func commaList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

type option struct{ value, label string }

// choices is a row of buttons that are ticked and unticked.
type choices struct {
	chosen  []string
	content *fyne.Container
}

func newChoices(many bool, chosen []string, options ...option) *choices {
	c := &choices{chosen: slices.Clone(chosen), content: kit.Flow(6)}
	var marks []func()
	for _, o := range options {
		glyph := kit.NewGlyph("", theme.Muted).At(14)
		face := kit.Rounded("", kit.Pad(9, 5, kit.Line(6, glyph, kit.Label(o.label).UpTo(200))))
		face.Stroke = theme.Border
		tile := kit.NewTile(face, func() {
			switch i := slices.Index(c.chosen, o.value); {
			case i >= 0:
				c.chosen = slices.Delete(c.chosen, i, i+1)
			case many:
				c.chosen = append(c.chosen, o.value)
			default:
				c.chosen = []string{o.value}
			}
			for _, mark := range marks {
				mark()
			}
		})
		mark := func() {
			if tile.SetSelected(slices.Contains(c.chosen, o.value)); tile.Selected {
				glyph.Set(theme.IconPass, theme.Accent)
			} else {
				glyph.Set(theme.IconCircle, theme.Muted)
			}
		}
		mark()
		marks = append(marks, mark)
		c.content.Add(tile)
	}
	return c
}
