package liveview

import (
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"deskstudio/vmctl"
)

// keyboard turns Fyne's reports into the guest's keys. For one press Fyne calls KeyDown, then TypedKey or
// TypedShortcut, then TypedRune if there is a character; for a repeat, the same without KeyDown.
//
// Characters are taken from TypedRune, where the host has applied its layout, dead keys and Caps Lock.
// Only modifiers are held down in the guest. Any other key is tapped once for each press or repeat: were it
// held, the guest would repeat it by its own clock, and a recording would count differently.
type keyboard struct {
	held   fyne.KeyModifier // down in the guest
	last   fyne.KeyEvent    // the latest press, which is the key that repeats
	fresh  bool             // its KeyDown has not yet been followed by TypedKey or TypedShortcut
	silent bool             // it has sent nothing so far
	lone   vmctl.Keysym     // a modifier that is down, with nothing pressed since
}

const commandModifiers = fyne.KeyModifierControl | fyne.KeyModifierAlt | fyne.KeyModifierSuper

// AcceptsTab implements fyne.Tabbable.
func (v *View) AcceptsTab() bool { return v.interactive() }

// KeyDown implements desktop.Keyable.
func (v *View) KeyDown(e *fyne.KeyEvent) {
	if v.typingBlind() {
		v.unfocus()
		return
	}
	k := &v.keyboard
	k.fresh, k.lone = true, 0
	if key, modifier := modifierOf(e.Name); key != 0 {
		k.lone = key
		// The right Alt may be AltGr, which is the host's business. The next key's modifiers will tell.
		if key != vmctl.KeyAltR {
			v.holdModifiers(k.held | modifier)
		}
		return
	}
	k.last, k.silent = *e, true
	v.holdModifiers(hostModifiers(k.held))
	v.press()
}

// KeyUp implements desktop.Keyable.
func (v *View) KeyUp(e *fyne.KeyEvent) {
	k := &v.keyboard
	k.fresh = false
	if key, modifier := modifierOf(e.Name); key != 0 {
		v.holdModifiers(k.held &^ modifier)
		if key == vmctl.KeyCtrlR && k.lone == key {
			v.unfocus()
		}
		return
	}
	if e.Physical != k.last.Physical { // names change with the layout, and many keys have none
		return
	}
	if key := keypadMotion(e.Physical); key != 0 && k.silent {
		v.tap(key) // no digit came, so Num Lock is off
	}
	k.last, k.silent = fyne.KeyEvent{}, false
}

// TypedKey implements fyne.Focusable.
func (v *View) TypedKey(e *fyne.KeyEvent) {
	if key, _ := modifierOf(e.Name); key == 0 && !v.keyboard.fresh {
		v.keyboard.last = *e
		v.press()
	}
	v.keyboard.fresh = false
}

// TypedShortcut implements fyne.Shortcutable, which keeps the window's own shortcuts from firing.
func (v *View) TypedShortcut(fyne.Shortcut) {
	if !v.keyboard.fresh {
		v.press()
	}
	v.keyboard.fresh = false
}

// TypedRune implements fyne.Focusable.
func (v *View) TypedRune(r rune) {
	k := &v.keyboard
	if k.held&commandModifiers != 0 {
		return // sent as a chord
	}
	k.silent = false
	held := k.held
	switch key := vmctl.RuneKeysym(r); {
	case r > unicode.MaxASCII:
		v.holdModifiers(0)
		v.emit(vmctl.Event{Kind: vmctl.TextEvent, Text: string(r)})
	case r == ' ':
		v.tap(key)
	case key.NeedsShift(): // on the guest's keyboard, which need not be like the host's
		v.holdModifiers(fyne.KeyModifierShift)
		v.tap(key)
	default:
		v.holdModifiers(0)
		v.tap(key)
	}
	v.holdModifiers(held)
}

// press sends the latest key, unless it is one whose character will come through TypedRune.
func (v *View) press() {
	k := &v.keyboard
	key := namedKey(k.last)
	if key == 0 && k.held&commandModifiers != 0 {
		key = characterKey(k.last)
		if k.held&fyne.KeyModifierShift != 0 {
			key = key.Shifted()
		}
	}
	if key == 0 {
		return
	}
	if pastes(key, k.held) {
		v.offerClipboard()
	}
	k.silent = false
	v.tap(key)
}

func pastes(key vmctl.Keysym, held fyne.KeyModifier) bool {
	return key.Shifted() == 'V' && held&fyne.KeyModifierControl != 0 ||
		key == vmctl.KeyInsert && held == fyne.KeyModifierShift
}

func (v *View) tap(key vmctl.Keysym) {
	v.emit(vmctl.Event{Kind: vmctl.KeyEvent, Key: key, Down: true})
	v.emit(vmctl.Event{Kind: vmctl.KeyEvent, Key: key})
}

// holdModifiers presses and releases until just these are down in the guest.
func (v *View) holdModifiers(want fyne.KeyModifier) {
	for _, m := range modifiers {
		if (want^v.keyboard.held)&m.bit != 0 {
			v.keyboard.held ^= m.bit
			v.emit(vmctl.Event{Kind: vmctl.KeyEvent, Key: m.left, Down: want&m.bit != 0})
		}
	}
}

// hostModifiers corrects what events have told us. During a key's event the driver knows better: it sees
// remapped keys, presses from before the view had the keyboard, and releases that the window manager took.
func hostModifiers(told fyne.KeyModifier) fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return told
}
