package kit

import (
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

type binding struct {
	keys string
	on   fyne.CanvasObject
	do   func()
}

// Bind implements Shell. Modifiers are written in the order ctrl, alt, shift; ctrl is Command on a Mac.
func (h *Host) Bind(keys string, on fyne.CanvasObject, do func()) (unbind func()) {
	if shortcut := ShortcutOf(keys); shortcut != nil {
		keys = keysOf(shortcut)
		h.window.Canvas().AddShortcut(shortcut, func(fyne.Shortcut) { h.Press(keys) })
	}
	b := &binding{keys, on, do}
	h.bindings = append(h.bindings, b)
	return func() { h.bindings = slices.DeleteFunc(h.bindings, func(other *binding) bool { return other == b }) }
}

// Press does what keys are bound to, and reports whether they are. The latest binding that is showing wins.
func (h *Host) Press(keys string) bool {
	h.tips.hide()
	if top := h.window.Canvas().Overlays().Top(); top != nil {
		dialog, ok := top.(*Dialog)
		return ok && dialog.press(keys)
	}
	for _, b := range slices.Backward(h.bindings) {
		if b.keys == keys && (b.on == nil || showing(b.on)) {
			b.do()
			return true
		}
	}
	return false
}

func (h *Host) typedKey(key fyne.KeyName) {
	if key == fyne.KeyEnter {
		key = fyne.KeyReturn
	}
	if !h.Press(strings.ToLower(string(key))) && key == fyne.KeyEscape {
		h.window.Canvas().Unfocus()
		SetObjects(h.toasts)
	}
}

// PassKey hands the window a key that the focused widget has no use for.
func PassKey(from fyne.CanvasObject, e *fyne.KeyEvent) {
	if h := hostOf(from); h != nil {
		h.typedKey(e.Name)
	}
}

func press(from fyne.CanvasObject, keys string) bool {
	h := hostOf(from)
	return h != nil && h.Press(keys)
}

// showing reports whether object is in the visible tree. Fyne places any other at the origin, where no control is.
func showing(object fyne.CanvasObject) bool {
	at := fyne.CurrentApp().Driver().AbsolutePositionForObject(object)
	return at.X > 0 || at.Y > 0
}

type modifier struct {
	name string
	bit  fyne.KeyModifier
}

var modifiers = []modifier{{"ctrl", fyne.KeyModifierShortcutDefault}, {"alt", fyne.KeyModifierAlt}, {"shift", fyne.KeyModifierShift}}

// ShortcutOf is the shortcut that Fyne's driver sends for keys, or nil for a key without modifiers.
func ShortcutOf(keys string) fyne.Shortcut {
	switch keys {
	case "ctrl+z":
		return &fyne.ShortcutUndo{}
	case "ctrl+y":
		return &fyne.ShortcutRedo{}
	}
	parts := strings.Split(keys, "+")
	shortcut := &desktop.CustomShortcut{KeyName: fyne.KeyName(Capital(parts[len(parts)-1]))}
	if shortcut.KeyName == "Backspace" {
		shortcut.KeyName = fyne.KeyBackspace
	}
	for _, m := range modifiers {
		if slices.Contains(parts, m.name) {
			shortcut.Modifier |= m.bit
		}
	}
	if shortcut.Modifier == 0 {
		return nil
	}
	return shortcut
}

func keysOf(shortcut fyne.Shortcut) string {
	pressed, ok := shortcut.(fyne.KeyboardShortcut)
	if !ok {
		return ""
	}
	keys := ""
	for _, m := range modifiers {
		if pressed.Mod()&m.bit != 0 {
			keys += m.name + "+"
		}
	}
	return keys + strings.ToLower(string(pressed.Key()))
}

// KeysLabel is keys as people read them: "Ctrl+Enter" for "ctrl+return".
func KeysLabel(keys string) string {
	parts := strings.Split(strings.ReplaceAll(keys, "return", "enter"), "+")
	for i, part := range parts {
		if part == "ctrl" && runtime.GOOS == "darwin" {
			part = "cmd"
		}
		parts[i] = Capital(part)
	}
	return strings.Join(parts, "+")
}

// Capital is an ASCII word with its first letter in upper case.
func Capital(word string) string {
	first := min(1, len(word))
	return strings.ToUpper(word[:first]) + word[first:]
}
