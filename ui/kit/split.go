package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// HSplit puts two panes side by side with a hairline to drag. The left one starts with share of the width;
// where the user leaves it is remembered under name.
func HSplit(name string, share float64, left, right fyne.CanvasObject) *fyne.Container {
	return newSplit(name, share, false, left, right)
}

// VSplit is HSplit for one pane above another.
func VSplit(name string, share float64, top, bottom fyne.CanvasObject) *fyne.Container {
	return newSplit(name, share, true, top, bottom)
}

const gripReach = 3 // on each side of the hairline

// split is the layout of a split, and the grip between its panes.
type split struct {
	widget.BaseWidget
	key      string
	share    float64
	vertical bool
	box      *fyne.Container
	line     *Surface
}

func newSplit(name string, share float64, vertical bool, first, second fyne.CanvasObject) *fyne.Container {
	s := &split{key: "split." + name, vertical: vertical, line: Panel(theme.Line, nil)}
	s.share = fyne.CurrentApp().Preferences().FloatWithFallback(s.key, share)
	s.ExtendBaseWidget(s)
	s.box = container.New(splitLayout{s}, first, second, s)
	return s.box
}

// turn swaps the sides of a size when the split is vertical, so that the width is always along it.
func (s *split) turn(size fyne.Size) fyne.Size {
	if s.vertical {
		return fyne.NewSize(size.Height, size.Width)
	}
	return size
}

func (s *split) CreateRenderer() fyne.WidgetRenderer {
	pad := s.turn(fyne.NewSize(gripReach, 0))
	return widget.NewSimpleRenderer(Pad(pad.Width, pad.Height, s.line))
}

func (s *split) Cursor() desktop.Cursor {
	if s.vertical {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (s *split) Dragged(e *fyne.DragEvent) {
	at := e.AbsolutePosition.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(s.box))
	s.share = float64(min(max(s.turn(fyne.NewSize(at.X, at.Y)).Width/s.turn(s.box.Size()).Width, 0), 1))
	s.box.Layout.Layout(s.box.Objects, s.box.Size())
}

func (s *split) DragEnd() { fyne.CurrentApp().Preferences().SetFloat(s.key, s.share) }

type splitLayout struct{ *split }

func (l splitLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	size = l.turn(size)
	place := func(o fyne.CanvasObject, from, length float32) {
		o.Move(fyne.NewPos(l.turn(fyne.NewSize(from, 0)).Components()))
		o.Resize(l.turn(fyne.NewSize(length, size.Height)))
	}
	at := min(ceil(size.Width*float32(l.share)), size.Width-1-l.turn(objects[1].MinSize()).Width)
	at = max(at, l.turn(objects[0].MinSize()).Width)
	place(objects[0], 0, at)
	place(objects[1], at+1, max(size.Width-at-1, 0))
	place(objects[2], at-gripReach, 2*gripReach+1)
}

func (l splitLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	a, b := l.turn(objects[0].MinSize()), l.turn(objects[1].MinSize())
	return l.turn(fyne.NewSize(a.Width+1+b.Width, max(a.Height, b.Height)))
}
