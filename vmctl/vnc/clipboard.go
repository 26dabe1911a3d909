package vnc

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"sync"

	"golang.org/x/text/encoding/charmap"
)

// maxClipboard is the most text that crosses, in bytes. More from the guest is skipped.
const maxClipboard = 16 << 20

// The Extended Clipboard's flags: the one format that we use, and the actions.
const (
	clipText    = 1 << 0
	clipCaps    = 1 << 24
	clipRequest = 1 << 25
	clipPeek    = 1 << 26
	clipNotify  = 1 << 27
	clipProvide = 1 << 28
)

type clipboard struct {
	mu       sync.Mutex
	extended bool // the server takes UTF-8, and fetches it when a program pastes
	offered  string
	replaced bool // the guest has copied something since the offer
	listener func(string)
}

// SetClipboard implements vmctl.Input. A server without the Extended Clipboard takes only Latin-1.
func (c *Client) SetClipboard(text string) error {
	if len(text) > maxClipboard {
		return fmt.Errorf("the clipboard has %d bytes; the limit is %d", len(text), maxClipboard)
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	c.clipboard.mu.Lock()
	c.clipboard.offered, c.clipboard.replaced = text, false
	extended := c.clipboard.extended
	c.clipboard.mu.Unlock()
	if extended {
		return c.wire.send(extendedCutText(clipNotify|clipText, nil))
	}
	latin1, err := charmap.ISO8859_1.NewEncoder().String(text)
	if err != nil {
		return fmt.Errorf("this VNC server's clipboard holds only Latin-1 text: %w", err)
	}
	return c.wire.send(append(cutTextHeader(len(latin1)), latin1...))
}

// Offered implements vmctl.ClipboardMemory.
func (c *Client) Offered() string {
	c.clipboard.mu.Lock()
	defer c.clipboard.mu.Unlock()
	if c.clipboard.replaced {
		return ""
	}
	return c.clipboard.offered
}

// OnClipboard implements vmctl.Input. The function is called from the message loop, and must not block.
func (c *Client) OnClipboard(listener func(text string)) {
	c.clipboard.mu.Lock()
	defer c.clipboard.mu.Unlock()
	c.clipboard.listener = listener
}

// readCutText reads a ServerCutText, where a negative length marks the extended form.
func (c *Client) readCutText() error {
	head, err := next(c.wire.in, 7)
	if err != nil {
		return err
	}
	signed := int64(int32(binary.BigEndian.Uint32(head[3:])))
	length := max(signed, -signed)
	if length > maxClipboard {
		_, err := io.CopyN(io.Discard, c.wire.in, length)
		return err
	}
	var body bytes.Buffer
	if _, err := io.CopyN(&body, c.wire.in, length); err != nil {
		return err
	}
	if signed >= 0 {
		text, err := charmap.ISO8859_1.NewDecoder().String(body.String())
		c.copied(text)
		return err
	}
	if length < 4 {
		return fmt.Errorf("the VNC server sent a clipboard message of %d bytes", length)
	}
	return c.extendedAction(binary.BigEndian.Uint32(body.Next(4)), &body)
}

func (c *Client) extendedAction(flags uint32, body io.Reader) error {
	c.clipboard.mu.Lock()
	c.clipboard.extended = true
	c.clipboard.replaced = c.clipboard.replaced || flags&(clipCaps|clipNotify|clipText) == clipNotify|clipText
	offered, wanted := c.clipboard.offered, c.clipboard.listener != nil
	c.clipboard.mu.Unlock()
	switch {
	case flags&clipCaps != 0:
		// A size of zero: tell us of text, and send none unasked.
		return c.wire.send(extendedCutText(clipCaps|clipRequest|clipPeek|clipNotify|clipProvide|clipText, make([]byte, 4)))
	case flags&clipPeek != 0:
		return c.wire.send(extendedCutText(clipNotify|uint32(flag(offered != "")), nil))
	case flags&clipText == 0:
	case flags&clipNotify != 0 && wanted:
		return c.wire.send(extendedCutText(clipRequest|clipText, nil))
	case flags&clipRequest != 0:
		packed, err := packText(offered)
		if err != nil {
			return err
		}
		return c.wire.send(extendedCutText(clipProvide|clipText, packed))
	case flags&clipProvide != 0:
		// The message has been read whole, so text that cannot be unpacked costs only itself.
		if text, ok := unpackText(body); ok {
			c.copied(text)
		}
	}
	return nil
}

func (c *Client) copied(text string) {
	c.clipboard.mu.Lock()
	listener := c.clipboard.listener
	c.clipboard.replaced = c.clipboard.replaced || !c.clipboard.extended
	c.clipboard.mu.Unlock()
	if listener != nil {
		listener(text)
	}
}

func cutTextHeader(length int) []byte {
	return binary.BigEndian.AppendUint32([]byte{clientCutText, 0, 0, 0}, uint32(length))
}

func extendedCutText(flags uint32, body []byte) []byte {
	return append(binary.BigEndian.AppendUint32(cutTextHeader(-4-len(body)), flags), body...)
}

// packText gives text's extended form: a zlib stream of a length, then UTF-8 with CRLF and a closing NUL.
func packText(text string) ([]byte, error) {
	text = strings.ReplaceAll(text, "\n", "\r\n") + "\x00"
	var packed bytes.Buffer
	stream := zlib.NewWriter(&packed)
	_, err := stream.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...))
	err = cmp.Or(err, stream.Flush()) // not Close: TigerVNC's reader takes a stream's end for an error
	return packed.Bytes(), err
}

func unpackText(packed io.Reader) (string, bool) {
	stream, err := zlib.NewReader(packed)
	if err != nil {
		return "", false
	}
	var length uint32
	if binary.Read(stream, binary.BigEndian, &length) != nil || length > maxClipboard {
		return "", false
	}
	var unpacked strings.Builder
	if _, err := io.CopyN(&unpacked, stream, int64(length)); err != nil {
		return "", false
	}
	text, _, _ := strings.Cut(unpacked.String(), "\x00")
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\ufffd"), true
}
