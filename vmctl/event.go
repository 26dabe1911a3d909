package vmctl

import (
	"context"
	"fmt"
	"image"
	"time"
)

// EventKind says which fields of an Event are in use.
type EventKind uint8

// The kinds of event.
const (
	PointerEvent EventKind = iota // At, Buttons
	KeyEvent                      // Key, Down
	TextEvent                     // Text
)

// Event is one piece of a person's raw input. Modifiers are events of their own: Shift+a is Shift down, then
// 'A' down and up. A key that repeats gives further Down events. Text that no key of the guest's keyboard
// types, such as é or an input method's result, is a TextEvent.
type Event struct {
	Kind    EventKind
	At      image.Point // in the guest's pixels
	Buttons Buttons     // all that are down
	Key     Keysym
	Down    bool
	Text    string
	Time    time.Time
}

// Send passes an event to the desktop. Events sent from one goroutine arrive in order.
func Send(ctx context.Context, d Desktop, e Event) error {
	switch e.Kind {
	case PointerEvent:
		return sendPointer(ctx, d, e)
	case KeyEvent:
		return d.Screen().Key(e.Key, e.Down)
	case TextEvent:
		return typeText(ctx, d, e.Text)
	default:
		return fmt.Errorf("unknown kind of event %d", e.Kind)
	}
}

func sendPointer(ctx context.Context, d Desktop, e Event) error {
	_, before := lastPress(d.Screen())
	if err := d.Screen().Pointer(e.At, e.Buttons); err != nil {
		return err
	}
	if _, after := lastPress(d.Screen()); after.Equal(before) {
		return nil
	}
	return awaitPresses(ctx, d)
}

// typeText types from inside the guest, since VNC servers lose keys that their keyboard lacks. That is a
// second road, so earlier input must have arrived first; later input is safe, as Type returns on delivery.
func typeText(ctx context.Context, d Desktop, text string) error {
	if err := d.Screen().Flush(ctx); err != nil || text == "" {
		return err
	}
	return d.Guest().Type(ctx, text)
}
