package vnc

import (
	"image"
	"sync"
	"time"

	"deskstudio/vmctl"
)

const mouseButtons = vmctl.ButtonLeft | vmctl.ButtonMiddle | vmctl.ButtonRight

// pointer is what the server was last told.
type pointer struct {
	mu        sync.Mutex
	down      vmctl.Buttons
	pressedAt image.Point
	pressed   time.Time
	unflushed bool // the server may not have seen the press yet
}

// Pointer implements vmctl.Input. A place off the screen is taken for the nearest on it.
func (c *Client) Pointer(at image.Point, down vmctl.Buttons) error {
	size := c.Size()
	at = image.Pt(max(0, min(at.X, size.X-1)), max(0, min(at.Y, size.Y-1)))
	p := &c.pointer
	p.mu.Lock()
	defer p.mu.Unlock()
	if down&^p.down&mouseButtons != 0 {
		p.pressedAt, p.pressed, p.unflushed = at, time.Now(), true
	}
	p.down = down
	return c.wire.send(pointerEvent(at, down))
}

// followPointer repeats a move that a program in the guest made, or Xvnc would start to paint the pointer.
func (c *Client) followPointer(at image.Point) error {
	c.pointer.mu.Lock()
	defer c.pointer.mu.Unlock()
	return c.wire.send(pointerEvent(at, c.pointer.down))
}

// LastPress implements vmctl.PressMemory.
func (c *Client) LastPress() (image.Point, time.Time) {
	c.pointer.mu.Lock()
	defer c.pointer.mu.Unlock()
	return c.pointer.pressedAt, c.pointer.pressed
}

// flushed dates the last press by its arrival: a busy server stamps it later than it was sent.
func (p *pointer) flushed() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unflushed {
		p.pressed, p.unflushed = time.Now(), false
	}
}

// Key implements vmctl.Input.
func (c *Client) Key(key vmctl.Keysym, down bool) error {
	return c.wire.send(keyEvent(key, down))
}
