package editor

import (
	"math"
	"slices"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"deskstudio/evaldsl/assist"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// colorOf is the colour of a kind of token.
func colorOf(kind assist.Kind) fyne.ThemeColorName {
	switch kind {
	case assist.Function:
		return theme.CodeFunction
	case assist.Field:
		return theme.CodeField
	case assist.Keyword, assist.Pointer:
		return theme.CodeKeyword
	case assist.Text:
		return theme.CodeText
	case assist.Number:
		return theme.CodeNumber
	case assist.Name:
		return theme.Text
	}
	return theme.Muted
}

// renderer draws a canvas.Text for each token, and reuses them from one key to the next.
type renderer struct {
	editor  *Editor
	width   float32
	objects []fyne.CanvasObject
	texts   pool[canvas.Text]
	rects   pool[canvas.Rectangle]
}

type pool[T any] struct {
	all  []*T
	used int
}

func (p *pool[T]) next() *T {
	if p.used++; p.used > len(p.all) {
		p.all = append(p.all, new(T))
	}
	return p.all[p.used-1]
}

// CreateRenderer implements fyne.Widget.
func (e *Editor) CreateRenderer() fyne.WidgetRenderer {
	r := &renderer{editor: e}
	r.Refresh()
	return r
}

func (r *renderer) Destroy()                     {}
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(120, r.editor.page.height()) }

func (r *renderer) Layout(size fyne.Size) {
	if e := r.editor; size.Width != r.width {
		r.width, e.page = size.Width, layOut(e.text, size.Width-2*padX)
	}
	r.Refresh()
}

func (r *renderer) Refresh() {
	e := r.editor
	r.objects, r.texts.used, r.rects.used = r.objects[:0], 0, 0
	outline := theme.Border
	if e.focused {
		outline = theme.Accent
	}
	frame := r.rect(theme.Input, fyne.NewPos(1, 0), e.Size().SubtractWidthHeight(2, 0)) // in line with an entry's
	kit.Paint(frame, theme.Input, outline, theme.Radius)

	if from, to := e.selection(); from != to && e.focused {
		r.band(from, to, theme.CodeSelected, 0, rowHeight)
	} else if e.focused {
		r.pair()
	}
	for _, mark := range e.marks {
		from := min(max(mark.From, 0), len(e.text)-1)
		to := min(max(mark.To, from+1), len(e.text))
		r.band(from, to, theme.DangerWash, 0, rowHeight)
		r.band(from, to, theme.Danger, rowHeight-2, 2)
	}
	for _, t := range e.tokens {
		r.token(t)
	}
	if len(e.text) == 0 {
		hint := []rune(e.placeholder)
		r.text(string(hint[:layOut(hint, r.width-2*padX).rows[0].to]), theme.Disabled, e.page.point(0))
	}
	if e.focused {
		r.rect(theme.Accent, e.page.point(e.caret).AddXY(-1, 1), fyne.NewSize(2, rowHeight-2))
	}
	canvas.Refresh(e)
}

// pair marks the bracket beside the caret, and its partner.
func (r *renderer) pair() {
	e := r.editor
	i := slices.IndexFunc(e.tokens, func(t assist.Token) bool {
		return t.Kind == assist.Bracket && (t.To == e.caret || t.From == e.caret)
	})
	if i < 0 {
		return
	}
	if partner := assist.Partner(e.tokens, i); partner >= 0 {
		for _, t := range []assist.Token{e.tokens[i], e.tokens[partner]} {
			r.band(t.From, t.To, theme.AccentWash, 0, rowHeight)
		}
	}
}

// pieces calls draw with the part of a span that lies in each row.
func (r *renderer) pieces(from, to int, draw func(in row, from, to int, at fyne.Position)) {
	p := r.editor.page
	for i := p.rowOf(from); i < len(p.rows) && p.rows[i].from < to; i++ {
		in := p.rows[i]
		start := max(from, in.from)
		draw(in, start, min(to, in.to), fyne.NewPos(p.x(in, start), padY+float32(i)*rowHeight))
	}
}

func (r *renderer) band(from, to int, color fyne.ThemeColorName, top, height float32) {
	r.pieces(from, to, func(in row, _, to int, at fyne.Position) {
		r.rect(color, at.AddXY(0, top), fyne.NewSize(max(r.editor.page.x(in, to)-at.X, 4), height))
	})
}

// token draws each character outside ASCII by itself: it may come from another font, with a width and a line of its own.
func (r *renderer) token(t assist.Token) {
	e := r.editor
	r.pieces(t.From, t.To, func(in row, from, to int, at fyne.Position) {
		for from < to {
			end := min(e.beside(from, 1), to)
			for e.text[from] < utf8.RuneSelf && e.text[from] != '\t' && end < to && e.text[end] < utf8.RuneSelf && e.text[end] != '\t' {
				end = min(e.beside(end, 1), to)
			}
			r.text(string(e.text[from:end]), colorOf(t.Kind), fyne.NewPos(e.page.x(in, from), at.Y))
			from = end
		}
	})
}

func (r *renderer) text(text string, color fyne.ThemeColorName, at fyne.Position) {
	drawn, size, driver := r.texts.next(), theme.Size(theme.SizeBody), fyne.CurrentApp().Driver()
	if shade := theme.Color(color); drawn.Text != text || drawn.Color != shade {
		drawn.Text, drawn.Color, drawn.TextSize, drawn.TextStyle = text, shade, size, mono
		drawn.Refresh()
	}
	const baseline = 14
	extent, ascent := driver.RenderedTextSize(text, size, mono, nil)
	drawn.Move(fyne.NewPos(round(at.X), at.Y+baseline-float32(math.Ceil(float64(ascent)))))
	drawn.Resize(extent)
	r.objects = append(r.objects, drawn)
}

func (r *renderer) rect(color fyne.ThemeColorName, at fyne.Position, size fyne.Size) *canvas.Rectangle {
	drawn := r.rects.next()
	kit.Paint(drawn, color, "", 0)
	drawn.Move(fyne.NewPos(round(at.X), at.Y))
	drawn.Resize(size)
	r.objects = append(r.objects, drawn)
	return drawn
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }
