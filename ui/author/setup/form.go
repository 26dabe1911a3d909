package setup

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/ui/editor"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// form is the dialog in which a step is added or edited: the kinds on the left, the chosen kind's fields on the right.
type form struct {
	list   *stepList
	draft  *draft
	kinds  map[model.SetupKind]*kit.Tile
	fields *fyne.Container
	dialog *kit.Dialog
}

// openForm lets the author fill in a step, which keep then puts in the task.
func (l *stepList) openForm(title, action string, step model.SetupStep, keep func(model.SetupStep) error) {
	f := &form{list: l, draft: draftOf(step), kinds: map[model.SetupKind]*kit.Tile{}, fields: kit.Column(12)}
	menu := kit.Column(1)
	for _, k := range model.SetupKinds {
		face := kit.Line(theme.Gap, kit.NewGlyph(kindOf(k).icon, theme.Muted), kit.Label(kindOf(k).name))
		f.kinds[k] = kit.NewTile(kit.Pad(10, 5, face), func() { f.choose(k) })
		menu.Add(f.kinds[k])
	}
	f.dialog = kit.NewDialog(l.pane.scope.Shell, title, kit.TopLine(20, menu, kit.Grow(f.fields)), action, func() error {
		step, err := f.draft.step()
		if err == nil {
			err = l.problemsOf(step)
		}
		if err != nil {
			return err
		}
		return keep(step)
	})
	f.dialog.Width = 700
	f.dialog.Open(nil)
	f.choose(step.Kind)
}

func (f *form) choose(chosen model.SetupKind) {
	f.draft.Kind = chosen
	for k, tile := range f.kinds {
		tile.SetSelected(k == chosen)
	}
	k := kindOf(chosen)
	limit := field{label: "Time limit", example: "such as 90s", value: func(d *draft) *string { return &d.timeout }, optional: true}
	objects := []fyne.CanvasObject{kit.Column(2, kit.Strong(k.name), kit.Muted(k.help).Wrap())}
	var entries []fyne.Focusable
	for _, own := range append(k.fields, limit) {
		entry, object := f.entryFor(own)
		entries, objects = append(entries, entry), append(objects, object)
	}
	kit.SetObjects(f.fields, objects...)
	f.dialog.ShowError(nil)
	f.list.pane.scope.Shell.Window().Canvas().Focus(entries[0])
}

func (f *form) entryFor(own field) (fyne.Focusable, fyne.CanvasObject) {
	if own.value(f.draft) == &f.draft.Expr {
		code := editor.New(own.example)
		code.Sync(f.draft.Expr)
		code.Assistant, code.OnEdited = f.list.pane.scope.Doc.Assistant, func(text string) { f.draft.Expr = text }
		return code, kit.Field(own.label, code)
	}
	entry := kit.NewEntry(own.example)
	if own.rows > 0 {
		entry = kit.NewTextArea(own.example, own.rows).Mono()
	}
	entry.SetText(*own.value(f.draft))
	entry.OnEdited = func(text string) { *own.value(f.draft) = text }
	line := kit.Line(4, kit.Grow(entry))
	if own.choices != nil {
		line.Add(f.chooser(own, entry))
	}
	if own.optional {
		own.label += " (optional)"
	}
	return entry, kit.Field(own.label, line)
}

// chooser is a button that offers values for an entry.
func (f *form) chooser(own field, entry *kit.Entry) *kit.Button {
	s := f.list.pane.scope
	button := kit.NewButton("", theme.IconChevronDown, nil).WithTip("Choose: " + own.label)
	button.Disable()
	var items []*fyne.MenuItem
	s.Shell.Go(func(context.Context) error {
		for _, choice := range own.choices(s.Doc.Pack()) {
			items = append(items, fyne.NewMenuItem(choice, func() {
				*own.value(f.draft) = choice
				entry.SetText(choice)
			}))
		}
		return nil
	}, func() { button.SetEnabled(len(items) > 0) })
	button.OnTapped = func() { button.ShowMenu(items...) }
	return button
}

// problemsOf is what the task's own checks would say of the step, were it in the list.
func (l *stepList) problemsOf(step model.SetupStep) error {
	task := l.pane.scope.Doc.Task()
	*l.of(task) = []model.SetupStep{step}
	_, problems := evaldsl.Compile(task)
	var faults []error
	for _, problem := range append(task.Validate(), problems...) {
		if strings.HasPrefix(problem.Field, l.key+"[0]") {
			faults = append(faults, errors.New(strings.TrimSpace(fmt.Sprintf("%s\n%s", problem.Message, problem.Fix))))
		}
	}
	return errors.Join(faults...)
}
