package kittest

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/require"

	"deskstudio/ui/kit"
)

// All lists the visible objects of type T, those of the top dialog or menu first.
func All[T any](w *Window) []T {
	found := within[T](w.Host)
	if top := w.Window().Canvas().Overlays().Top(); top != nil {
		return append(within[T](top), found...)
	}
	return found
}

func within[T any](object fyne.CanvasObject) (found []T) {
	if object == nil || !object.Visible() {
		return nil
	}
	if match, ok := object.(T); ok {
		found = append(found, match)
	}
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		found = append(found, within[T](child)...)
	}
	return found
}

func texts(objects []fyne.CanvasObject) (lines []string) {
	for _, object := range objects {
		switch o := object.(type) {
		case *kit.Text:
			lines = append(lines, o.Text)
		case *widget.RichText:
			lines = append(lines, o.String())
		}
	}
	return lines
}

// Text is all the text that is showing, a line for each piece.
func (w *Window) Text() string { return strings.Join(texts(All[fyne.CanvasObject](w)), "\n") }

// Buttons are the visible buttons with this label or tooltip.
func (w *Window) Buttons(name string) []*kit.Button {
	return slices.DeleteFunc(All[*kit.Button](w), func(b *kit.Button) bool { return b.Text != name && b.Tip != name })
}

// Tap taps the first button with this label or tooltip, or else the first tile that shows this text.
func (w *Window) Tap(name string) {
	w.t.Helper()
	w.Pump()
	if buttons := w.Buttons(name); len(buttons) > 0 {
		require.False(w.t, buttons[0].Disabled(), "%q is disabled", name)
		test.Tap(buttons[0])
		return
	}
	for _, tile := range All[*kit.Tile](w) {
		if tile.Tip == name || slices.Contains(texts(within[fyne.CanvasObject](tile)), name) {
			test.Tap(tile)
			return
		}
	}
	require.FailNow(w.t, "nothing to tap is called "+name, "the window shows:\n%s", w.Text())
}

// Type types text into the widget that has the keyboard.
func (w *Window) Type(text string) {
	w.t.Helper()
	focused := w.Window().Canvas().Focused()
	require.NotNil(w.t, focused, "nothing has the keyboard")
	for _, r := range text {
		focused.TypedRune(r)
	}
}

// Keys presses keys, such as "ctrl+n" or "escape", and sends them where Fyne's desktop driver would.
func (w *Window) Keys(keys string) {
	w.Pump()
	c := w.Window().Canvas()
	if shortcut := kit.ShortcutOf(keys); shortcut != nil {
		taker, ok := c.Focused().(fyne.Shortcutable)
		if !ok {
			w.Press(keys)
			return
		}
		taker.TypedShortcut(shortcut)
		return
	}
	key := &fyne.KeyEvent{Name: kit.ShortcutOf("ctrl+alt+" + keys).(fyne.KeyboardShortcut).Key()}
	if focused := c.Focused(); focused != nil {
		focused.TypedKey(key)
	} else {
		c.OnTypedKey()(key)
	}
}
