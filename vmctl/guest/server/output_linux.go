package server

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"deskstudio/vmctl/guest/wire"
)

// output collects what a command writes to a pipe. Programs that the command left in the background share the
// pipe: they are not waited for, and may go on writing to it.
type output struct {
	reader, writer *os.File
	collected      chan struct{}
}

func newOutput(into io.Writer) (*output, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	o := &output{reader: reader, writer: writer, collected: make(chan struct{})}
	go func() {
		defer reader.Close()
		if _, err := io.Copy(into, reader); err != nil {
			_ = reader.SetReadDeadline(time.Time{})
			_, _ = io.CopyN(into, reader, o.waiting())
		}
		close(o.collected)
		_, _ = io.Copy(io.Discard, reader)
	}()
	return o, nil
}

// waiting is the number of bytes in the pipe.
func (o *output) waiting() (size int64) {
	if raw, err := o.reader.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			n, _ := unix.IoctlGetUint32(int(fd), unix.TIOCINQ)
			size = int64(n)
		})
	}
	return size
}

// finish returns once all that has been written so far is collected.
func (o *output) finish() {
	_ = o.writer.Close()
	_ = o.reader.SetReadDeadline(time.Now())
	<-o.collected
}

// head keeps the start of an output, and says when there is more than the limit.
type head struct {
	data     []byte
	overflow func()
}

func (h *head) Write(p []byte) (int, error) {
	room := wire.MaxOutput - len(h.data)
	if len(p) > room {
		h.overflow()
	}
	h.data = append(h.data, p[:min(len(p), room)]...)
	return len(p), nil
}
