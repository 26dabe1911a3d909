package kit

import (
	"fyne.io/fyne/v2"

	"deskstudio/ui/theme"
)

// Tab is a tile for a row of tabs: a name, and a count unless that is empty.
func Tab(name, count string, selected bool, tapped func()) *Tile {
	color, ink := theme.Muted, theme.Muted
	if selected {
		color, ink = theme.Accent, theme.Text
	}
	parts := []fyne.CanvasObject{Label(name).In(ink).UpTo(180), NewChip(count, color)}
	tile := NewTile(Pad(10, 5, Line(6, parts...)), tapped)
	tile.Selected = selected
	return tile
}
