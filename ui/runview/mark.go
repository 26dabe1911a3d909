package runview

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
)

// A mark lies on the guest's pixels, so its colours do not follow the theme.
var (
	markInk  = color.NRGBA{R: 0xf0, G: 0x2d, B: 0x55, A: 0xff}
	markWash = color.NRGBA{R: 0xf0, G: 0x2d, B: 0x55, A: 0x38}
)

// mark is a ring where an action pointed, and the path of a drag with a dot at its end.
type mark struct {
	layer  *fyne.Container
	radius float32
}

func newMark(radius float32) *mark { return &mark{layer: container.NewWithoutLayout(), radius: radius} }

// place marks the action. locate gives the nearest position for a point of the screen, and whether the point is in view.
func (m *mark) place(action model.Action, locate func(image.Point) (fyne.Position, bool)) {
	m.layer.Objects = nil
	defer canvas.Refresh(m.layer)
	if !action.Points() {
		return
	}
	start, inView := locate(image.Pt(action.X, action.Y))
	if action.Type == model.Drag {
		from := start
		for _, point := range append(append([]model.Point{}, action.Via...), model.Point{X: action.ToX, Y: action.ToY}) {
			to, _ := locate(image.Point(point))
			m.add(&canvas.Line{Position1: from, Position2: to, StrokeColor: markInk, StrokeWidth: 2})
			from = to
		}
		m.disc(from, m.radius/3, markInk)
	}
	if inView {
		m.disc(start, m.radius, markWash)
		m.disc(start, m.radius/6, markInk)
	}
}

func (m *mark) disc(centre fyne.Position, radius float32, fill color.Color) {
	m.add(&canvas.Circle{
		Position1: centre.SubtractXY(radius, radius), Position2: centre.AddXY(radius, radius),
		FillColor: fill, StrokeColor: markInk, StrokeWidth: 1.5,
	})
}

func (m *mark) add(object fyne.CanvasObject) { m.layer.Objects = append(m.layer.Objects, object) }
