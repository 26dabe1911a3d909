package phases

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/image/vector"

	"deskstudio/ui/theme"
)

// ribbons join each card to its stretch of the filmstrip.
type ribbons struct {
	widget.BaseWidget
	pane   *pane
	raster *canvas.Raster
	drawn  []ribbon
}

type ribbon struct {
	top, bottom [2]float32 // left and right
	color       fyne.ThemeColorName
}

func newRibbons(p *pane) *ribbons {
	r := &ribbons{pane: p}
	r.raster = canvas.NewRaster(r.paint)
	r.raster.SetMinSize(fyne.NewSize(0, 30))
	r.ExtendBaseWidget(r)
	return r
}

func (r *ribbons) update() {
	p := r.pane
	now := make([]ribbon, len(p.source.Phases))
	for i := range now {
		card := 12 + float32(i)*(cardWidth+linkWidth) - p.scroll.Offset.X
		left, right := p.strip.Span(i)
		now[i] = ribbon{[2]float32{card + theme.Radius, card + cardWidth - theme.Radius}, [2]float32{left + theme.Radius, right - theme.Radius}, theme.MutedWash}
		if i == p.current {
			now[i].color = theme.AccentWash
		}
	}
	if !slices.Equal(now, r.drawn) {
		r.drawn = now
		r.raster.Refresh()
	}
}

func (r *ribbons) paint(width, height int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	w, h := float32(width), float32(height)
	x := func(at float32) float32 { return min(max(at*w/max(r.Size().Width, 1), 0), w) }
	for _, own := range r.drawn {
		path := vector.NewRasterizer(width, height)
		path.MoveTo(x(own.top[0]), 0)
		path.CubeTo(x(own.top[0]), h/2, x(own.bottom[0]), h/2, x(own.bottom[0]), h)
		path.LineTo(x(own.bottom[1]), h)
		path.CubeTo(x(own.bottom[1]), h/2, x(own.top[1]), h/2, x(own.top[1]), 0)
		path.ClosePath()
		path.Draw(picture, picture.Rect, image.NewUniform(theme.Color(own.color)), image.Point{})
	}
	return picture
}

func (r *ribbons) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.raster) }
