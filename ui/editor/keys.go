package editor

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"deskstudio/evaldsl/assist"
	"deskstudio/ui/kit"
)

// TypedRune implements fyne.Focusable.
func (e *Editor) TypedRune(r rune) {
	run := "signs"
	if assist.IsWord(r) {
		run = "word"
	}
	if e.caret != e.anchor {
		e.run = ""
	}
	e.put(string(r), run)
	if assist.IsWord(r) || strings.ContainsRune(`.["`, r) || e.inText() {
		e.completer.open(false)
	} else {
		e.completer.close()
	}
}

func (e *Editor) inText() bool {
	for _, t := range e.tokens {
		if t.Kind == assist.Text && t.From < e.caret && (e.caret < t.To || e.caret == t.To && t.Open) {
			return true
		}
	}
	return false
}

// AcceptsTab implements fyne.Tabbable: Tab takes a completion, and otherwise leaves the editor.
func (e *Editor) AcceptsTab() bool { return e.completer.showing() }

// KeyDown implements desktop.Keyable.
func (e *Editor) KeyDown(key *fyne.KeyEvent) { e.shift = e.shift || isShift(key) }

// KeyUp implements desktop.Keyable.
func (e *Editor) KeyUp(key *fyne.KeyEvent) { e.shift = e.shift && !isShift(key) }

func isShift(key *fyne.KeyEvent) bool {
	return key.Name == desktop.KeyShiftLeft || key.Name == desktop.KeyShiftRight
}

var directions = map[fyne.KeyName]int{
	fyne.KeyLeft: -1, fyne.KeyUp: -1, fyne.KeyBackspace: -1, fyne.KeyRight: 1, fyne.KeyDown: 1, fyne.KeyDelete: 1,
}

// TypedKey implements fyne.Focusable.
func (e *Editor) TypedKey(key *fyne.KeyEvent) {
	if e.completer.key(key.Name) {
		return
	}
	direction := directions[key.Name]
	switch key.Name {
	case fyne.KeyLeft, fyne.KeyRight:
		to := e.beside(e.caret, direction)
		if from, end := e.selection(); from != end && !e.shift {
			to = max(from, end*direction)
		}
		e.move(to, e.shift)
	case fyne.KeyUp, fyne.KeyDown:
		e.moveRow(direction)
	case fyne.KeyHome:
		e.move(e.page.rows[e.page.rowOf(e.caret)].from, e.shift)
	case fyne.KeyEnd:
		e.move(e.page.end(e.page.rowOf(e.caret)), e.shift)
	case fyne.KeyBackspace, fyne.KeyDelete:
		e.erase(e.beside(e.caret, direction))
	case fyne.KeyReturn, fyne.KeyEnter:
		e.completer.close()
		e.put("\n"+e.indent(), "")
	case fyne.KeyEscape:
		kit.PassKey(e, key)
	default:
		if len(key.Name) > 1 && key.Name[0] == 'F' {
			kit.PassKey(e, key)
		}
	}
}

func (e *Editor) moveRow(direction int) {
	at := e.page.point(e.caret)
	if e.column != 0 {
		at.X = e.column
	}
	e.move(e.page.place(at.AddXY(0, rowHeight*(0.5+float32(direction)))), e.shift)
	e.column = at.X
}

// erase deletes the selection, or else from the caret to a place.
func (e *Editor) erase(until int) {
	from, to := e.selection()
	if from == to {
		from, to = min(from, until), max(to, until)
	}
	if e.edited(e.replace(from, to, "", "erase")); e.completer.showing() {
		e.completer.open(false)
	}
}

// TypedShortcut implements fyne.Shortcutable. Undo is the editor's own once something was typed in it.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	e.completer.close()
	switch s := shortcut.(type) {
	case *fyne.ShortcutSelectAll:
		e.anchor = 0
		e.move(len(e.text), true)
	case *fyne.ShortcutCopy:
		e.copyTo(s.Clipboard)
	case *fyne.ShortcutCut:
		e.copyTo(s.Clipboard)
		e.put("", "")
	case *fyne.ShortcutPaste:
		e.put(s.Clipboard.Content(), "")
	case *fyne.ShortcutUndo:
		e.history(shortcut, e.undo)
	case *fyne.ShortcutRedo:
		e.history(shortcut, e.redo)
	case *desktop.CustomShortcut:
		if !e.chord(s) {
			kit.PassShortcut(e, shortcut)
		}
	}
}

func (e *Editor) copyTo(clipboard fyne.Clipboard) {
	if text := e.selected(); text != "" {
		clipboard.SetContent(text)
	}
}

func (e *Editor) history(shortcut fyne.Shortcut, step func() bool) {
	if e.typed || !kit.PassShortcut(e, shortcut) {
		e.edited(step())
	}
}

func (e *Editor) chord(s *desktop.CustomShortcut) bool {
	byWord := fyne.KeyModifierControl
	if runtime.GOOS == "darwin" {
		byWord = fyne.KeyModifierAlt
	}
	held, shift := s.Modifier&^fyne.KeyModifierShift, s.Modifier&fyne.KeyModifierShift != 0
	switch key := s.KeyName; {
	case held == byWord && (key == fyne.KeyLeft || key == fyne.KeyRight):
		e.move(e.wordBeside(directions[key]), shift)
	case held == byWord && (key == fyne.KeyBackspace || key == fyne.KeyDelete):
		e.erase(e.wordBeside(directions[key]))
	case held == fyne.KeyModifierControl && key == fyne.KeySpace:
		e.completer.open(true)
	case held != fyne.KeyModifierShortcutDefault:
		return false
	case key == fyne.KeyHome:
		e.move(0, shift)
	case key == fyne.KeyEnd:
		e.move(len(e.text), shift)
	case key == fyne.KeyZ && shift:
		e.history(s, e.redo)
	default:
		return false
	}
	return true
}
