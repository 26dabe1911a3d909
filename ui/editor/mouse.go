package editor

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// clicks counts presses in quick succession on one place. Fyne's own double tap would hold every single one back.
type clicks struct {
	count, place int
	last         time.Time
}

// Cursor implements desktop.Cursorable.
func (*Editor) Cursor() desktop.Cursor { return desktop.TextCursor }

// MouseDown implements desktop.Mouseable. Two clicks select a word, and three a line.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	if e.Focus(); event.Button != desktop.MouseButtonPrimary {
		return
	}
	at := e.page.place(event.Position)
	if at != e.clicks.place || time.Since(e.clicks.last) > fyne.CurrentApp().Driver().DoubleTapDelay() {
		e.clicks.count = 0
	}
	e.clicks = clicks{e.clicks.count%3 + 1, at, time.Now()}
	switch e.clicks.count {
	case 2:
		e.anchor, at = e.wordAt(at)
	case 3:
		e.anchor, at = e.lineAt(at)
	}
	e.move(at, e.clicks.count > 1 || event.Modifier&fyne.KeyModifierShift != 0)
}

// MouseUp implements desktop.Mouseable.
func (*Editor) MouseUp(*desktop.MouseEvent) {}

// Dragged implements fyne.Draggable.
func (e *Editor) Dragged(event *fyne.DragEvent) {
	if at := e.page.place(event.Position); at != e.caret && (e.clicks.count < 2 || at != e.clicks.place) {
		e.move(at, true)
	}
}

// DragEnd implements fyne.Draggable.
func (*Editor) DragEnd() {}

// TappedSecondary implements fyne.SecondaryTappable.
func (e *Editor) TappedSecondary(event *fyne.PointEvent) {
	app := fyne.CurrentApp()
	item := func(label string, shortcut fyne.Shortcut) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() { e.TypedShortcut(shortcut) })
	}
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("",
		item("Cut", &fyne.ShortcutCut{Clipboard: app.Clipboard()}),
		item("Copy", &fyne.ShortcutCopy{Clipboard: app.Clipboard()}),
		item("Paste", &fyne.ShortcutPaste{Clipboard: app.Clipboard()}),
		item("Select all", &fyne.ShortcutSelectAll{}),
	), app.Driver().CanvasForObject(e), event.AbsolutePosition)
}
