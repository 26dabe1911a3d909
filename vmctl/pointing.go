package vmctl

import (
	"cmp"
	"context"
	"image"
	"time"

	"deskstudio/model"
)

// PressMemory is an Input that knows its last button press. Perform needs it to keep two clicks apart.
type PressMemory interface {
	// LastPress gives the place and the time, which is zero if there was none. The wheel does not count.
	LastPress() (image.Point, time.Time)
}

// Toolkits join presses that are up to half a second and a few pixels apart, whatever came between them.
const (
	doubleClickTime  = 550 * time.Millisecond
	doubleClickReach = 8
)

// Apps skip motion that has piled up, and drag-and-drop needs an answer from the target before the release,
// so a drag is spread over time.
const (
	dragStride = 16 // pixels between two motions, on a short drag
	dragSteps  = 24 // motions on a long one, besides its own points
	dragPace   = 6 * time.Millisecond
	dragRest   = 60 * time.Millisecond // after the press, and before the release
)

func point(ctx context.Context, in Input, a model.Action) error {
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
		if err := in.Pointer(at, 0); err != nil {
			return err
		}
		switch a.Type {
		case model.Click:
			return click(in, at, button, 1)
		case model.DoubleClick:
			return click(in, at, button, 2)
		case model.TripleClick:
			return click(in, at, button, 3)
		case model.Scroll:
			return scroll(in, at, a.DX, a.DY)
		case model.Drag:
			return drag(ctx, in, pointerPath(a), button)
		default:
			return nil
		}
	})
}

// outlastDoubleClick waits only where a press would be joined to the one before it.
func outlastDoubleClick(ctx context.Context, in Input, at image.Point) error {
	memory, ok := in.(PressMemory)
	if !ok {
		return nil
	}
	last, when := memory.LastPress()
	if left := doubleClickTime - time.Since(when); left > 0 && distance(last, at) <= doubleClickReach {
		return pause(ctx, left)
	}
	return nil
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
