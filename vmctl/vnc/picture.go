package vnc

import (
	"bytes"
	"context"
	"image"
	"slices"
	"sync"
)

// history is how many changes are remembered. Anyone further behind is told that everything changed.
const history = 256

// picture is the screen as of the last whole update.
type picture struct {
	mu      sync.RWMutex
	pixels  *image.RGBA
	version uint64
	changes [history]image.Rectangle // by version, modulo history
	newer   chan struct{}            // closed and replaced at each change
}

func newPicture() *picture {
	return &picture{pixels: &image.RGBA{}, newer: make(chan struct{})}
}

// publish takes in the drawn areas of src. Servers send more than has changed, so only real differences count:
// that is what lets a caret be told from a repaint.
func (p *picture) publish(src *image.RGBA, drawn []image.Rectangle) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var changed image.Rectangle
	if p.pixels.Rect != src.Rect {
		p.pixels = &image.RGBA{Pix: slices.Clone(src.Pix), Stride: src.Stride, Rect: src.Rect}
		changed = src.Rect
	} else {
		for _, area := range drawn {
			changed = copyChanges(p.pixels, src, area, changed)
		}
	}
	if changed.Empty() {
		return
	}
	p.version++
	p.changes[p.version%history] = changed
	close(p.newer)
	p.newer = make(chan struct{})
}

// copyChanges copies an area, and widens changed to hold each pixel that differed.
func copyChanges(dst, src *image.RGBA, area, changed image.Rectangle) image.Rectangle {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		to, from := row(dst, area, y), row(src, area, y)
		if bytes.Equal(to, from) {
			continue
		}
		same := func(x int) bool { i := 4 * (x - area.Min.X); return [4]byte(to[i:]) == [4]byte(from[i:]) }
		left, right := area.Min.X, area.Max.X
		for (changed.Empty() || left < changed.Min.X) && left < right && same(left) {
			left++
		}
		for (changed.Empty() || right > changed.Max.X) && left < right && same(right-1) {
			right--
		}
		changed = changed.Union(image.Rect(left, y, right, y+1))
		copy(to, from)
	}
	return changed
}

// since gives the version and what has changed after an earlier one, or else a channel to wait on.
func (p *picture) since(seen uint64) (uint64, image.Rectangle, <-chan struct{}) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if p.version <= seen {
		return seen, image.Rectangle{}, p.newer
	}
	if p.version-seen > history {
		return p.version, p.pixels.Rect, nil
	}
	var changed image.Rectangle
	for v := seen + 1; v <= p.version; v++ {
		changed = changed.Union(p.changes[v%history])
	}
	return p.version, changed.Intersect(p.pixels.Rect), nil
}

// Size implements vmctl.Display.
func (c *Client) Size() image.Point {
	c.picture.mu.RLock()
	defer c.picture.mu.RUnlock()
	return c.picture.pixels.Rect.Max
}

// Version gives the number that Frame would, without the copy.
func (c *Client) Version() uint64 {
	c.picture.mu.RLock()
	defer c.picture.mu.RUnlock()
	return c.picture.version
}

// Frame implements vmctl.Display. After the connection has ended it gives the last picture.
func (c *Client) Frame(dst *image.RGBA) (*image.RGBA, uint64) {
	c.picture.mu.RLock()
	defer c.picture.mu.RUnlock()
	src := c.picture.pixels
	if dst == nil || dst.Rect != src.Rect || dst.Stride != src.Stride {
		dst = image.NewRGBA(src.Rect)
	}
	copy(dst.Pix, src.Pix)
	return dst, c.picture.version
}

// Changed implements vmctl.Display. The bounds are those of the pixels that differ.
func (c *Client) Changed(ctx context.Context, since uint64) (uint64, image.Rectangle, error) {
	for {
		version, changed, newer := c.picture.since(since)
		if newer == nil {
			return version, changed, nil
		}
		if err := c.await(ctx, newer); err != nil {
			return since, image.Rectangle{}, err
		}
	}
}

// await waits for a signal, for as long as the context and the connection last.
func (c *Client) await(ctx context.Context, signal <-chan struct{}) error {
	select {
	case <-signal:
		return nil
	case <-c.Done():
		return c.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}
