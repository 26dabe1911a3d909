package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// Column stacks objects at their own height and the full width, gap apart. One wrapped in Grow takes the height left.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap}, objects...)
}

// Line puts objects side by side at their own width, gap apart and centred in height.
// Those wrapped in Grow, and Spacers, share the width left.
func Line(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(line{gap: gap}, objects...)
}

// TopLine is a Line whose objects hang from its top.
func TopLine(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(line{gap: gap, top: true}, objects...)
}

// Beside is a Line without gaps whose objects take its full height.
func Beside(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(line{fill: true}, objects...)
}

// Grow marks an object of a Line or Column as the one that takes the room left.
func Grow(object fyne.CanvasObject) *fyne.Container { return container.New(grow{}, object) }

// Spacer pushes its neighbours in a Line or Column apart.
func Spacer() fyne.CanvasObject { return container.New(grow{}) }

// Pad puts x to the left and right of object, and y above and below.
func Pad(x, y float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(y, y, x, x), object)
}

// Sized gives object a least width and height.
func Sized(width, height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(sized{fyne.NewSize(width, height)}, object)
}

// SetVisible shows or hides object, and does nothing if it is so already.
func SetVisible(object fyne.CanvasObject, visible bool) {
	switch {
	case visible == object.Visible():
	case visible:
		object.Show()
		object.Refresh()
	default:
		object.Hide()
	}
}

// SetObjects replaces what is in a container.
func SetObjects(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}

type sized struct{ least fyne.Size }

func (sized) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	layout.NewStackLayout().Layout(objects, size)
}

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewStackLayout().MinSize(objects).Max(s.least)
}

type grow struct{ sized }

func grows(o fyne.CanvasObject) bool {
	c, ok := o.(*fyne.Container)
	return ok && c.Layout == grow{}
}

func visible(objects []fyne.CanvasObject) (shown []fyne.CanvasObject, growing float32) {
	for _, o := range objects {
		if o.Visible() {
			shown = append(shown, o)
			if grows(o) {
				growing++
			}
		}
	}
	return shown, growing
}

// heightAt is the height that o needs at a width; wrapped text knows it only once it has that width.
func heightAt(o fyne.CanvasObject, width float32) float32 {
	if o.Size().Width != width {
		o.Resize(fyne.NewSize(width, o.Size().Height))
	}
	return o.MinSize().Height
}

type column struct{ gap float32 }

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	shown, growing := visible(objects)
	heights := make([]float32, len(shown))
	left := size.Height + c.gap
	for i, o := range shown {
		heights[i] = heightAt(o, size.Width)
		left -= heights[i] + c.gap
	}
	var y float32
	for i, o := range shown {
		if grows(o) {
			heights[i] += max(left, 0) / growing
		}
		o.Move(fyne.NewPos(0, y))
		o.Resize(fyne.NewSize(size.Width, heights[i]))
		y += heights[i] + c.gap
	}
}

func (c column) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	shown, _ := visible(objects)
	for _, o := range shown {
		least := o.MinSize()
		size = fyne.NewSize(max(size.Width, least.Width), size.Height+least.Height+c.gap)
	}
	return fyne.NewSize(size.Width, max(size.Height-c.gap, 0))
}

type line struct {
	gap       float32
	top, fill bool
}

func (l line) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	shown, growing := visible(objects)
	left := max(size.Width-l.MinSize(objects).Width, 0)
	var x float32
	for _, o := range shown {
		width := o.MinSize().Width
		if grows(o) {
			width += float32(int(left / growing))
		}
		height := size.Height
		if !l.fill {
			height = heightAt(o, width)
		}
		var y float32
		if !l.top {
			y = float32(int((size.Height - height) / 2))
		}
		o.Move(fyne.NewPos(x, y))
		o.Resize(fyne.NewSize(width, height))
		x += width + l.gap
	}
}

func (l line) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	shown, _ := visible(objects)
	for _, o := range shown {
		least := o.MinSize()
		size = fyne.NewSize(size.Width+least.Width+l.gap, max(size.Height, least.Height))
	}
	return fyne.NewSize(max(size.Width-l.gap, 0), size.Height)
}
