package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// RowData is what a Row shows. Empty parts take no room.
type RowData struct {
	Icon          theme.Icon
	Color         fyne.ThemeColorName // of the icon; muted when empty
	Title, Detail string
	Chip          string // after the title
	Trailing      string // on the right: a number or a time
}

// Row is a list's item of two lines.
type Row struct {
	widget.BaseWidget
	glyph                   *Glyph
	title, detail, trailing *Text
	chip                    *Chip
	content                 fyne.CanvasObject
}

// NewRow returns an empty row, with tools on its right.
func NewRow(tools ...fyne.CanvasObject) *Row {
	r := &Row{
		glyph: NewGlyph("", theme.Muted), title: Label("").Clip(), detail: Caption("").Clip(),
		trailing: Caption(""), chip: NewChip("", theme.Muted),
	}
	parts := []fyne.CanvasObject{r.glyph, Grow(Column(1, r.title, r.detail)), r.chip, r.trailing}
	r.content = Pad(12, 6, Line(10, append(parts, tools...)...))
	r.ExtendBaseWidget(r)
	return r
}

// Set fills the row.
func (r *Row) Set(data RowData) {
	if data.Color == "" {
		data.Color = theme.Muted
	}
	r.glyph.Hidden, r.trailing.Hidden = data.Icon == "", data.Trailing == ""
	r.glyph.Set(data.Icon, data.Color)
	r.title.SetText(data.Title)
	r.detail.SetText(data.Detail)
	r.trailing.SetText(data.Trailing)
	r.chip.Set(data.Chip, theme.Muted)
	r.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (r *Row) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.content) }
