// Package pictures decodes stored screenshots at the size at which they are shown, and keeps the latest under a memory cap.
// It may import model.
package pictures

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"deskstudio/model"
)

// Request names a picture at a size.
type Request struct {
	Hash   model.Hash
	Crop   image.Rectangle // empty for the whole picture
	Unlike model.Hash      // if set, Crop is moved to where the picture differs most from this one
	Fit    image.Point     // the picture is shrunk to fit in this many pixels, and never enlarged
}

// Picture is a decoded part of a stored picture. Its pixels are shared, and must not be changed.
type Picture struct {
	Pixels *image.RGBA
	Shows  image.Rectangle // the part of the stored picture that Pixels holds
}

// Cache decodes one picture at a time, so that a fast scroll costs one core and one screenshot's memory.
// It is safe for concurrent use.
type Cache struct {
	turn chan struct{}

	mu     sync.Mutex
	recent *simplelru.LRU[Request, Picture]
	bytes  int
	limit  int
}

// NewCache makes a cache that holds at most limit bytes of pixels.
func NewCache(limit int) *Cache {
	c := &Cache{turn: make(chan struct{}, 1), limit: limit}
	// NewLRU fails only for a size below one.
	c.recent, _ = simplelru.NewLRU(math.MaxInt, func(_ Request, p Picture) { c.bytes -= len(p.Pixels.Pix) })
	return c
}

// Peek gives a picture that is already decoded. It never waits for the disk.
func (c *Cache) Peek(request Request) (Picture, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.recent.Get(request)
}

// Load gives the picture, reading it from the store if need be. A load that is cancelled before its turn costs nothing.
func (c *Cache) Load(ctx context.Context, store *model.Store, request Request) (Picture, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return Picture{}, err
	}
	if picture, ok := c.Peek(request); ok {
		return picture, nil
	}
	picture, err := decode(store, request)
	if err != nil {
		return Picture{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent.Add(request, picture)
	c.bytes += len(picture.Pixels.Pix)
	for c.bytes > c.limit {
		c.recent.RemoveOldest()
	}
	return picture, nil
}

// Bytes is the memory that the cached pixels take.
func (c *Cache) Bytes() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bytes
}
