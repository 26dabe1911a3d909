package runview

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/ui/kit"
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
	centre image.Point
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
	if shown, ok := source.Step(step); ok && step != s.step {
		if at, ok := focus(shown); ok {
			s.centre = at
		}
	}
	s.source, s.step, s.side = source, step, side
	s.update()
}

// Zoomed reports whether the shot shows a part of the screen at its real size.
func (s *Shot) Zoomed() bool { return s.zoomed }

// SetZoomed shows the place of the step at its real size, or the whole screen.
func (s *Shot) SetZoomed(zoomed bool) {
	s.zoomed = zoomed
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
	shown, action := subject{runs: s.source.Runs, shot: step.Before, target: step.Target}, step.Action
	if s.side == After {
		shown.shot, action = s.source.after(s.step), model.Action{}
	}
	if s.zoomed {
		shown.crop = around(s.centre, s.picture.pixels(), s.source.screen())
	}
	s.picture.show(shown, action)
}

// after is the screen after a step. Speaking leaves the screen as it was.
func (s Source) after(i int) model.Hash {
	step, _ := s.Step(i)
	next, _ := s.Step(i + 1)
	return cmp.Or(step.After, next.Before, step.Before)
}

// Tapped implements fyne.Tappable.
func (s *Shot) Tapped(e *fyne.PointEvent) {
	if s.picture.loaded.found == foundShot {
		s.centre = s.picture.pointAt(e.Position)
		s.SetZoomed(!s.zoomed)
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
