package vmctl

import (
	"cmp"
	"context"
	"image"
	"time"

	"deskstudio/model"
)

// Apps skip motion that has piled up, and drag-and-drop needs an answer from the target before the release,
// so a drag is spread over time.
const (
	dragStride = 16 // pixels between two motions, on a short drag
	dragSteps  = 24 // motions on a long one, besides its own points
	dragPace   = 6 * time.Millisecond
	dragRest   = 60 * time.Millisecond // after the press, and before the release
)

func point(ctx context.Context, d Desktop, a model.Action) error {
	in := d.Screen()
	button, err := parseButton(a.Button)
	if err != nil {
		return err
	}
	keys, err := heldKeys(a)
	if err != nil {
		return err
	}
	at := image.Pt(a.X, a.Y)
	if a.Type != model.Move && a.Type != model.Scroll {
		if err := outlastDoubleClick(ctx, in, at); err != nil {
			return err
		}
	}
	return holding(in, withShift(keys), func() error {
		if err := in.Pointer(at, 0); err != nil || a.Type == model.Move {
			return err
		}
		if err := press(ctx, in, a, button); err != nil {
			return err
		}
		return awaitPresses(ctx, d) // before the keys go up
	})
}

func press(ctx context.Context, in Input, a model.Action, button Buttons) error {
	at := image.Pt(a.X, a.Y)
	switch a.Type {
	case model.DoubleClick:
		return click(in, at, button, 2)
	case model.TripleClick:
		return click(in, at, button, 3)
	case model.Scroll:
		return scroll(in, at, a.DX, a.DY)
	case model.Drag:
		return drag(ctx, in, pointerPath(a), button)
	default:
		return click(in, at, button, 1)
	}
}

// click sends its presses with no wait between them, so that a busy machine cannot part a double click.
func click(in Input, at image.Point, button Buttons, times int) error {
	for range times {
		if err := cmp.Or(in.Pointer(at, button), in.Pointer(at, 0)); err != nil {
			return err
		}
	}
	return nil
}

func scroll(in Input, at image.Point, dx, dy int) error {
	return cmp.Or(
		click(in, at, WheelDown, dy), click(in, at, WheelUp, -dy),
		click(in, at, WheelRight, dx), click(in, at, WheelLeft, -dx),
	)
}

func drag(ctx context.Context, in Input, path []image.Point, button Buttons) (err error) {
	at := path[0]
	defer func() { err = cmp.Or(err, in.Pointer(at, 0)) }()
	motions := dragMotions(path)
	for i, next := range motions {
		at = next
		rest := dragPace
		if i == 0 || i == len(motions)-1 {
			rest = dragRest
		}
		if err := cmp.Or(in.Pointer(at, button), in.Flush(ctx)); err != nil {
			return err
		}
		if err := pause(ctx, rest); err != nil {
			return err
		}
	}
	return nil
}

// dragMotions fills in the path, keeping each of its points.
func dragMotions(path []image.Point) []image.Point {
	length := 0
	for i := 1; i < len(path); i++ {
		length += distance(path[i-1], path[i])
	}
	// Even a short drag gets a few motions: the first that passes an app's threshold only starts the drag.
	stride := max(min(dragStride, length/4), length/dragSteps, 1)
	motions := []image.Point{path[0]}
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		steps := (distance(from, to) + stride - 1) / stride
		for step := 1; step <= steps; step++ {
			motions = append(motions, from.Add(to.Sub(from).Mul(step).Div(steps)))
		}
	}
	return motions
}

// distance is the larger of the two axes' distances, which is how toolkits measure.
func distance(a, b image.Point) int {
	return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y)
}
