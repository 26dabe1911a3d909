package runview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// Grip is the icon on the handle of a phase boundary.
const Grip theme.Icon = "dot 5.5 3 1.3;dot 10.5 3 1.3;dot 5.5 8 1.3;dot 10.5 8 1.3;dot 5.5 13 1.3;dot 10.5 13 1.3"

// handle is the start of a phase, to be dragged to another gap between frames.
type handle struct {
	widget.BaseWidget
	strip *Filmstrip
	phase int
	cut   int // the step that it would be dropped before; None unless it is being dragged
}

func (f *Filmstrip) arrangeHandles() (objects []fyne.CanvasObject) {
	if f.OnBoundary == nil || len(f.source.Steps()) == 0 {
		return nil
	}
	for i, r := range f.plan[1:] {
		if i == len(f.handles) {
			h := &handle{strip: f, phase: i + 1, cut: None}
			h.ExtendBaseWidget(h)
			f.handles = append(f.handles, h)
		}
		h := f.handles[i]
		if h.cut == None {
			h.Move(fyne.NewPos(r.left-phaseGap, 0))
		}
		h.Resize(fyne.NewSize(phaseGap, bandHeight+frameHeight+frameLabel))
		objects = append(objects, h)
	}
	return objects
}

func (*handle) Cursor() desktop.Cursor { return desktop.HResizeCursor }

// Dragged scrolls the film while the pointer is near an edge.
func (h *handle) Dragged(e *fyne.DragEvent) {
	f := h.strip
	x := e.AbsolutePosition.X - fyne.CurrentApp().Driver().AbsolutePositionForObject(f).X
	if beyond := min(x-framePitch/2, 0) + max(x+framePitch/2-f.Size().Width, 0); beyond != 0 {
		f.scrollTo(f.scroll.Offset.X + beyond)
	}
	x += f.scroll.Offset.X
	var at float32
	h.cut, at = f.plan.cut(x)
	h.Move(fyne.NewPos(x-phaseGap/2, 0))
	f.cutLine.Move(fyne.NewPos(at-1.5, 0))
	f.cutLine.Resize(fyne.NewSize(3, h.Size().Height))
	f.cutLine.Show()
	f.arrange()
}

func (h *handle) DragEnd() {
	f, cut := h.strip, h.cut
	h.cut = None
	f.cutLine.Hide()
	f.arrange()
	if cut != None && h.phase < len(f.plan) && cut != f.plan[h.phase].first {
		f.OnBoundary(h.phase, cut)
	}
}

func (*handle) CreateRenderer() fyne.WidgetRenderer {
	knob := kit.Rounded(theme.Accent, kit.Pad(1, 10, kit.NewGlyph(Grip, theme.OnAccent).At(12)))
	knob.Radius = 5
	stem := kit.Pad(phaseGap/2-1, 0, kit.Panel(theme.Accent, nil))
	return widget.NewSimpleRenderer(container.NewStack(stem, container.NewCenter(knob)))
}
