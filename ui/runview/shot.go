package runview

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview/pictures"
	"deskstudio/ui/theme"
)

// Side says which of a step's two screenshots is meant.
type Side int

// The sides.
const (
	Before Side = iota
	After
)

// Shot is one screenshot of a step; the one before has the action marked. A click zooms in on that place, and out again.
// Where the screenshot is absent, as in a fresh checkout, it shows the step's target.
type Shot struct {
	widget.BaseWidget
	picture *picture
	absent  *kit.Text

	source Source
	step   int
	side   Side
	zoomed bool
	centre *image.Point // where the user zoomed in, until another step is shown
}

// NewShot returns a shot of nothing.
func NewShot() *Shot {
	s := &Shot{picture: newPicture(screenshots(), 13), absent: kit.Caption("").Aligned(fyne.TextAlignCenter).Lines(2), step: None}
	s.picture.onLoaded = func() {
		switch s.picture.loaded.found {
		case foundTarget:
			s.absent.SetText("This copy of the run has no screenshot here. This is the step's target, which replay waits for.")
		case foundNothing:
			s.absent.SetText("This copy of the run has no screenshot of this step.")
		default:
			s.absent.SetText("")
		}
	}
	s.ExtendBaseWidget(s)
	return s
}

// Set shows one side of a step. A zoomed shot follows the steps to where each happened.
func (s *Shot) Set(source Source, step int, side Side) {
	if step != s.step {
		s.centre = nil
	}
	s.source, s.step, s.side = source, step, side
	s.update()
}

// Zoomed reports whether the shot shows a part of the screen at its real size.
func (s *Shot) Zoomed() bool { return s.zoomed }

// SetZoomed shows the place of the step at its real size, or the whole screen.
func (s *Shot) SetZoomed(zoomed bool) {
	s.zoomed, s.centre = zoomed, nil
	s.update()
}

func (s *Shot) update() {
	step, ok := s.source.Step(s.step)
	if !ok {
		s.picture.clear()
		s.picture.Refresh()
		s.absent.SetText("")
		return
	}
	shown := s.source.whole(s.step, s.side)
	switch {
	case s.zoomed && s.centre != nil:
		shown.crop = pictures.Around(*s.centre, s.picture.pixels(), s.source.screen())
	case s.zoomed:
		shown = s.source.closeUp(s.step, s.side, s.picture.pixels())
	}
	if s.side == After {
		step.Action = model.Action{}
	}
	s.picture.show(shown, step.Action)
}

// Tapped implements fyne.Tappable.
func (s *Shot) Tapped(e *fyne.PointEvent) {
	if s.picture.loaded.found == foundShot {
		s.zoomed, s.centre = !s.zoomed, new(s.picture.pointAt(e.Position))
		s.update()
	}
}

// Cursor implements desktop.Cursorable.
func (*Shot) Cursor() desktop.Cursor { return desktop.CrosshairCursor }

// Resize implements fyne.Widget.
func (s *Shot) Resize(size fyne.Size) {
	s.BaseWidget.Resize(size)
	s.update()
}

// CreateRenderer implements fyne.Widget.
func (s *Shot) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(s.picture, kit.Column(0, kit.Spacer(), kit.Pad(theme.Margin, theme.Gap, s.absent))))
}
