package checks

import (
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const maxRows = 12

// editor is where an expression is typed. It grows with its text.
type editor struct {
	OnEdited func(text string)
	OnFocus  func(focused bool)

	entry   *kit.Entry
	rows    int
	content *fyne.Container
}

func newEditor(placeholder string) *editor {
	e := &editor{entry: kit.NewTextArea(placeholder, 1).Mono(), rows: 1}
	e.entry.OnFocus = func(focused bool) { e.OnFocus(focused) }
	e.entry.OnEdited = func(text string) {
		e.fit()
		e.OnEdited(text)
	}
	e.content = container.New(e, e.entry)
	return e
}

// Sync shows the document's expression, but never over what is being typed.
// The line break that ends a block in YAML is no part of it.
func (e *editor) Sync(text string) {
	if text != e.entry.Text {
		text = strings.TrimSuffix(text, "\n")
	}
	e.entry.Sync(text)
	e.fit()
}

// Focus gives the editor the keyboard.
func (e *editor) Focus() { e.entry.Focus() }

// fit shows as many rows as the text takes. Words wrap early, so a few columns are left to spare.
func (e *editor) fit() {
	const spare = 8
	columns := int(e.entry.Size().Width/fyne.MeasureText("0", theme.Size(theme.SizeBody), e.entry.TextStyle).Width) - spare
	if columns <= 0 {
		return
	}
	rows := 0
	for line := range strings.SplitSeq(e.entry.Text, "\n") {
		rows += 1 + utf8.RuneCountInString(line)/columns
	}
	if rows = min(rows, maxRows); rows != e.rows {
		e.rows = rows
		e.entry.SetMinRowsVisible(rows)
	}
}

// Layout implements fyne.Layout.
func (e *editor) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	e.entry.Resize(size)
	e.fit()
}

// MinSize implements fyne.Layout.
func (e *editor) MinSize([]fyne.CanvasObject) fyne.Size { return e.entry.MinSize() }
