package kit

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// Text is plain text in a size and colour of the theme. It is one line as wide as it needs, unless Clip or Wrap is used.
type Text struct {
	widget.BaseWidget
	Text     string
	Color    fyne.ThemeColorName
	SizeName fyne.ThemeSizeName
	Style    fyne.TextStyle
	Align    fyne.TextAlign
	maxLines int     // zero: one line, never cut
	maxWidth float32 // of a line that asks for its own width
}

// Label is body text.
func Label(text string) *Text {
	t := &Text{Text: text, Color: theme.Text, SizeName: theme.SizeBody}
	t.ExtendBaseWidget(t)
	return t
}

// Muted is body text of second rank.
func Muted(text string) *Text { return Label(text).In(theme.Muted) }

// Caption is small, muted text.
func Caption(text string) *Text { return Muted(text).At(theme.SizeCaption) }

// Strong is bold body text.
func Strong(text string) *Text { return Label(text).Bold() }

// Title heads a card or a dialog.
func Title(text string) *Text { return Strong(text).At(theme.SizeTitle) }

// Code is an expression, a path or a value.
func Code(text string) *Text {
	t := Label(text).At(theme.SizeCaption)
	t.Style.Monospace = true
	return t
}

// In sets the colour of new text.
func (t *Text) In(color fyne.ThemeColorName) *Text { t.Color = color; return t }

// At sets the size of new text.
func (t *Text) At(size fyne.ThemeSizeName) *Text { t.SizeName = size; return t }

// Bold makes new text bold.
func (t *Text) Bold() *Text { t.Style.Bold = true; return t }

// Aligned sets the alignment of new text.
func (t *Text) Aligned(align fyne.TextAlign) *Text { t.Align = align; return t }

// Clip makes new text take the width that it is given, and end in an ellipsis. In a Line, wrap it in Grow.
func (t *Text) Clip() *Text { return t.Lines(1) }

// Wrap makes new text take the width that it is given, on as many lines as it needs. In a Line, wrap it in Grow.
func (t *Text) Wrap() *Text { return t.Lines(200) }

// Lines is Wrap with an ellipsis after n lines.
func (t *Text) Lines(n int) *Text { t.maxLines = n; return t }

// UpTo makes new text ask for its own width as far as width, and end in an ellipsis beyond it.
func (t *Text) UpTo(width float32) *Text { t.maxWidth = width; return t.Clip() }

// SetText changes the text.
func (t *Text) SetText(text string) { t.Set(text, t.Color) }

// Set changes the text and its colour.
func (t *Text) Set(text string, color fyne.ThemeColorName) {
	if text != t.Text || color != t.Color {
		t.Text, t.Color = text, color
		t.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	r := &textRenderer{text: t}
	r.Refresh()
	return r
}

type textRenderer struct {
	text  *Text
	lines []fyne.CanvasObject
	width float32 // that the lines were broken for
	least fyne.Size
}

func (r *textRenderer) Destroy()                     {}
func (r *textRenderer) MinSize() fyne.Size           { return r.least }
func (r *textRenderer) Objects() []fyne.CanvasObject { return r.lines }

func (r *textRenderer) Layout(size fyne.Size) {
	if size.Width != r.width {
		r.arrange(size.Width)
	}
}

func (r *textRenderer) Refresh() {
	r.arrange(r.text.Size().Width)
	canvas.Refresh(r.text)
}

func (r *textRenderer) arrange(width float32) {
	t, size, color := r.text, theme.Size(r.text.SizeName), theme.Color(r.text.Color)
	measure := func(s string) float32 { return ceil(fyne.MeasureText(s, size, t.Style).Width) }
	height := ceil(fyne.MeasureText("M", size, t.Style).Height)
	if t.maxLines > 1 {
		height = max(height, ceil(size*1.45))
	}
	lines := []string{oneLine(t.Text)}
	r.width, r.least.Width = width, 0
	switch {
	case t.maxLines == 0:
		r.least.Width = measure(lines[0])
	case t.maxWidth > 0:
		r.least.Width = min(measure(lines[0]), t.maxWidth)
	}
	if t.maxLines > 0 && width > 0 {
		lines = breakLines(t.Text, t.maxLines, func(s string) bool { return measure(s) <= width })
	}
	r.least.Height = height * float32(len(lines))

	r.lines = r.lines[:min(len(r.lines), len(lines))]
	for i, s := range lines {
		if i == len(r.lines) {
			r.lines = append(r.lines, &canvas.Text{})
		}
		drawn := r.lines[i].(*canvas.Text)
		drawn.Text, drawn.Color, drawn.TextSize, drawn.TextStyle, drawn.Alignment = s, color, size, t.Style, t.Align
		drawn.Move(fyne.NewPos(0, height*float32(i)))
		drawn.Resize(fyne.NewSize(width, height))
		drawn.Refresh()
	}
}

func ceil(v float32) float32 { return float32(math.Ceil(float64(v))) }
