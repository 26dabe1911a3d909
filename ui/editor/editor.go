// Package editor is the widget in which expressions of the check language are typed.
// It imports the kit, the theme, model and evaldsl/assist, and no view.
package editor

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/evaldsl/assist"
	"deskstudio/model"
	"deskstudio/ui/kit"
)

// Editor edits one expression. It wraps its lines, and grows with them.
type Editor struct {
	widget.BaseWidget
	OnEdited func(text string)  // the user changed the text; Sync does not call it
	OnFocus  func(focused bool) // called after the change
	OnCaret  func(top float32)  // the caret has moved to a row that begins this far down
	OnHelp   func(assist.Help)  // about the name at the caret
	// Assistant, if set, gives completion and help. It is called in the background.
	Assistant func() *assist.Assistant

	buffer
	placeholder string
	page        page
	tokens      []assist.Token
	marks       model.Problems
	completer   *completer
	helping     kit.Latest[assist.Help]

	focused, shift bool
	typed          bool    // since the editor got the focus
	held           *string // what Sync could not show yet
	column         float32 // that Up and Down keep to; zero when there is none
	clicks         clicks
}

// New returns an empty editor.
func New(placeholder string) *Editor {
	e := &Editor{
		placeholder: placeholder, page: layOut(nil, 0),
		OnEdited: func(string) {}, OnFocus: func(bool) {}, OnCaret: func(float32) {},
	}
	e.completer = newCompleter(e)
	e.ExtendBaseWidget(e)
	return e
}

// Text is the expression.
func (e *Editor) Text() string { return string(e.text) }

// Sync shows the document's expression. While the user is typing here it waits until the focus leaves, and is
// dropped if they type on. The line break that ends a block in YAML is no part of it.
func (e *Editor) Sync(text string) {
	shown := strings.TrimSuffix(text, "\n")
	switch e.held = nil; {
	case text == e.Text() || shown == e.Text():
	case e.focused && e.typed:
		e.held = &text
	default:
		runes := []rune(shown)
		e.buffer = buffer{state: state{runes, len(runes), len(runes)}}
		e.completer.close()
		e.reflow()
	}
}

// SetProblems underlines the places that problems name. One about another text than the editor's is left out.
func (e *Editor) SetProblems(problems model.Problems) {
	text := e.Text()
	marks := slices.DeleteFunc(slices.Clone(problems), func(p model.Problem) bool {
		return p.Source != text && p.Source != text+"\n" || text == ""
	})
	if !slices.Equal(marks, e.marks) {
		e.marks = marks
		e.Refresh()
	}
}

// Insert puts text in place of the selection, and gives the editor the keyboard.
func (e *Editor) Insert(text string) {
	e.Focus()
	e.put(text, "")
}

// InsertSnippet is Insert, and then selects the first quoted text, which is what is most likely to be replaced.
func (e *Editor) InsertSnippet(text string) {
	start, _ := e.selection()
	e.Insert(text)
	if i := slices.IndexFunc(e.tokens, func(t assist.Token) bool {
		return t.From >= start && t.To <= e.caret && t.Kind == assist.Text && !t.Open
	}); i >= 0 {
		e.anchor = e.tokens[i].From + 1
		e.move(e.tokens[i].To-1, true)
	}
}

// CloseCompletion takes the list away, for an owner that has moved the editor from under it.
func (e *Editor) CloseCompletion() { e.completer.close() }

// Focus gives the editor the keyboard, if it is on a canvas.
func (e *Editor) Focus() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(e); c != nil {
		c.Focus(e)
	}
}

// FocusGained implements fyne.Focusable.
func (e *Editor) FocusGained() {
	e.focused, e.typed, e.shift = true, false, false
	e.Refresh()
	e.OnFocus(true)
	e.askHelp()
}

// FocusLost implements fyne.Focusable.
func (e *Editor) FocusLost() {
	e.focused = false
	e.completer.close()
	if e.helping.Cancel(); e.held != nil {
		e.Sync(*e.held)
	}
	e.Refresh()
	e.OnFocus(false)
}

func (e *Editor) put(text, run string) {
	from, to := e.selection()
	e.edited(e.replace(from, to, text, run))
}

func (e *Editor) edited(changed bool) {
	if !changed {
		return
	}
	e.typed, e.held, e.marks = true, nil, nil
	e.reflow()
	e.OnEdited(e.Text())
	e.moved()
}

func (e *Editor) reflow() {
	e.tokens, e.page = assist.Lex(e.text), layOut(e.text, e.Size().Width-2*padX)
	e.Refresh()
}

func (e *Editor) move(to int, extend bool) {
	e.moveTo(to, extend)
	e.completer.close()
	e.Refresh()
	e.moved()
}

func (e *Editor) moved() {
	e.column = 0
	e.OnCaret(e.page.point(e.caret).Y)
	e.askHelp()
}

func (e *Editor) askHelp() {
	if e.Assistant == nil || e.OnHelp == nil {
		return
	}
	now, assistant := e.state, e.Assistant
	e.helping.Delay = 3 * pause
	e.helping.Load(func(ctx context.Context) (assist.Help, error) {
		return assistant().Help(ctx, now.text, now.caret), nil
	}, func(help assist.Help, _ error) { e.OnHelp(help) })
}
