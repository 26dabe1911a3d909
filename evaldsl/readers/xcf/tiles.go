package xcf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"

	"deskstudio/evaldsl/documents/picture"
)

const tileSide = 64

// plane is the pixels of a layer or a mask, still to be decoded.
type plane struct {
	at                   int
	colors               int
	alpha, indexed, mask bool
	into                 **picture.Picture
}

func (f *file) plan(p plane) {
	c := f.at(p.at)
	width, height := c.number(), c.number()
	if f.fail(picture.CheckSize(width, height)); f.err != nil {
		return
	}
	if f.pixels += width * height; f.pixels > maxPixels {
		f.fail(fmt.Errorf("is too large: its layers have more than %d million pixels", maxPixels/1_000_000))
	}
	f.undecoded = append(f.undecoded, p)
}

func (f *file) decode(p plane) {
	c := f.at(p.at)
	width, height, depth := c.number(), c.number(), c.number()
	level := f.at(c.pointer())
	level.bytes(8)
	across, channels := (width+tileSide-1)/tileSide, p.colors
	count := across * ((height + tileSide - 1) / tileSide)
	if p.alpha {
		channels++
	}
	tiles := level.pointers(count)
	if f.err != nil {
		return
	} else if depth != channels*f.Bits/8 || len(tiles) != count {
		f.fail(errors.New("is damaged: a layer's pixels do not fit its size and type"))
		return
	}
	m, buffer := image.NewNRGBA(image.Rect(0, 0, width, height)), make([]byte, min(width, tileSide)*min(height, tileSide)*depth)
	for i, at := range tiles {
		area := image.Rect(0, 0, tileSide, tileSide).Add(image.Pt(i%across*tileSide, i/across*tileSide)).Intersect(m.Rect)
		tile := buffer[:area.Dx()*area.Dy()*depth]
		if !f.unpack(tile, f.at(at).rest, depth) {
			f.fail(errors.New("is cut short, or a tile of its pixels is damaged"))
			return
		}
		f.paint(m, area, f.eightBits(tile, channels, p), channels, p)
	}
	*p.into = picture.New(m)
}

func (f *file) unpack(tile, data []byte, depth int) bool {
	switch f.compression {
	case 0:
		return copy(tile, data) == len(tile)
	case 1:
		return unpackRuns(tile, data, depth)
	}
	stream, err := zlib.NewReader(bytes.NewReader(data[:min(len(data), 2*len(tile)+64)]))
	if err == nil {
		_, err = io.ReadFull(stream, tile)
	}
	return err == nil
}

// unpackRuns undoes the run-length coding, in which each byte of a pixel has a stream of its own.
func unpackRuns(tile, data []byte, depth int) bool {
	for channel := range depth {
		for at := channel; at < len(tile); {
			if len(data) < 2 {
				return false
			}
			literal, n := data[0] >= 128, int(data[0])+1
			if data = data[1:]; literal {
				n = 257 - n
			}
			if n == 128 && len(data) > 2 {
				n, data = int(binary.BigEndian.Uint16(data)), data[2:]
			}
			if n == 0 || at+(n-1)*depth >= len(tile) || literal && n > len(data) {
				return false
			}
			if literal {
				for _, v := range data[:n] {
					tile[at], at = v, at+depth
				}
				data = data[n:]
				continue
			}
			for range n {
				tile[at], at = data[0], at+depth
			}
			data = data[1:]
		}
	}
	return true
}

// eightBits narrows a tile's samples in place, to sRGB.
func (f *file) eightBits(tile []byte, channels int, p plane) []byte {
	if f.Bits == 8 && !f.linear {
		return tile
	}
	size := f.Bits / 8
	for i := range len(tile) / size {
		v := f.sample(tile[i*size:])
		if f.linear && !p.mask && i%channels < p.colors {
			v = perceptual(v)
		}
		tile[i] = byteOf(v)
	}
	return tile
}

func (f *file) sample(b []byte) float64 {
	switch {
	case f.Bits == 8:
		return float64(b[0]) / 255
	case !f.float:
		return float64(binary.BigEndian.Uint16(b)) / 65535
	case f.Bits == 16: // shifted into the places of a float32, whose exponent has a bias that is 112 more
		half := uint32(binary.BigEndian.Uint16(b))
		return math.Ldexp(float64(math.Float32frombits(half&0x8000<<16|half&0x7FFF<<13)), 112)
	case f.Bits == 32:
		return float64(math.Float32frombits(binary.BigEndian.Uint32(b)))
	}
	return math.Float64frombits(binary.BigEndian.Uint64(b))
}

func byteOf(v float64) uint8 {
	if !(v > 0) {
		return 0
	}
	return uint8(min(v, 1)*255 + 0.5)
}

func (f *file) paint(m *image.NRGBA, area image.Rectangle, tile []byte, channels int, p plane) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := m.Pix[m.PixOffset(area.Min.X, y):][:4*area.Dx()]
		if channels == 4 {
			tile = tile[copy(row, tile):]
			continue
		}
		for ; len(row) > 0; row, tile = row[4:], tile[channels:] {
			switch entry := 3 * int(tile[0]); {
			case p.indexed && entry < len(f.palette):
				copy(row[:3], f.palette[entry:])
			case p.colors == 3:
				row[0], row[1], row[2] = tile[0], tile[1], tile[2]
			default:
				row[0], row[1], row[2] = tile[0], tile[0], tile[0]
			}
			if row[3] = 255; p.alpha {
				row[3] = tile[p.colors]
			}
		}
	}
}
