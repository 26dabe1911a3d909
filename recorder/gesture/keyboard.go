package gesture

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Tapped reports whether the machine counts each Down of the key as a whole press, however long it is held.
func Tapped(key vmctl.Keysym) bool {
	_, modifier := key.Modifier()
	return !modifier
}

func (m *Machine) keyboard(e vmctl.Event) {
	if name, ok := e.Key.Modifier(); ok {
		m.modifier(e, name)
		return
	}
	if !e.Down {
		if e.Key == m.key && !countable(e.Key) {
			m.end()
		}
		return
	}
	m.lone = 0
	if e.Key == vmctl.KeyCapsLock || e.Key == vmctl.KeyNumLock {
		return // their effect is already in the keysyms that follow
	}
	if r, ok := m.character(e.Key); ok {
		m.write(string(r), e.Time)
		return
	}
	m.stroke(e.Key, e.Time)
}

// modifier follows what is held. Alt or Super pressed on its own opens a menu, and so is a step.
func (m *Machine) modifier(e vmctl.Event, name string) {
	i := slices.Index(m.modifiers, e.Key)
	switch {
	case e.Down && i < 0:
		m.lone = 0
		if len(m.modifiers) == 0 && m.buttons == 0 && (name == "alt" || name == "super") {
			m.lone = e.Key
		}
		m.modifiers = append(m.modifiers, e.Key)
	case !e.Down && i >= 0:
		m.modifiers = slices.Delete(m.modifiers, i, i+1)
		if m.lone == e.Key {
			m.begin(model.Action{Type: model.Key, Keys: name})
			m.last, m.lone = e.Time, 0
		}
	}
}

// held names the modifiers that are down, in a fixed order.
func (m *Machine) held() string {
	var names []string
	for _, name := range [...]string{"ctrl", "alt", "shift", "super"} {
		if slices.ContainsFunc(m.modifiers, func(k vmctl.Keysym) bool { n, _ := k.Modifier(); return n == name }) {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}

// character is what a key types. Shift+Space and the keypad stay keys, because programs give them meanings of their own.
func (m *Machine) character(key vmctl.Keysym) (rune, bool) {
	r, ok := key.Rune()
	if !ok || vmctl.RuneKeysym(r) != key {
		return 0, false
	}
	held := m.held()
	return r, held == "" || held == "shift" && r != ' '
}

func (m *Machine) write(text string, now time.Time) {
	if text == "" {
		return
	}
	if m.open.Type != model.Type {
		m.begin(model.Action{Type: model.Type})
	}
	m.text, m.last, m.lone = append(m.text, []rune(text)...), now, 0
}

// stroke records a key that is not text. Backspace is one too: taking a character off the text instead
// would be wrong wherever a field completes what is typed.
func (m *Machine) stroke(key vmctl.Keysym, now time.Time) {
	named := key
	if r, ok := key.Rune(); ok && r >= 'A' && r <= 'Z' {
		named = vmctl.RuneKeysym(unicode.ToLower(r))
	}
	keys := strings.TrimPrefix(m.held()+"+"+vmctl.KeyName(named), "+")
	if m.open.Type == model.Key && m.open.Keys == keys && m.key == key {
		m.open.Repeat = max(m.open.Repeat, 1) + 1
	} else {
		m.begin(model.Action{Type: model.Key, Keys: keys})
	}
	m.key, m.last = key, now
}

// countable keys merge when pressed again. Others merge only while held: each Return may meet another dialog.
func countable(key vmctl.Keysym) bool {
	return key == vmctl.KeyBackspace || key == vmctl.KeyDelete || key >= vmctl.KeyLeft && key <= vmctl.KeyPageDown
}
