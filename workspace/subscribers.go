package workspace

import (
	"maps"
	"slices"
	"sync"
)

// subscribers are the functions that want to hear of a change.
type subscribers struct {
	mu   sync.Mutex
	next int
	all  map[int]func()
}

// Subscribe has f called after each change, from any goroutine, until cancel is called.
func (s *subscribers) Subscribe(f func()) (cancel func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.all == nil {
		s.all = map[int]func(){}
	}
	id := s.next
	s.next++
	s.all[id] = f
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.all, id)
	}
}

func (s *subscribers) notify() {
	s.mu.Lock()
	all := slices.Collect(maps.Values(s.all))
	s.mu.Unlock()
	for _, f := range all {
		f()
	}
}
