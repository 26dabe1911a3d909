package vnc

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"

	"deskstudio/vmctl"
)

// inputLog knows whether a drop may have cost input. Sending it again is no cure: it may have arrived.
type inputLog struct {
	sync.Mutex          // held while an event is written
	sent, confirmed int // presses of keys and buttons
	at              image.Point
	moved           bool
	buttons         vmctl.Buttons
	keys            map[vmctl.Keysym]bool
}

// drop reports whether input was on its way, or held: a server lets go of all that a lost client held.
func (log *inputLog) drop() (inDoubt bool) {
	log.Lock()
	defer log.Unlock()
	inDoubt = log.confirmed < log.sent || log.buttons != 0 || len(log.keys) > 0
	log.confirmed, log.buttons, log.keys = log.sent, 0, nil
	return inDoubt
}

// send writes an event, and has it confirmed soon if it is a press. An event that could not be written goes to the next connection.
func (l *Link) send(write func(*Client) error, note func(*inputLog) (press bool)) error {
	return l.with(context.Background(), func(c *Client) error {
		l.input.Lock()
		defer l.input.Unlock()
		if err := write(c); err != nil {
			return err
		}
		if note(&l.input) {
			l.input.sent++
			select {
			case l.confirm <- struct{}{}:
			default:
			}
		}
		return nil
	})
}

// Pointer implements vmctl.Input.
func (l *Link) Pointer(at image.Point, down vmctl.Buttons) error {
	return l.send(func(c *Client) error { return c.Pointer(at, down) }, func(log *inputLog) bool {
		press := down&^log.buttons != 0
		log.at, log.moved, log.buttons = at, true, down
		return press
	})
}

// Key implements vmctl.Input.
func (l *Link) Key(key vmctl.Keysym, down bool) error {
	return l.send(func(c *Client) error { return c.Key(key, down) }, func(log *inputLog) bool {
		if log.keys == nil {
			log.keys = map[vmctl.Keysym]bool{}
		}
		if log.keys[key] = true; !down {
			delete(log.keys, key)
		}
		return down
	})
}

// Flush implements vmctl.Input.
func (l *Link) Flush(ctx context.Context) error {
	return l.with(ctx, func(c *Client) error { return l.flush(ctx, c) })
}

func (l *Link) flush(ctx context.Context, c *Client) error {
	l.input.Lock()
	sent := l.input.sent
	l.input.Unlock()
	if err := c.Flush(ctx); err != nil {
		return err
	}
	l.input.Lock()
	defer l.input.Unlock()
	l.input.confirmed = max(l.input.confirmed, sent)
	return nil
}

// LastPress implements vmctl.PressMemory.
func (l *Link) LastPress() (image.Point, time.Time) {
	c, _ := l.current()
	return c.LastPress()
}

// SetClipboard implements vmctl.Input. It does not wait for a connection.
func (l *Link) SetClipboard(text string) error {
	c, _ := l.current()
	err := c.SetClipboard(text)
	if errors.Is(err, vmctl.ErrLost) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.offer, err = &text, l.Err()
	}
	return err
}

// Offered implements vmctl.ClipboardMemory.
func (l *Link) Offered() string {
	c, _ := l.current()
	return c.Offered()
}

// OnClipboard implements vmctl.Input.
func (l *Link) OnClipboard(listener func(text string)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listener = listener
	l.client.OnClipboard(listener)
}
