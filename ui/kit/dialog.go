package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// Dialog asks for a decision. Escape cancels it; Enter, or Ctrl+Enter in a text area, confirms.
type Dialog struct {
	widget.BaseWidget
	Width   float32
	Confirm *Button // hidden in a dialog that only informs
	Cancel  *Button
	Extra   *Button                // a third choice, on the left
	OnKey   func(keys string) bool // sees other keys, such as "down"

	canvas  fyne.Canvas
	title   string
	content fyne.CanvasObject
	problem *Text
	floats  *fyne.Container
}

// NewDialog returns a dialog whose primary button is called action. If confirm returns an error, the dialog stays open
// and shows it. With an empty action, the dialog can only be closed.
func NewDialog(shell Shell, title string, content fyne.CanvasObject, action string, confirm func() error) *Dialog {
	d := &Dialog{Width: 480, canvas: shell.Window().Canvas(), title: title, content: content, problem: Label("").In(theme.Danger).Lines(6)}
	d.problem.Hidden, d.floats = true, container.New(loose{})
	d.Cancel = NewButton("Cancel", "", d.Close)
	d.Confirm = NewButton(action, "", func() {
		if err := confirm(); err != nil {
			d.ShowError(err)
		} else {
			d.Close()
		}
	}).As(Primary)
	if action == "" {
		d.Cancel.Text, d.Confirm.Hidden, d.Confirm.OnTapped = "Close", true, d.Close
	}
	d.ExtendBaseWidget(d)
	return d
}

// Open shows the dialog, and gives the keyboard to focus unless that is nil.
func (d *Dialog) Open(focus fyne.Focusable) {
	d.canvas.Unfocus()
	d.canvas.Overlays().Add(d)
	d.Resize(d.canvas.Size())
	d.Refresh()
	if focus != nil {
		d.canvas.Focus(focus)
	}
}

// Close takes the dialog away.
func (d *Dialog) Close() {
	if d.canvas.Overlays().Top() == fyne.CanvasObject(d) {
		d.canvas.Unfocus()
	}
	d.canvas.Overlays().Remove(d)
}

// ShowError says why the dialog's input is not accepted; nil takes the message away.
func (d *Dialog) ShowError(err error) {
	if d.problem.Hidden = err == nil; err != nil {
		d.problem.Text = err.Error()
	}
	d.Refresh()
}

func (d *Dialog) press(keys string) bool {
	switch keys {
	case "escape":
		d.Cancel.Tapped(nil)
	case "return", "ctrl+return":
		d.Confirm.Tapped(nil)
	default:
		return d.OnKey != nil && d.OnKey(keys)
	}
	return true
}

// CreateRenderer implements fyne.Widget.
func (d *Dialog) CreateRenderer() fyne.WidgetRenderer {
	buttons := Line(theme.Gap, Spacer(), d.Cancel, d.Confirm)
	if d.Extra != nil {
		buttons.Objects[0] = Grow(Line(0, d.Extra))
	}
	card := floating(Column(0,
		Pad(20, 18, Column(14, Title(d.title).Clip(), d.content, d.problem)),
		Rule(),
		Pad(20, 12, buttons)))
	return widget.NewSimpleRenderer(Panel(theme.Scrim, container.NewStack(container.New(centred{d.Width}, card), d.floats)))
}
