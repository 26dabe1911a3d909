package vmctl

import (
	"context"
	"image"
)

// Buttons is the set of pointer buttons that are down, as RFB numbers them.
type Buttons uint8

// The buttons. A wheel notch is a press and a release.
const (
	ButtonLeft Buttons = 1 << iota
	ButtonMiddle
	ButtonRight
	WheelUp
	WheelDown
	WheelLeft
	WheelRight
)

// Keysym is an X11 key symbol.
type Keysym uint32

// Display is the picture of a desktop. It never includes the pointer. It is safe for concurrent use.
type Display interface {
	// Size may change while the desktop runs.
	Size() image.Point
	// Frame copies the current picture into dst, or into a new image when dst is nil or of another size.
	// The number grows with each change of the picture.
	Frame(dst *image.RGBA) (*image.RGBA, uint64)
	// Changed waits until the picture is newer than the given number. It returns the new number and
	// the bounds of all that was drawn since.
	Changed(ctx context.Context, since uint64) (uint64, image.Rectangle, error)
}

// Input is a desktop's pointer, keyboard and clipboard. Events arrive in the order of the calls.
type Input interface {
	Pointer(at image.Point, down Buttons) error
	Key(key Keysym, down bool) error
	// Flush returns when the desktop has taken in every event sent so far.
	Flush(ctx context.Context) error
	SetClipboard(text string) error
	// OnClipboard sets the function that is told when text is copied in the guest.
	OnClipboard(func(text string))
}

// Screen is what a person at the desktop has.
type Screen interface {
	Display
	Input
}
