package wire

import (
	"bytes"
	"sync"
)

const tailSize = 8 << 10

// Tail keeps the end of what a program writes, which is all of a long-running program's output that is
// ever reported. It is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailSize):]
	return len(p), nil
}

// Bytes is a copy of what is kept.
func (t *Tail) Bytes() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return bytes.Clone(t.data)
}

// String is what is kept, without the space around it.
func (t *Tail) String() string { return string(bytes.TrimSpace(t.Bytes())) }
