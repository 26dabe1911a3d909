package runview

import (
	"fyne.io/fyne/v2"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// tally is a badge on a frame that counts checks. It is hidden at zero.
type tally struct {
	*kit.Surface
	word  *kit.Text
	count int
}

func newTally(icon theme.Icon, color fyne.ThemeColorName) *tally {
	t := &tally{word: kit.Caption("").In(theme.OnAccent)}
	t.Surface = kit.Rounded(color, kit.Pad(4, 1, kit.Line(3, kit.NewGlyph(icon, theme.OnAccent).At(11), t.word)))
	t.Radius, t.Hidden = 4, true
	return t
}

// set reports whether the count is another, and the frame must be drawn again.
func (t *tally) set(count int) bool {
	changed := count != t.count
	t.count, t.Hidden, t.word.Text = count, count == 0, kit.Count(count, "check")
	return changed
}
