package kit

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// Entry is Fyne's entry, except that the window's shortcuts work in it and that it can follow a document.
type Entry struct {
	widget.Entry
	OnEdited func(text string)           // the user changed the text; Sync and SetText do not call it
	OnFocus  func(focused bool)          // called after the change
	OnKey    func(key fyne.KeyName) bool // sees a key first, and reports whether it used it

	focused, setting bool
	typed            bool    // since the entry got the focus
	held             *string // what Sync could not show yet
}

// NewEntry returns an entry of one line.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	e.OnChanged = e.changed
	e.ExtendBaseWidget(e)
	return e
}

// NewTextArea returns an entry that wraps, and shows rows lines. Tab leaves it.
func NewTextArea(placeholder string, rows int) *Entry {
	e := NewEntry(placeholder)
	e.MultiLine, e.Wrapping = true, fyne.TextWrapWord
	e.SetMinRowsVisible(rows)
	return e
}

// Mono makes a new entry monospace.
func (e *Entry) Mono() *Entry { e.TextStyle.Monospace = true; return e }

// SetText replaces the text.
func (e *Entry) SetText(text string) {
	e.setting, e.held = true, nil
	e.Entry.SetText(text)
	e.setting = false
}

// Sync shows the document's value. While the user is typing here it waits until the focus leaves, and is dropped
// if they type on.
func (e *Entry) Sync(text string) {
	switch {
	case text == e.Text:
		e.held = nil
	case e.focused && e.typed:
		e.held = &text
	default:
		e.SetText(text)
	}
}

// Focus gives the entry the keyboard, if it is on a canvas.
func (e *Entry) Focus() {
	if c := canvasOf(e); c != nil {
		c.Focus(e)
	}
}

func (e *Entry) changed(text string) {
	if e.setting {
		return
	}
	e.typed, e.held = true, nil
	if e.OnEdited != nil {
		e.OnEdited(text)
	}
}

// CreateRenderer implements fyne.Widget. It fills the entry's outline, which Fyne would otherwise blend with black.
func (e *Entry) CreateRenderer() fyne.WidgetRenderer {
	renderer := e.Entry.CreateRenderer()
	fill := func() {
		for _, object := range renderer.Objects() {
			if rect, ok := object.(*canvas.Rectangle); ok && rect.StrokeWidth > 0 {
				rect.FillColor = theme.Color(theme.Input)
			}
		}
	}
	fill()
	return &composed{renderer, fill}
}

// AcceptsTab implements fyne.Tabbable.
func (*Entry) AcceptsTab() bool { return false }

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() {
	e.focused, e.typed = true, false
	e.Entry.FocusGained()
	if e.OnFocus != nil {
		e.OnFocus(true)
	}
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.focused = false
	e.Entry.FocusLost()
	if e.held != nil {
		e.SetText(*e.held)
	}
	if e.OnFocus != nil {
		e.OnFocus(false)
	}
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	switch {
	case e.OnKey != nil && e.OnKey(key.Name):
	case key.Name == fyne.KeyEscape, len(key.Name) > 1 && strings.HasPrefix(string(key.Name), "F"):
		PassKey(e, key)
	case !e.MultiLine && e.OnSubmitted == nil && (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter):
		PassKey(e, key)
	default:
		e.Entry.TypedKey(key)
	}
}

// TypedShortcut implements fyne.Shortcutable. Undo is the entry's own once something was typed in it.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	keys := keysOf(shortcut)
	_, custom := shortcut.(*desktop.CustomShortcut)
	history := keys == "ctrl+z" || keys == "ctrl+y" || keys == "ctrl+shift+z"
	switch {
	case keys == "ctrl+shift+z" && e.typed:
		e.Redo()
	case history && !e.typed && press(e, keys):
	case custom && press(e, keys):
	default:
		e.Entry.TypedShortcut(shortcut)
	}
}
