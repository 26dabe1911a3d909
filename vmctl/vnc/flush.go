package vnc

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"deskstudio/vmctl"
)

// A fence's flags.
const (
	fenceBlockBefore = 1 << 0
	fenceBlockAfter  = 1 << 1
	fenceRequest     = 1 << 31
)

const (
	maxFencePayload = 64
	flushDeadline   = 30 * time.Second
)

// flusher matches the server's answers to the round trip in progress.
type flusher struct {
	turn chan struct{} // holds a token while no Flush runs

	mu       sync.Mutex
	serial   uint64
	probe    image.Rectangle // the pixel that is awaited, from a server without fences
	answered chan struct{}   // nil when nothing is awaited
}

func newFlusher() flusher {
	turn := make(chan struct{}, 1)
	turn <- struct{}{}
	return flusher{turn: turn}
}

// Flush implements vmctl.Input. A server that does not answer in 30 seconds is lost.
func (c *Client) Flush(ctx context.Context) error {
	if err := c.await(ctx, c.flusher.turn); err != nil {
		return err
	}
	defer func() { c.flusher.turn <- struct{}{} }()
	deadline := vmctl.Stretch(ctx, flushDeadline)
	watchdog := time.AfterFunc(deadline, func() {
		c.wire.end(&vmctl.TimeoutError{Wait: vmctl.Wait{For: "the VNC server to take in input", Deadline: deadline}})
	})
	defer watchdog.Stop()

	roundTrip := c.probeTwice
	if c.hasFence.Load() {
		roundTrip = c.fence
	}
	if err := roundTrip(ctx); err != nil {
		return err
	}
	c.pointer.flushed()
	return nil
}

func (c *Client) fence(ctx context.Context) error {
	serial, answered := c.flusher.expect(image.Rectangle{})
	if err := c.wire.send(fenceMessage(fenceRequest|fenceBlockBefore, binary.BigEndian.AppendUint64(nil, serial))); err != nil {
		return err
	}
	return c.await(ctx, answered)
}

// probeTwice asks for one pixel, which a server must send whether or not it changed. The first update that
// holds it may have been under way already, in answer to the standing request for changes; the second cannot.
// Each flush takes another pixel, so that a late answer to the last flush does not count.
func (c *Client) probeTwice(ctx context.Context) error {
	x := int(c.flusher.serial * probeSpacing % uint64(c.Size().X))
	for range 2 {
		probe := image.Rect(x, 0, x+1, 1)
		_, answered := c.flusher.expect(probe)
		if err := c.wire.send(updateRequest(probe, false)); err != nil {
			return err
		}
		if err := c.await(ctx, answered); err != nil {
			return err
		}
	}
	return nil
}

// probeSpacing is wider than the tiles to which servers round a request.
const probeSpacing = 67

func (f *flusher) expect(probe image.Rectangle) (uint64, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.serial++
	f.probe, f.answered = probe, make(chan struct{})
	return f.serial, f.answered
}

// answerIf ends the wait in progress if the test, which runs under the lock, holds.
func (f *flusher) answerIf(matches func() bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.answered != nil && matches() {
		close(f.answered)
		f.answered = nil
	}
}

// sawPixels takes an update's areas. After a resize the probe may be off the screen, and any update will do.
func (f *flusher) sawPixels(drawn []image.Rectangle, screen image.Rectangle) {
	f.answerIf(func() bool {
		return !f.probe.Empty() && (slices.ContainsFunc(drawn, f.probe.In) || !f.probe.In(screen))
	})
}

// readFence takes the answer to our fence, or answers the server's, whose first says that it has fences.
func (c *Client) readFence() error {
	head, err := next(c.wire.in, 8)
	if err != nil {
		return err
	}
	flags, length := binary.BigEndian.Uint32(head[3:]), int(head[7])
	if length > maxFencePayload {
		return fmt.Errorf("the VNC server sent a fence of %d bytes; the limit is %d", length, maxFencePayload)
	}
	payload, err := next(c.wire.in, length)
	if err != nil {
		return err
	}
	if flags&fenceRequest != 0 {
		c.hasFence.Store(true)
		// Messages are handled one at a time, which is all that these two flags ask.
		return c.wire.send(fenceMessage(flags&(fenceBlockBefore|fenceBlockAfter), payload))
	}
	c.flusher.answerIf(func() bool { return length == 8 && binary.BigEndian.Uint64(payload) == c.flusher.serial })
	return nil
}

func fenceMessage(flags uint32, payload []byte) []byte {
	message := binary.BigEndian.AppendUint32([]byte{eitherFence, 0, 0, 0}, flags)
	return append(append(message, byte(len(payload))), payload...)
}
