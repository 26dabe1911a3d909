package vnc

import (
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
)

// script plays a server: the test says its bytes, and reads what the client sent.
type script struct {
	conn net.Conn
	sent chan []byte // one entry for each of the client's writes
}

func newScript(t testing.TB) (*script, net.Conn) {
	server, client := net.Pipe()
	t.Cleanup(func() { _ = server.Close() })
	s := &script{conn: server, sent: make(chan []byte, 1024)}
	go func() {
		defer close(s.sent)
		buffer := make([]byte, 1<<16)
		for {
			n, err := server.Read(buffer)
			if err != nil {
				return
			}
			select {
			case s.sent <- slices.Clone(buffer[:n]):
			default:
			}
		}
	}()
	return s, client
}

// say ignores errors: a client may rightly hang up in the middle.
func (s *script) say(parts ...[]byte) { _, _ = s.conn.Write(slices.Concat(parts...)) }

// hear skips to the client's next message that starts with these bytes.
func (s *script) hear(t *testing.T, prefix ...byte) []byte {
	t.Helper()
	for message := range s.sent {
		if len(message) >= len(prefix) && slices.Equal(message[:len(prefix)], prefix) {
			return message
		}
	}
	require.NoError(t, io.ErrUnexpectedEOF, "waiting for %v", prefix)
	return nil
}

var scriptScreen = image.Rect(0, 0, 200, 8)

// greeting is a handshake up to the security result.
const greeting = "RFB 003.008\n\x01\x01"

func connectScript(t testing.TB) (*script, *Client) {
	s, conn := newScript(t)
	go s.say([]byte(greeting), u32(0), serverInit(scriptScreen.Max, 0), update(raw(scriptScreen, 0)))
	c, err := Connect(t.Context(), conn, Options{})
	require.NoError(t, err)
	return s, c
}

func u32(v uint32) []byte { return binary.BigEndian.AppendUint32(nil, v) }

func serverInit(size image.Point, nameLength uint32) []byte {
	return slices.Concat(appendPoint(nil, size), setPixelFormat()[4:], u32(nameLength))
}

func update(rectangles ...[]byte) []byte {
	return append([]byte{serverUpdate, 0, 0, byte(len(rectangles))}, slices.Concat(rectangles...)...)
}

func rectangle(area image.Rectangle, encoding int32, body ...byte) []byte {
	return slices.Concat(appendPoint(appendPoint(nil, area.Min), area.Size()), u32(uint32(encoding)), body)
}

func raw(area image.Rectangle, rgb uint32) []byte {
	return rectangle(area, encodingRaw, slices.Repeat(binary.LittleEndian.AppendUint32(nil, rgb), area.Dx()*area.Dy())...)
}

func cutText(length int32, body ...byte) []byte {
	return slices.Concat([]byte{serverCutText, 0, 0, 0}, u32(uint32(length)), body)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	wait := vmctl.Wait{For: what, Deadline: 20 * time.Second}
	require.NoError(t, wait.Until(t.Context(), func(context.Context) (bool, error) { return holds(), nil }))
}

func awaitPixel(t *testing.T, c *Client, at image.Point, rgb uint32) {
	t.Helper()
	eventually(t, "a pixel's colour", func() bool {
		frame, _ := c.Frame(nil)
		return frame.RGBAAt(at.X, at.Y) == color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
	})
}
