package atspi

import (
	"context"
	"image"

	"deskstudio/model"
)

// maxBarHeight bounds the error that place corrects.
const maxBarHeight = 64

// placed is an element and where it really is on the screen.
type placed struct {
	node
	area  image.Rectangle
	shift image.Point // what must be added to the positions that it reports
}

// place corrects the area that a child reports. Until its window is first moved, LibreOffice leaves the menu
// bar's height out of all that it draws itself. That shows where its content, which exactly fills its parent,
// claims to lie above it. The toolkit's own widgets, set inside that content, are right as they are.
func (parent placed) place(child node, reported image.Rectangle) placed {
	shift := parent.shift
	gap := parent.area.Min.Sub(reported.Min)
	switch {
	case reported.Size() == parent.area.Size() && gap.X == 0 && gap.Y >= 0 && gap.Y <= maxBarHeight:
		shift = gap
	case reported.In(parent.area) && !reported.Add(shift).In(parent.area):
		shift = image.Point{}
	}
	return placed{child, reported.Add(shift), shift}
}

// descend finds the innermost element at a point of the screen.
func (b *Bus) descend(ctx context.Context, frame node, at image.Point) placed {
	found := placed{}.place(frame, b.extents(ctx, frame)())
	for range maxDepth {
		child := b.childAt(ctx, found.node, at.Sub(found.shift))
		if !child.valid() || child == found.node {
			break
		}
		found = found.place(child, b.extents(ctx, child)())
	}
	return found
}

// locate places an element that was not reached from above, by what lies at its middle.
// Its chain of parents will not do: LibreOffice's leaves out the one that shows the error.
func (b *Bus) locate(ctx context.Context, frame, n node) placed {
	reported := b.extents(ctx, n)()
	shift := b.descend(ctx, frame, reported.Min.Add(reported.Size().Div(2))).shift
	return placed{n, reported.Add(shift), shift}
}

func bounds(r model.Rect) image.Rectangle {
	return image.Rectangle{Min: image.Pt(r.X, r.Y), Max: image.Pt(r.X+r.Width, r.Y+r.Height)}
}

func rectOf(r image.Rectangle) model.Rect {
	return model.Rect{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}
