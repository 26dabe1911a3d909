package vnc

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// zrleRectangles packs each list of bytes as one rectangle of a single stream.
func zrleRectangles(bodies ...[]byte) *bufio.Reader {
	var packed, wire bytes.Buffer
	stream := zlib.NewWriter(&packed)
	for _, body := range bodies {
		_, _ = stream.Write(body)
		_ = stream.Flush()
		wire.Write(u32(uint32(packed.Len())))
		_, _ = packed.WriteTo(&wire)
	}
	return bufio.NewReader(&wire)
}

// Each of these draws a 3x2 tile as "abb" above "bba", where a is 1, 2, 3 and b is 4, 5, 6.
var zrleTiles = [][]byte{
	{0, 1, 2, 3, 4, 5, 6, 4, 5, 6, 4, 5, 6, 4, 5, 6, 1, 2, 3},
	{2, 1, 2, 3, 4, 5, 6, 0b01100000, 0b11000000},
	{3, 1, 2, 3, 9, 9, 9, 4, 5, 6, 0b00101000, 0b10100000},
	slices.Concat([]byte{5, 1, 2, 3}, make([]byte, 9), []byte{4, 5, 6, 0x04, 0x40, 0x44, 0x00}),
	{128, 1, 2, 3, 0, 4, 5, 6, 3, 1, 2, 3, 0},
	{130, 1, 2, 3, 4, 5, 6, 0, 129, 3, 0},
}

func TestEveryKindOfZRLETileInOneStream(t *testing.T) {
	a, b := []byte{3, 2, 1, 255}, []byte{6, 5, 4, 255}
	z, in := new(zrleDecoder), zrleRectangles(zrleTiles...)
	for _, tile := range zrleTiles {
		dst := image.NewRGBA(image.Rect(0, 0, 3, 2))
		require.NoError(t, z.decode(in, dst, dst.Rect), tile)
		assert.Equal(t, slices.Concat(a, b, b, b, b, a), dst.Pix, tile)
	}
}

func TestDamagedZRLEIsRefused(t *testing.T) {
	dst := image.NewRGBA(image.Rect(0, 0, 3, 2))
	for _, tile := range [][]byte{
		{17}, {129}, {0, 1}, {128, 1, 2, 3, 6}, {128, 1, 2, 3, 255, 255}, {130, 1, 2, 3, 4, 5, 6, 2}, {3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255},
	} {
		assert.ErrorContains(t, new(zrleDecoder).decode(zrleRectangles(tile), dst, dst.Rect), "damaged ZRLE", tile)
	}
	assert.ErrorContains(t, new(zrleDecoder).decode(bufio.NewReader(bytes.NewReader(u32(1<<31))), dst, dst.Rect), "bytes of ZRLE")
}

func FuzzZRLE(f *testing.F) {
	for _, tile := range zrleTiles {
		f.Add(tile, uint8(3), uint8(2))
	}
	f.Add([]byte{1, 1, 2, 3, 1, 4, 5, 6}, uint8(70), uint8(5))
	f.Fuzz(func(t *testing.T, body []byte, width, height uint8) {
		area := image.Rect(0, 0, int(width%80), int(height%80)).Add(image.Pt(1, 1))
		for _, in := range []*bufio.Reader{zrleRectangles(body), bufio.NewReader(bytes.NewReader(body))} {
			dst := image.NewRGBA(image.Rect(0, 0, area.Max.X+1, area.Max.Y+1))
			err := new(zrleDecoder).decode(in, dst, area)
			for i := 3; i < len(dst.Pix); i += 4 {
				inside, drawn := image.Pt(i/4%dst.Rect.Dx(), i/dst.Stride).In(area), dst.Pix[i] != 0
				if drawn && !inside || err == nil && inside && !drawn {
					t.Fatalf("pixel %d of %v: drawn is %t", i/4, area, drawn)
				}
			}
		}
	})
}
