// Package wire is the protocol between the studio and the helper inside a desktop. It may import model and vmctl.
//
// It needs one reliable byte stream, which yamux divides into a stream for each call. The caller sends a
// Request and a body; the helper answers with a body and a Response. Closing the stream cancels the call.
// A frame is a 32-bit big-endian length and that many bytes. A message is one frame of JSON. A body is any
// number of frames and then an empty one, so that a body cut short is never taken for a whole one.
package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hashicorp/yamux"
)

const (
	// MaxMessage is the size of the largest message that either side accepts.
	MaxMessage = 96 << 20
	headerSize = 4
	chunkSize  = 256 << 10
)

// Multiplexing is the yamux configuration of the helper, which waits for the studio as long as the stream is open.
func Multiplexing() *yamux.Config {
	config := yamux.DefaultConfig()
	config.LogOutput = io.Discard
	config.EnableKeepAlive = false
	config.ConnectionWriteTimeout = 24 * time.Hour
	config.StreamOpenTimeout = 0
	config.MaxStreamWindowSize = 16 * chunkSize
	return config
}

// WriteMessage sends a value as one frame.
func WriteMessage(w io.Writer, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if len(data) > MaxMessage {
		return tooLong(int64(len(data)))
	}
	_, err = w.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), data...))
	return err
}

// ReadMessage reads one frame into a value. Memory grows with what arrives, not with what the frame claims.
func ReadMessage(r io.Reader, value any) error {
	size, err := readSize(r)
	if err != nil {
		return err
	}
	if size > MaxMessage {
		return tooLong(size)
	}
	data, err := io.ReadAll(io.LimitReader(r, size))
	if err != nil {
		return err
	}
	if int64(len(data)) < size {
		return io.ErrUnexpectedEOF
	}
	return json.Unmarshal(data, value)
}

func tooLong(size int64) error {
	return fmt.Errorf("a message of %d bytes is past the limit of %d", size, MaxMessage)
}

func readSize(r io.Reader) (int64, error) {
	var header [headerSize]byte
	_, err := io.ReadFull(r, header[:])
	return int64(binary.BigEndian.Uint32(header[:])), unexpected(err)
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// BodyWriter frames what is written to it.
type BodyWriter struct{ To io.Writer }

func (b BodyWriter) Write(p []byte) (int, error) {
	for sent := 0; sent < len(p); sent += chunkSize {
		chunk := p[sent:min(sent+chunkSize, len(p))]
		frame := binary.BigEndian.AppendUint32(make([]byte, 0, headerSize+len(chunk)), uint32(len(chunk)))
		if _, err := b.To.Write(append(frame, chunk...)); err != nil {
			return sent, err
		}
	}
	return len(p), nil
}

// End marks the body as whole.
func (b BodyWriter) End() error {
	_, err := b.To.Write(make([]byte, headerSize))
	return err
}

// BodyReader reads one body. It gives io.EOF only at the end of a whole one.
type BodyReader struct {
	From  io.Reader
	left  int64
	ended bool
}

func (b *BodyReader) Read(p []byte) (int, error) {
	if b.left == 0 && !b.ended {
		size, err := readSize(b.From)
		if err != nil {
			return 0, err
		}
		b.left, b.ended = size, size == 0
	}
	if b.ended {
		return 0, io.EOF
	}
	n, err := b.From.Read(p[:min(int64(len(p)), b.left)])
	b.left -= int64(n)
	return n, unexpected(err)
}
