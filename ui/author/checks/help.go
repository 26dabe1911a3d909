package checks

import (
	"fyne.io/fyne/v2"

	"deskstudio/evaldsl/assist"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// helpBar explains the name at the caret. Its height is fixed, so that the cards above it hold still.
type helpBar struct {
	title, value, text *kit.Text
	content            fyne.CanvasObject
}

func newHelpBar() *helpBar {
	h := &helpBar{title: kit.Code("").At(theme.SizeBody).UpTo(380), value: kit.Code("").In(theme.Muted).Clip(), text: kit.Caption("").Lines(2)}
	body := kit.Column(2, kit.Sized(0, 20, kit.Line(10, h.title, kit.Grow(h.value))), h.text)
	h.content = kit.Column(0, kit.Rule(), kit.Panel(theme.Header, kit.Sized(0, 72, kit.Pad(theme.Margin, 8, body))))
	h.show(assist.Help{})
	return h
}

func (h *helpBar) show(help assist.Help) {
	color := theme.CodeFunction
	if help.Title == "" {
		color, help.Title = theme.Muted, kit.KeysLabel("ctrl+space")
		help.Text = "Lists what can be typed at the caret. Help on the name under the caret, and its value in the reference, shows here."
	}
	if help.Example != "" {
		help.Value = help.Example
	}
	h.title.Set(help.Title, color)
	h.value.SetText(help.Value)
	h.text.SetText(help.Text)
	h.content.Refresh()
}
