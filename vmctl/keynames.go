package vmctl

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// keyNames has our name for each key, then those of xdotool, pyautogui and the DOM.
var keyNames = [...]struct {
	key   Keysym
	names string
}{
	{KeyCtrl, "ctrl control ctrl_l control_l ctrlleft controlleft"},
	{KeyCtrlR, "ctrl_r control_r ctrlright controlright"},
	{KeyShift, "shift shift_l shiftleft"},
	{KeyShiftR, "shift_r shiftright"},
	{KeyAlt, "alt alt_l altleft option optionleft"},
	{KeyAltR, "alt_r altright optionright"},
	{KeySuper, "super super_l win windows winleft meta meta_l metaleft cmd command os"},
	{KeySuperR, "super_r winright meta_r metaright"},
	{KeyAltGr, "altgr altgraph iso_level3_shift"},
	{KeyEnter, "enter return"},
	{KeyTab, "tab"},
	{KeyEscape, "esc escape"},
	{KeyBackspace, "backspace"},
	{KeyDelete, "delete del"},
	{KeyInsert, "insert ins"},
	{KeyHome, "home"},
	{KeyEnd, "end"},
	{KeyPageUp, "pageup pgup prior"},
	{KeyPageDown, "pagedown pgdn next"},
	{KeyLeft, "left arrowleft leftarrow"},
	{KeyRight, "right arrowright rightarrow"},
	{KeyUp, "up arrowup uparrow"},
	{KeyDown, "down arrowdown downarrow"},
	{KeyMenu, "menu apps contextmenu"},
	{KeyPrint, "print printscreen prtsc prtscr prntscrn"},
	{KeyPause, "pause break"},
	{KeyCapsLock, "capslock"},
	{KeyNumLock, "numlock"},
	{KeyScroll, "scrolllock"},
	{KeyPadEnter, "kp_enter numpadenter"},
	{keypadKeys + '*', "kp_multiply multiply numpadmultiply"},
	{keypadKeys + '+', "kp_add add numpadadd"},
	{keypadKeys + ',', "kp_separator separator numpadcomma"},
	{keypadKeys + '-', "kp_subtract subtract numpadsubtract"},
	{keypadKeys + '.', "kp_decimal decimal numpaddecimal"},
	{keypadKeys + '/', "kp_divide divide numpaddivide"},
	{0x1008ff11, "volumedown audiovolumedown xf86audiolowervolume"},
	{0x1008ff12, "volumemute audiovolumemute xf86audiomute"},
	{0x1008ff13, "volumeup audiovolumeup xf86audioraisevolume"},
	{0x1008ff14, "playpause mediaplaypause xf86audioplay"},
	{0x1008ff26, "browserback xf86back"},
	{0x1008ff27, "browserforward xf86forward"},
	{' ', "space spacebar"},
	{'+', "plus"},
	{'!', "! exclam"},
	{'"', `" quotedbl`},
	{'#', "# numbersign"},
	{'$', "$ dollar"},
	{'%', "% percent"},
	{'&', "& ampersand"},
	{'\'', "' apostrophe quote"},
	{'(', "( parenleft"},
	{')', ") parenright"},
	{'*', "* asterisk"},
	{',', ", comma"},
	{'-', "- minus dash hyphen"},
	{'.', ". period dot"},
	{'/', "/ slash"},
	{':', ": colon"},
	{';', "; semicolon"},
	{'<', "< less"},
	{'=', "= equal equals"},
	{'>', "> greater"},
	{'?', "? question"},
	{'@', "@ at"},
	{'[', "[ bracketleft"},
	{'\\', `\ backslash`},
	{']', "] bracketright"},
	{'^', "^ asciicircum"},
	{'_', "_ underscore"},
	{'`', "` grave backquote"},
	{'{', "{ braceleft"},
	{'|', "| bar"},
	{'}', "} braceright"},
	{'~', "~ asciitilde"},
}

type keyIndex struct {
	byName map[string]Keysym // by folded name
	names  map[Keysym]string
}

var knownKeys = sync.OnceValue(func() keyIndex {
	index := keyIndex{map[string]Keysym{}, map[Keysym]string{}}
	add := func(key Keysym, names ...string) {
		index.names[key] = names[0]
		for _, name := range names {
			if len(name) > 1 {
				index.byName[foldKeyName(name)] = key
			}
		}
	}
	for _, row := range keyNames {
		add(row.key, strings.Fields(row.names)...)
	}
	for i := range Keysym(24) {
		add(KeyF1+i, fmt.Sprintf("f%d", i+1))
	}
	for c := '0'; c <= '9'; c++ {
		add(Keysym(c), string(c), "digit"+string(c))
		add(keypadKeys+Keysym(c), "kp_"+string(c), "num"+string(c), "numpad"+string(c))
	}
	for c := 'a'; c <= 'z'; c++ {
		add(Keysym(c), string(c), "key"+string(c))
	}
	return index
})

// foldKeyName makes Page_Up, "page up" and PageUp one name.
func foldKeyName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// KeyName gives a name that ParseKeys reads as this key.
func KeyName(key Keysym) string {
	if name, ok := knownKeys().names[key]; ok {
		return name
	}
	if r, ok := key.Rune(); ok && unicode.IsPrint(r) {
		return string(r)
	}
	return fmt.Sprintf("%#x", uint32(key))
}

// ParseKeys reads key names joined by +, such as "ctrl+shift+s", in the order that they are pressed.
// Case matters only for a letter by itself: "Ctrl+S" is ctrl+s, and "S" types a capital.
func ParseKeys(keys string) ([]Keysym, error) {
	if keys == "" {
		return nil, errors.New(`no key is named; write keys such as "ctrl+s"`)
	}
	if r, size := utf8.DecodeRuneInString(keys); size == len(keys) && unicode.IsSpace(r) {
		return []Keysym{RuneKeysym(r)}, nil
	}
	var chord []Keysym
	names := splitKeys(keys)
	for _, name := range names {
		if len(names) > 1 {
			name = strings.ToLower(name)
		}
		key, ok := parseKey(name)
		switch {
		case name == "":
			return nil, fmt.Errorf("a key's name is missing in %q", keys)
		case !ok:
			return nil, fmt.Errorf("unknown key %q; keys are characters, or names such as ctrl, super, enter, pagedown and f5", name)
		}
		chord = append(chord, key)
	}
	return chord, nil
}

// splitKeys takes a + that stands where a name should for the plus key, as in "ctrl++".
func splitKeys(keys string) []string {
	var names []string
	for {
		keys = strings.TrimSpace(keys)
		start := min(1, len(keys))
		end := strings.IndexByte(keys[start:], '+')
		if end < 0 {
			return append(names, keys)
		}
		names = append(names, strings.TrimSpace(keys[:start+end]))
		keys = keys[start+end+1:]
	}
}

func parseKey(name string) (Keysym, bool) {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) {
		return RuneKeysym(r), r != utf8.RuneError && unicode.IsPrint(r)
	}
	name = foldKeyName(name)
	if digits, ok := strings.CutPrefix(name, "0x"); ok {
		number, err := strconv.ParseUint(digits, 16, 29)
		return Keysym(number), err == nil && number != 0
	}
	key, ok := knownKeys().byName[name]
	return key, ok
}
