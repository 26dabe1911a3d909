package evaldsl

import (
	"container/list"
	"context"
	"sync"

	"deskstudio/evaldsl/fault"
)

// documents holds parsed files by content, across programs, so that judging again after a keystroke parses nothing.
var documents = &cache{capacity: 512 << 20}

// cache keeps the most recently used documents up to a total weight. Callers that want the same one share one read.
type cache struct {
	capacity int64

	mu      sync.Mutex
	weight  int64
	entries map[string]*cached
	recent  list.List // of *cached, once they are read
}

type cached struct {
	outcome
	key    string
	weight int64
	ready  chan struct{}
	place  *list.Element
}

func (c *cache) get(ctx context.Context, key string, read func() (any, int64, error)) (any, error) {
	for {
		entry, mine := c.claim(key)
		if mine {
			entry.document, entry.weight, entry.err = read()
			c.settle(entry)
			return entry.document, entry.err
		}
		select {
		case <-ctx.Done():
			return nil, fault.Undecided(ctx.Err())
		case <-entry.ready:
		}
		if !fault.IsUndecided(entry.err) { // otherwise it was the other caller's trouble, such as a cancelled context
			return entry.document, entry.err
		}
	}
}

func (c *cache) claim(key string) (entry *cached, mine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry = c.entries[key]; entry != nil {
		if entry.place != nil {
			c.recent.MoveToFront(entry.place)
		}
		return entry, false
	}
	if c.entries == nil {
		c.entries = map[string]*cached{}
	}
	entry = &cached{key: key, ready: make(chan struct{})}
	c.entries[key] = entry
	return entry, true
}

func (c *cache) settle(entry *cached) {
	const overhead = 4 << 10
	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(entry.ready)
	if fault.IsUndecided(entry.err) {
		delete(c.entries, entry.key)
		return
	}
	entry.weight += overhead
	c.weight += entry.weight
	entry.place = c.recent.PushFront(entry)
	for c.weight > c.capacity && c.recent.Len() > 1 {
		oldest := c.recent.Remove(c.recent.Back()).(*cached)
		c.weight -= oldest.weight
		delete(c.entries, oldest.key)
	}
}
