package liveview

import (
	"runtime"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"deskstudio/vmctl"
)

var modifiers = [...]struct {
	bit                 fyne.KeyModifier
	leftName, rightName fyne.KeyName
	left, right         vmctl.Keysym
}{
	{fyne.KeyModifierControl, desktop.KeyControlLeft, desktop.KeyControlRight, vmctl.KeyCtrl, vmctl.KeyCtrlR},
	{fyne.KeyModifierAlt, desktop.KeyAltLeft, desktop.KeyAltRight, vmctl.KeyAlt, vmctl.KeyAltR},
	{fyne.KeyModifierShift, desktop.KeyShiftLeft, desktop.KeyShiftRight, vmctl.KeyShift, vmctl.KeyShiftR},
	{fyne.KeyModifierSuper, desktop.KeySuperLeft, desktop.KeySuperRight, vmctl.KeySuper, vmctl.KeySuperR},
}

// modifierOf gives zeros for a key that is no modifier.
func modifierOf(name fyne.KeyName) (vmctl.Keysym, fyne.KeyModifier) {
	for _, m := range modifiers {
		switch name {
		case m.leftName:
			return m.left, m.bit
		case m.rightName:
			return m.right, m.bit
		}
	}
	return 0, 0
}

// namedKey gives the key if it is one that types no character, or else zero.
// Caps Lock stays on the host, which applies it to the characters.
func namedKey(e fyne.KeyEvent) vmctl.Keysym {
	switch {
	case e.Name == fyne.KeyEnter: // the keypad's; a recording reads better with one Enter
		return vmctl.KeyEnter
	case len(e.Name) < 2 || e.Name == fyne.KeySpace || e.Name == desktop.KeyCapsLock:
		return 0
	}
	keys, err := vmctl.ParseKeys(string(e.Name)) // Fyne's names are X11's
	if err != nil {
		return 0
	}
	return keys[0]
}

// characterKey gives the key for a chord such as ctrl+s: the one in the host's layout if Fyne can name it,
// or else, as on a Russian keyboard, the one at that place on a US keyboard.
func characterKey(e fyne.KeyEvent) vmctl.Keysym {
	const usKeys = "\x00\x001234567890-=\x00\x00qwertyuiop[]\x00\x00asdfghjkl;'`\x00\\zxcvbnm,./" // by PC scan code
	switch code := pcScanCode(e.Physical); {
	case e.Name == fyne.KeySpace:
		return ' '
	case len(e.Name) == 1:
		return vmctl.RuneKeysym(unicode.ToLower(rune(e.Name[0])))
	case e.Name == fyne.KeyUnknown && code > 0 && code < len(usKeys):
		return vmctl.Keysym(usKeys[code])
	default:
		return 0
	}
}

// keypadMotion gives what a keypad key does with Num Lock off, or zero. Fyne names these as digits either way.
func keypadMotion(key fyne.HardwareKey) vmctl.Keysym {
	const first = 71 // the keypad's 7
	keys := [...]vmctl.Keysym{
		vmctl.KeyHome, vmctl.KeyUp, vmctl.KeyPageUp, 0,
		vmctl.KeyLeft, 0, vmctl.KeyRight, 0,
		vmctl.KeyEnd, vmctl.KeyDown, vmctl.KeyPageDown, vmctl.KeyInsert, vmctl.KeyDelete,
	}
	if i := pcScanCode(key) - first; i >= 0 && i < len(keys) {
		return keys[i]
	}
	return 0
}

// pcScanCode gives the key's place in the PC's numbering, which X11 shifts by 8 and macOS does not use.
func pcScanCode(key fyne.HardwareKey) int {
	switch runtime.GOOS {
	case "windows":
		return key.ScanCode
	case "darwin":
		return 0
	default:
		return key.ScanCode - 8
	}
}
