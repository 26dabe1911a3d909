package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Flow puts objects side by side, and goes on below when the width runs out.
func Flow(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flow{gap: gap}, objects...)
}

type flow struct{ gap, width float32 }

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	f.width = size.Width
	f.place(objects, func(o fyne.CanvasObject, at fyne.Position, size fyne.Size) {
		o.Move(at)
		o.Resize(size)
	})
}

func (f *flow) MinSize(objects []fyne.CanvasObject) (least fyne.Size) {
	f.place(objects, func(_ fyne.CanvasObject, at fyne.Position, size fyne.Size) {
		least = least.Max(size.AddWidthHeight(0, at.Y))
	})
	return least
}

func (f *flow) place(objects []fyne.CanvasObject, put func(fyne.CanvasObject, fyne.Position, fyne.Size)) {
	shown, _ := visible(objects)
	var at fyne.Position
	var bottom float32
	for _, o := range shown {
		size := o.MinSize()
		if f.width > 0 && at.X > 0 && at.X+size.Width > f.width {
			at = fyne.NewPos(0, bottom+f.gap)
		}
		put(o, at, size)
		at.X += size.Width + f.gap
		bottom = max(bottom, at.Y+size.Height)
	}
}
