package vmctl

import (
	"context"
	"image"
	"time"
)

// PressBarrier is a Guest that can wait for its window manager. That holds each button press back while it moves
// the focus, and keys that come meanwhile would overtake the click.
type PressBarrier interface {
	// AwaitPresses returns when the presses that the desktop has taken in, up to a triple click, have been passed on.
	AwaitPresses(ctx context.Context) error
}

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

func awaitPresses(ctx context.Context, d Desktop) error {
	barrier, ok := d.Guest().(PressBarrier)
	if !ok {
		return nil
	}
	if err := d.Screen().Flush(ctx); err != nil {
		return err
	}
	return barrier.AwaitPresses(ctx)
}

// lastPress gives a zero time for an input that has no memory.
func lastPress(in Input) (image.Point, time.Time) {
	if memory, ok := in.(PressMemory); ok {
		return memory.LastPress()
	}
	return image.Point{}, time.Time{}
}

// outlastDoubleClick waits only where a press would be joined to the one before it.
func outlastDoubleClick(ctx context.Context, in Input, at image.Point) error {
	last, when := lastPress(in)
	if left := doubleClickTime - time.Since(when); left > 0 && distance(last, at) <= doubleClickReach {
		return pause(ctx, left)
	}
	return nil
}
