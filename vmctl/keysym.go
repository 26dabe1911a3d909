package vmctl

import (
	"strings"
	"unicode"
)

// The keys that have no character, with X11's numbers.
const (
	KeyBackspace Keysym = 0xff08
	KeyTab       Keysym = 0xff09
	KeyEnter     Keysym = 0xff0d
	KeyPause     Keysym = 0xff13
	KeyScroll    Keysym = 0xff14
	KeyEscape    Keysym = 0xff1b
	KeyHome      Keysym = 0xff50
	KeyLeft      Keysym = 0xff51
	KeyUp        Keysym = 0xff52
	KeyRight     Keysym = 0xff53
	KeyDown      Keysym = 0xff54
	KeyPageUp    Keysym = 0xff55
	KeyPageDown  Keysym = 0xff56
	KeyEnd       Keysym = 0xff57
	KeyPrint     Keysym = 0xff61
	KeyInsert    Keysym = 0xff63
	KeyMenu      Keysym = 0xff67
	KeyNumLock   Keysym = 0xff7f
	KeyPadEnter  Keysym = 0xff8d
	KeyF1        Keysym = 0xffbe // F2 to F35 follow it
	KeyShift     Keysym = 0xffe1
	KeyShiftR    Keysym = 0xffe2
	KeyCtrl      Keysym = 0xffe3
	KeyCtrlR     Keysym = 0xffe4
	KeyCapsLock  Keysym = 0xffe5
	KeyAlt       Keysym = 0xffe9
	KeyAltR      Keysym = 0xffea
	KeySuper     Keysym = 0xffeb
	KeySuperR    Keysym = 0xffec
	KeyAltGr     Keysym = 0xfe03
	KeyDelete    Keysym = 0xffff
)

const (
	unicodeKeys Keysym = 0x01000000 // plus a code point beyond Latin-1
	keypadKeys  Keysym = 0xff80     // plus the character, for * + , - . / and the digits
)

// The guest's keyboard is a US one: Shift turns each of plainKeys into the shiftedKeys below it.
const (
	plainKeys   = "abcdefghijklmnopqrstuvwxyz`1234567890-=[]\\;',./"
	shiftedKeys = "ABCDEFGHIJKLMNOPQRSTUVWXYZ~!@#$%^&*()_+{}|:\"<>?"
)

// RuneKeysym gives the key that types r.
func RuneKeysym(r rune) Keysym {
	switch {
	case r == '\n' || r == '\r':
		return KeyEnter
	case r == '\t':
		return KeyTab
	case r == '\b':
		return KeyBackspace
	case r == 0x1b:
		return KeyEscape
	case r == 0x7f:
		return KeyDelete
	case r <= unicode.MaxLatin1:
		return Keysym(r)
	default:
		return unicodeKeys + Keysym(r)
	}
}

// Rune gives the character that the key types. Enter, Tab and the like type none.
func (k Keysym) Rune() (rune, bool) {
	switch {
	case k >= ' ' && k <= '~', k >= 0xa0 && k <= unicode.MaxLatin1:
		return rune(k), true
	case k >= keypadKeys+'*' && k <= keypadKeys+'9':
		return rune(k - keypadKeys), true
	case k > unicodeKeys+unicode.MaxLatin1 && k <= unicodeKeys+unicode.MaxRune:
		return rune(k - unicodeKeys), true
	default:
		return 0, false
	}
}

// Modifier names the modifier that the key holds, the same for its left and right key.
func (k Keysym) Modifier() (name string, ok bool) {
	switch k {
	case KeyShift, KeyShiftR:
		return "shift", true
	case KeyCtrl, KeyCtrlR:
		return "ctrl", true
	case KeyAlt, KeyAltR:
		return "alt", true
	case KeySuper, KeySuperR:
		return "super", true
	case KeyAltGr:
		return "altgr", true
	default:
		return "", false
	}
}

// Shifted gives what the key is with Shift held. A VNC server lifts Shift for a key that is sent unshifted.
func (k Keysym) Shifted() Keysym {
	if i := strings.IndexRune(plainKeys, rune(k)); i >= 0 {
		return Keysym(shiftedKeys[i])
	}
	return k
}

// NeedsShift reports whether the guest's keyboard has the key only with Shift.
func (k Keysym) NeedsShift() bool {
	return strings.ContainsRune(shiftedKeys, rune(k))
}
