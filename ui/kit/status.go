package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// Glyph is an icon in a colour of the theme.
type Glyph struct {
	widget.BaseWidget
	icon  theme.Icon
	color fyne.ThemeColorName
	side  float32
}

// NewGlyph returns an icon of the usual size. The empty icon draws nothing.
func NewGlyph(icon theme.Icon, color fyne.ThemeColorName) *Glyph {
	g := &Glyph{icon: icon, color: color, side: 16}
	g.ExtendBaseWidget(g)
	return g
}

// At sets the side of a new glyph.
func (g *Glyph) At(side float32) *Glyph { g.side = side; return g }

// Set changes the icon and its colour.
func (g *Glyph) Set(icon theme.Icon, color fyne.ThemeColorName) {
	if icon != g.icon || color != g.color {
		g.icon, g.color = icon, color
		g.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (g *Glyph) CreateRenderer() fyne.WidgetRenderer {
	r := &glyphRenderer{glyph: g, image: &canvas.Image{FillMode: canvas.ImageFillContain}}
	r.Refresh()
	return r
}

type glyphRenderer struct {
	glyph *Glyph
	image *canvas.Image
	drawn [2]any // icon and colour: an SVG is costly to draw again
}

func (r *glyphRenderer) Destroy()                     {}
func (r *glyphRenderer) Layout(size fyne.Size)        { r.image.Resize(size) }
func (r *glyphRenderer) MinSize() fyne.Size           { return fyne.NewSquareSize(r.glyph.side) }
func (r *glyphRenderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{r.image} }

func (r *glyphRenderer) Refresh() {
	if want := [2]any{r.glyph.icon, theme.Color(r.glyph.color)}; want != r.drawn {
		r.drawn, r.image.Resource = want, r.glyph.icon.In(r.glyph.color)
		r.image.Refresh()
	}
}

// Status is an icon and a word, so that colour is never the only sign.
type Status struct {
	widget.BaseWidget
	glyph *Glyph
	Word  *Text
}

// NewStatus returns a status in a colour such as theme.Success.
func NewStatus(icon theme.Icon, color fyne.ThemeColorName, word string) *Status {
	s := &Status{glyph: NewGlyph(icon, color).At(14), Word: Caption(word).In(color).UpTo(420)}
	s.ExtendBaseWidget(s)
	return s
}

// Set changes the status.
func (s *Status) Set(icon theme.Icon, color fyne.ThemeColorName, word string) {
	s.glyph.Set(icon, color)
	s.Word.Set(word, color)
	s.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (s *Status) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(Line(5, s.glyph, s.Word))
}

// Chip is a short word on a faint background: a level, a tag, a count. It is hidden while it has no text.
type Chip struct {
	widget.BaseWidget
	Word *Text
}

// NewChip returns a chip in a colour such as theme.Muted or theme.Accent.
func NewChip(text string, color fyne.ThemeColorName) *Chip {
	c := &Chip{Word: Caption(text).In(color).UpTo(160)}
	c.Hidden = text == ""
	c.ExtendBaseWidget(c)
	return c
}

// Set changes the chip.
func (c *Chip) Set(text string, color fyne.ThemeColorName) {
	c.Word.Set(text, color)
	c.Hidden = text == ""
	c.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (c *Chip) CreateRenderer() fyne.WidgetRenderer {
	rect := &canvas.Rectangle{}
	return Render(container.NewStack(rect, Pad(6, 1, c.Word)), func() { Paint(rect, theme.Wash(c.Word.Color), "", 4) })
}

// Notice is a message on a faint background of its colour, with buttons on the right.
func Notice(icon theme.Icon, color fyne.ThemeColorName, message *Text, actions ...fyne.CanvasObject) *Surface {
	parts := append([]fyne.CanvasObject{NewGlyph(icon, color), Grow(message.Wrap())}, actions...)
	return Rounded(theme.Wash(color), Pad(12, 8, Line(theme.Gap, parts...)))
}

// Empty fills a view that has nothing to show: what belongs here, and the next action.
func Empty(icon theme.Icon, title, hint string, actions ...fyne.CanvasObject) fyne.CanvasObject {
	badge := Rounded(theme.AccentWash, Pad(12, 12, NewGlyph(icon, theme.Accent).At(24)))
	badge.Radius = 12
	return container.New(centred{340}, Column(theme.Gap,
		Pad(0, 4, container.NewCenter(badge)),
		Title(title).Aligned(fyne.TextAlignCenter).Wrap(),
		Muted(hint).Aligned(fyne.TextAlignCenter).Wrap(),
		Pad(0, 6, container.NewCenter(Line(theme.Gap, actions...)))))
}

// centred puts its object in the middle, at a width if there is room for it.
type centred struct{ width float32 }

func (c centred) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := max(min(c.width, size.Width-2*theme.Margin), objects[0].MinSize().Width)
	height := heightAt(objects[0], width)
	objects[0].Resize(fyne.NewSize(width, height))
	objects[0].Move(fyne.NewPos(ceil((size.Width-width)/2), ceil(max(size.Height-height, 0)*0.42)))
}

func (centred) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }
