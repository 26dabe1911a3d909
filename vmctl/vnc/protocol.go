package vnc

import (
	"encoding/binary"
	"image"
	"io"
	"slices"

	govnc "github.com/mitchellh/go-vnc"

	"deskstudio/vmctl"
)

// Message types, from RFC 6143 and the RFB community's extensions.
const (
	serverUpdate    = 0
	serverColourMap = 1
	serverCutText   = 3

	clientPixelFormat   = 0
	clientEncodings     = 2
	clientUpdateRequest = 3
	clientKey           = 4
	clientPointer       = 5
	clientCutText       = 6

	eitherFence = 248
)

// Encodings, and the pseudo-encodings through which a client says what else it understands.
const (
	encodingRaw      int32 = 0
	encodingCopyRect int32 = 1
	encodingZRLE     int32 = 16

	pseudoDesktopSize int32 = -223
	pseudoCursor      int32 = -239
	pseudoFence       int32 = -312
	pseudoCursorMoved int32 = 0x574d5666
	pseudoClipboard   int32 = 0xc0a1e5ce - 1<<32
)

// serverMessage puts one of our readers into go-vnc's loop, which would drop its error.
type serverMessage struct {
	kind uint8
	read func() error
	wire *wire
}

func (m serverMessage) Type() uint8 { return m.kind }

func (m serverMessage) Read(*govnc.ClientConn, io.Reader) (govnc.ServerMessage, error) {
	err := m.read()
	if err != nil {
		m.wire.end(err)
	}
	return m, err
}

func (c *Client) messages() []govnc.ServerMessage {
	return []govnc.ServerMessage{
		serverMessage{serverUpdate, c.readUpdate, c.wire},
		serverMessage{serverColourMap, c.skipColourMap, c.wire},
		serverMessage{serverCutText, c.readCutText, c.wire},
		serverMessage{eitherFence, c.readFence, c.wire},
	}
}

// setPixelFormat asks for blue, green, red and a spare byte: X servers and QEMU have that, and convert nothing.
func setPixelFormat() []byte {
	return []byte{
		clientPixelFormat, 0, 0, 0,
		32, 24, 0, 1, // bits, depth, little-endian, true colour
		0, 255, 0, 255, 0, 255, // the largest red, green and blue
		16, 8, 0, // their shifts
		0, 0, 0,
	}
}

func setEncodings(compress bool) []byte {
	encodings := []int32{
		encodingCopyRect, encodingRaw,
		pseudoDesktopSize, pseudoCursor, pseudoCursorMoved, pseudoFence, pseudoClipboard,
	}
	if compress {
		encodings = slices.Insert(encodings, 1, encodingZRLE)
	}
	message := []byte{clientEncodings, 0, 0, byte(len(encodings))}
	for _, encoding := range encodings {
		message = binary.BigEndian.AppendUint32(message, uint32(encoding))
	}
	return message
}

func updateRequest(area image.Rectangle, onlyChanges bool) []byte {
	return appendPoint(appendPoint([]byte{clientUpdateRequest, flag(onlyChanges)}, area.Min), area.Size())
}

func keyEvent(key vmctl.Keysym, down bool) []byte {
	return binary.BigEndian.AppendUint32([]byte{clientKey, flag(down), 0, 0}, uint32(key))
}

func pointerEvent(at image.Point, down vmctl.Buttons) []byte {
	return appendPoint([]byte{clientPointer, byte(down)}, at)
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func appendPoint(message []byte, p image.Point) []byte {
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(message, uint16(p.X)), uint16(p.Y))
}

func readPoint(data []byte) image.Point {
	return image.Pt(int(binary.BigEndian.Uint16(data)), int(binary.BigEndian.Uint16(data[2:])))
}
