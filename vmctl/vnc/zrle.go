package vnc

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math/bits"
)

// ZRLE, from RFC 6143, section 7.7.6. In our pixel format a pixel is three bytes: blue, green, red.
const (
	zrleTile = 64
	// zrleSlack is what a rectangle may take beyond its pixels: palettes of thin tiles, and zlib's own framing.
	zrleSlack = 256 << 10

	tileRaw       = 0
	maxPackedTile = 16
	tileRuns      = 128 // added to the size of the palette
)

// zrleDecoder keeps the one zlib stream that runs through all of a connection's rectangles.
type zrleDecoder struct {
	packed  bytes.Buffer
	in      *bufio.Reader
	palette [tileRuns * 4]byte
	tile    [zrleTile * zrleTile * 4]byte
}

func (z *zrleDecoder) decode(in *bufio.Reader, dst *image.RGBA, area image.Rectangle) error {
	head, err := next(in, 4)
	if err != nil {
		return err
	}
	length := int64(binary.BigEndian.Uint32(head))
	if int64(z.packed.Len())+length > 5*int64(area.Dx())*int64(area.Dy())+zrleSlack {
		return fmt.Errorf("the VNC server sent %d bytes of ZRLE for %v", length, area)
	}
	if _, err := io.CopyN(&z.packed, in, length); err != nil {
		return err
	}
	for y := area.Min.Y; y < area.Max.Y; y += zrleTile {
		for x := area.Min.X; x < area.Max.X; x += zrleTile {
			tile := image.Rect(x, y, x+zrleTile, y+zrleTile).Intersect(area)
			if err := z.readTile(z.tile[:4*tile.Dx()*tile.Dy()], tile.Dx()); err != nil {
				return fmt.Errorf("the VNC server sent damaged ZRLE: %s", err) //nolint:errorlint // an early end here is no hang-up
			}
			for line := range tile.Dy() {
				copy(row(dst, tile, y+line), z.tile[4*line*tile.Dx():])
			}
		}
	}
	return nil
}

func (z *zrleDecoder) readTile(pixels []byte, width int) error {
	if z.in == nil {
		stream, err := zlib.NewReader(&z.packed)
		if err != nil {
			return err
		}
		z.in = bufio.NewReaderSize(stream, len(z.tile))
	}
	kind, err := z.in.ReadByte()
	if err != nil {
		return err
	}
	switch {
	case kind == tileRaw:
		return z.readPixels(pixels)
	case kind > maxPackedTile && kind < tileRuns, kind == tileRuns+1:
		return fmt.Errorf("a tile of type %d", kind)
	}
	palette := z.palette[:4*int(kind%tileRuns)]
	if err := z.readPixels(palette); err != nil {
		return err
	}
	switch {
	case kind >= tileRuns:
		return z.readRuns(pixels, palette)
	case kind == 1:
		fill(pixels, palette)
		return nil
	default:
		return z.readPacked(pixels, palette, width)
	}
}

func (z *zrleDecoder) readPixels(to []byte) error {
	data, err := next(z.in, len(to)/4*3)
	for ; len(data) >= 3; data, to = data[3:], to[4:] {
		to[0], to[1], to[2], to[3] = data[2], data[1], data[0], 0xff
	}
	return err
}

var errPaletteIndex = errors.New("a colour that is not in its palette")

// readPacked reads rows of indices of one, two or four bits, each row padded to a whole byte.
func (z *zrleDecoder) readPacked(pixels, palette []byte, width int) error {
	size := bits.Len(uint(len(palette)/4 - 1))
	if size == 3 {
		size = 4
	}
	for ; len(pixels) > 0; pixels = pixels[4*width:] {
		data, err := next(z.in, (width*size+7)/8)
		if err != nil {
			return err
		}
		for x := range width {
			at := 4 * int(data[x*size/8]>>(8-size-x*size%8)&(1<<size-1))
			if at >= len(palette) {
				return errPaletteIndex
			}
			*(*[4]byte)(pixels[4*x:]) = [4]byte(palette[at:])
		}
	}
	return nil
}

// readRuns reads runs of whole pixels, or with a palette of indices, whose top bit says that a length follows.
func (z *zrleDecoder) readRuns(pixels, palette []byte) error {
	for len(pixels) > 0 {
		long, err := z.readRunColour(pixels[:4], palette)
		length := 4
		for long && err == nil && length <= len(pixels) {
			var more byte
			more, err = z.in.ReadByte()
			length, long = length+4*int(more), more == 255
		}
		switch {
		case err != nil:
			return err
		case length > len(pixels):
			return errors.New("a run past the end of its tile")
		}
		fill(pixels[:length], pixels[:4])
		pixels = pixels[length:]
	}
	return nil
}

func (z *zrleDecoder) readRunColour(pixel, palette []byte) (long bool, err error) {
	if len(palette) == 0 {
		return true, z.readPixels(pixel)
	}
	index, err := z.in.ReadByte()
	if at := 4 * int(index%128); at < len(palette) {
		copy(pixel, palette[at:])
		return index >= 128, err
	}
	return false, errPaletteIndex
}

func fill(pixels, colour []byte) {
	for done := copy(pixels, colour); done < len(pixels); done *= 2 {
		copy(pixels[done:], pixels[:done])
	}
}
