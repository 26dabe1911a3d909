package vnc

import (
	"encoding/binary"
	"fmt"
	"image"
)

// The largest screen: 8K, in either direction.
const (
	maxSide   = 16384
	maxPixels = 7680 * 4320
)

// canvas is what the message loop draws on. Others see its pixels only once an update is whole.
type canvas struct {
	*image.RGBA
	drawn   []image.Rectangle // by the update in progress
	resized bool              // and not drawn on since
}

func (c *canvas) resize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide || size.X*size.Y > maxPixels {
		return fmt.Errorf("a screen of %dx%d is empty, or past the limit of %d pixels", size.X, size.Y, maxPixels)
	}
	if c.RGBA != nil && c.Rect.Max == size {
		return nil
	}
	c.RGBA = image.NewRGBA(image.Rectangle{Max: size})
	for i := 3; i < len(c.Pix); i += 4 {
		c.Pix[i] = 0xff
	}
	c.drawn, c.resized = c.drawn[:0], true
	return nil
}

// readUpdate reads a FramebufferUpdate, publishes it, and asks for the next.
func (c *Client) readUpdate() error {
	head, err := next(c.wire.in, 3)
	if err != nil {
		return err
	}
	before := c.canvas.Rect
	c.canvas.drawn = c.canvas.drawn[:0]
	for range binary.BigEndian.Uint16(head[1:]) {
		if err := c.readRectangle(); err != nil {
			return err
		}
	}
	// A new size is shown with its first pixels, not as a black screen.
	if len(c.canvas.drawn) > 0 {
		c.picture.publish(c.canvas.RGBA, c.canvas.drawn)
		c.flusher.sawPixels(c.canvas.drawn, c.canvas.Rect)
		c.canvas.resized = false
		c.show.Do(func() { close(c.shown) })
	}
	return c.wire.send(updateRequest(c.canvas.Rect, c.canvas.Rect == before && !c.canvas.resized))
}

func (c *Client) readRectangle() error {
	head, err := next(c.wire.in, 12)
	if err != nil {
		return err
	}
	at, size, encoding := readPoint(head), readPoint(head[4:]), int32(binary.BigEndian.Uint32(head[8:]))
	switch encoding {
	case pseudoDesktopSize:
		return c.canvas.resize(size)
	case pseudoCursor: // asked for only so that it stays out of the picture: pixels, then a mask
		_, err := c.wire.in.Discard((4*size.X + (size.X+7)/8) * size.Y)
		return err
	case pseudoCursorMoved:
		return c.followPointer(at)
	}
	decoder, ok := c.decoders[encoding]
	if !ok {
		return fmt.Errorf("the VNC server used encoding %d, which was not offered", encoding)
	}
	area := image.Rectangle{Min: at, Max: at.Add(size)}
	if area.Max.X > c.canvas.Rect.Max.X || area.Max.Y > c.canvas.Rect.Max.Y {
		return fmt.Errorf("the VNC server drew %v, outside its screen %v", area, c.canvas.Rect)
	}
	if !area.Empty() {
		c.canvas.drawn = append(c.canvas.drawn, area)
	}
	return decoder.decode(c.wire.in, c.canvas.RGBA, area)
}

// skipColourMap reads SetColourMapEntries, which means nothing in true colour.
func (c *Client) skipColourMap() error {
	head, err := next(c.wire.in, 5)
	if err != nil {
		return err
	}
	_, err = c.wire.in.Discard(6 * int(binary.BigEndian.Uint16(head[3:])))
	return err
}
