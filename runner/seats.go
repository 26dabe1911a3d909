package runner

import (
	"context"
	"slices"
	"sync"
)

// seats limits how many agents work at once, and seats them in the order that they asked.
type seats struct {
	size int

	mu    sync.Mutex
	queue []*seat // the first size of them are seated
}

// seat is one episode's place in the queue.
type seat struct {
	of     *seats
	seated chan struct{}
}

func (s *seats) ask() *seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	place := &seat{of: s, seated: make(chan struct{})}
	if s.queue = append(s.queue, place); len(s.queue) <= s.size {
		close(place.seated)
	}
	return place
}

// admit gives the wait for the seat, or nil if it is free already.
func (p *seat) admit() func(context.Context) error {
	select {
	case <-p.seated:
		return nil
	default:
	}
	return func(ctx context.Context) error {
		select {
		case <-p.seated:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
}

func (p *seat) leave() {
	s := p.of
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.queue, p)
	if s.queue = slices.Delete(s.queue, i, i+1); i < s.size && len(s.queue) >= s.size {
		close(s.queue[s.size-1].seated)
	}
}
