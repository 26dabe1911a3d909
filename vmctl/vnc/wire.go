package vnc

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"deskstudio/vmctl"
)

const (
	writeDeadline = 30 * time.Second
	readBuffer    = 256 << 10
)

// wire is the connection, with what go-vnc leaves out: buffered reads, whole writes with a deadline,
// and an end that is noticed and has a reason.
type wire struct {
	conn    net.Conn
	in      *bufio.Reader
	writing sync.Mutex

	once sync.Once
	done chan struct{}
	err  error // set before done is closed
}

func newWire(conn net.Conn) *wire {
	return &wire{conn: conn, in: bufio.NewReaderSize(conn, readBuffer), done: make(chan struct{})}
}

// send writes one message whole.
func (w *wire) send(message []byte) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	err := w.conn.SetWriteDeadline(time.Now().Add(writeDeadline))
	if err == nil {
		_, err = w.conn.Write(message)
	}
	if err != nil {
		w.end(err)
	}
	return w.failure()
}

// end closes the connection. The first reason given is the one that is kept.
func (w *wire) end(reason error) {
	w.once.Do(func() {
		if errors.Is(reason, io.EOF) || errors.Is(reason, io.ErrUnexpectedEOF) {
			reason = errors.New("the VNC server hung up")
		} else if _, ok := errors.AsType[*net.OpError](reason); ok {
			reason = vmctl.WithoutAddress(reason)
		}
		w.err = fmt.Errorf("%w: %w", vmctl.ErrLost, reason)
		close(w.done)
		_ = w.conn.Close()
	})
}

func (w *wire) failure() error {
	select {
	case <-w.done:
		return w.err
	default:
		return nil
	}
}

// next gives the next few bytes, which are valid until the following read.
func next(in *bufio.Reader, n int) ([]byte, error) {
	data, err := in.Peek(n)
	if err != nil {
		return nil, err
	}
	_, err = in.Discard(n)
	return data, err
}
