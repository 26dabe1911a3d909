package vmctl

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"image"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// PNG's row filters. Text compresses best unfiltered, and a row that repeats the one above is zeros under Up.
const (
	filterNone = 0
	filterUp   = 2
)

// pngBand is some rows as deflate blocks that end on a byte, so that bands can be joined into one stream.
type pngBand struct {
	deflated []byte
	sum      adler
	opaque   bool
	err      error
}

type bandEncoder struct {
	rows    []byte
	out     bytes.Buffer
	deflate *flate.Writer
}

var bandEncoders = sync.Pool{New: func() any {
	deflate, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
	return &bandEncoder{deflate: deflate}
}}

func (e *bandEncoder) encode(img *image.RGBA, top, bottom int) pngBand {
	width := img.Rect.Dx()
	length := 1 + 3*width
	e.rows = slices.Grow(e.rows[:0], length*(bottom-top))[:length*(bottom-top)]
	band := pngBand{sum: adlerOfNothing, opaque: true}
	repeated := adlerOf([]byte{filterUp}).then(adlerOfZeros(3 * width))
	for y := top; y < bottom; y++ {
		start := img.PixOffset(img.Rect.Min.X, y)
		pixels, row := img.Pix[start:][:4*width], e.rows[(y-top)*length:][:length]
		if y > img.Rect.Min.Y && bytes.Equal(pixels, img.Pix[start-img.Stride:][:4*width]) {
			clear(row)
			row[0] = filterUp
			band.sum = band.sum.then(repeated)
			continue
		}
		row[0] = filterNone
		band.opaque = packRGB(row[1:], pixels) && band.opaque
		band.sum = band.sum.then(adlerOf(row))
	}
	e.out.Reset()
	e.deflate.Reset(&e.out)
	if _, band.err = e.deflate.Write(e.rows); band.err == nil {
		band.err = e.deflate.Flush()
	}
	band.deflated = bytes.Clone(e.out.Bytes())
	return band
}

// packRGB drops each pixel's alpha, and reports whether all were opaque.
func packRGB(dst, src []byte) bool {
	const alphas = 0xff000000_ff000000
	all := uint64(alphas)
	for len(src) >= 16 && len(dst) >= 12 {
		a, b := binary.LittleEndian.Uint64(src), binary.LittleEndian.Uint64(src[8:])
		all &= a & b
		binary.LittleEndian.PutUint64(dst, a&0xffffff|a>>8&0xffffff_000000|b<<48)
		binary.LittleEndian.PutUint32(dst[8:], uint32(b>>16&0xff|b>>24&0xffffff00))
		src, dst = src[16:], dst[12:]
	}
	opaque := all == alphas
	for ; len(src) >= 4; src, dst = src[4:], dst[3:] {
		copy(dst[:3], src)
		opaque = opaque && src[3] == 0xff
	}
	return opaque
}

// adler is the Adler-32 of some bytes with their count, which is enough to join two sums.
type adler struct {
	value  uint32
	length uint64
}

const adlerModulus = 65521

var adlerOfNothing = adler{value: 1}

func adlerOf(data []byte) adler { return adler{adler32.Checksum(data), uint64(len(data))} }

func adlerOfZeros(n int) adler { return adler{uint32(n%adlerModulus)<<16 | 1, uint64(n)} }

// then gives the sum of a's bytes followed by b's.
func (a adler) then(b adler) adler {
	carried := uint64(a.value&0xffff) + adlerModulus - 1 // the sum of a's bytes, without the 1 that starts it
	low := (carried + uint64(b.value&0xffff)) % adlerModulus
	high := (uint64(a.value>>16) + uint64(b.value>>16) + b.length%adlerModulus*carried) % adlerModulus
	return adler{uint32(high<<16 | low), a.length + b.length}
}
