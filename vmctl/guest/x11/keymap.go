package x11

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/jezek/xgb/xproto"
)

const (
	keyTab      xproto.Keysym = 0xff09
	keyReturn   xproto.Keysym = 0xff0d
	keyShift    xproto.Keysym = 0xffe1
	keyCapsLock xproto.Keysym = 0xffe5
	unicodeBase xproto.Keysym = 0x01000000
)

// keysymsOf spells a text. Any convention's end of line is one Return.
func keysymsOf(text string) ([]xproto.Keysym, error) {
	var keysyms []xproto.Keysym
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n' || r == '\r':
			keysyms = append(keysyms, keyReturn)
		case r == '\t':
			keysyms = append(keysyms, keyTab)
		case unicode.IsControl(r):
			return nil, fmt.Errorf("cannot type the control character %U; press it as a key", r)
		case r <= unicode.MaxLatin1:
			keysyms = append(keysyms, xproto.Keysym(r))
		default:
			keysyms = append(keysyms, unicodeBase|xproto.Keysym(r))
		}
	}
	return keysyms, nil
}

type stroke struct {
	code    xproto.Keycode
	shifted bool
}

// keymap is how to type each keysym, and the keys that may be given new ones.
type keymap struct {
	strokes map[xproto.Keysym]stroke
	spare   []xproto.Keycode
	rows    map[xproto.Keycode][]xproto.Keysym
}

// plainColumns is how much of a row a key with two levels takes. One with more does not survive being written
// back, so the spare keys are the longest run of empty ones that has no such key in between.
const plainColumns = 4

// keysLeftFree is for the VNC server, which also gives keysyms to empty keys, from the highest down.
const keysLeftFree = 2

// readKeymap leaves out of strokes the keys that are spare, whatever they were last lent for.
func (d *Display) readKeymap() (keymap, error) {
	setup := xproto.Setup(d.conn)
	reply, err := xproto.GetKeyboardMapping(d.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if reply == nil || reply.KeysymsPerKeycode < 2 {
		return keymap{}, orClosed(err)
	}
	m := keymap{strokes: map[xproto.Keysym]stroke{}, rows: map[xproto.Keycode][]xproto.Keysym{}}
	code := setup.MinKeycode - 1
	var run []xproto.Keycode
	for levels := range slices.Chunk(reply.Keysyms, int(reply.KeysymsPerKeycode)) {
		code++
		m.rows[code] = levels[:2]
		if slices.Max(levels) == 0 || d.keyboard.lent[code] {
			if code > setup.MinKeycode { // toolkits take the lowest code for "no key"
				run = append(run, code)
			}
			if len(run) > len(m.spare) {
				m.spare = run
			}
			continue
		}
		if slices.ContainsFunc(levels[min(len(levels), plainColumns):], func(k xproto.Keysym) bool { return k != 0 }) {
			run = nil
		}
		for level, keysym := range levels[:2] {
			if _, known := m.strokes[keysym]; !known {
				m.strokes[keysym] = stroke{code, level == 1}
			}
		}
	}
	m.spare = m.spare[:max(min(len(m.spare), 1), len(m.spare)-keysLeftFree)]
	return m, nil
}
