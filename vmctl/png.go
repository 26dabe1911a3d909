package vmctl

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"runtime"
	"sync"
	"sync/atomic"
)

// bandRows is how many rows are compressed as one piece. It is fixed, so the bytes do not depend on the machine.
const bandRows = 64

var frames sync.Pool // of *image.RGBA

// Screenshot gives the display's picture as a PNG.
func Screenshot(d Display) ([]byte, error) {
	frame, _ := frames.Get().(*image.RGBA)
	frame, _ = d.Frame(frame)
	defer frames.Put(frame)
	return EncodePNG(frame)
}

// EncodePNG writes a picture as a PNG, many times faster than image/png does for a desktop's.
// The same pixels give the same bytes.
func EncodePNG(img *image.RGBA) ([]byte, error) {
	if img == nil || img.Rect.Empty() {
		return nil, errors.New("cannot write an empty picture as a PNG")
	}
	bands := make([]pngBand, (img.Rect.Dy()+bandRows-1)/bandRows)
	var next atomic.Int64
	work := func() {
		encoder := bandEncoders.Get().(*bandEncoder)
		defer bandEncoders.Put(encoder)
		for i := int(next.Add(1)) - 1; i < len(bands); i = int(next.Add(1)) - 1 {
			top := img.Rect.Min.Y + i*bandRows
			bands[i] = encoder.encode(img, top, min(top+bandRows, img.Rect.Max.Y))
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(bands)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()

	for _, band := range bands {
		if band.err != nil {
			return nil, band.err
		}
		if !band.opaque { // no screen's picture; the bands have dropped its alpha
			var out bytes.Buffer
			err := png.Encode(&out, img)
			return out.Bytes(), err
		}
	}
	return assemblePNG(img.Rect.Size(), bands), nil
}

func assemblePNG(size image.Point, bands []pngBand) []byte {
	const (
		signature  = "\x89PNG\r\n\x1a\n"
		rgb8       = "\x08\x02\x00\x00\x00" // 8 bits a sample, RGB, deflate, adaptive filters, no interlace
		zlibHeader = "\x78\x01"
		lastBlock  = "\x03\x00" // an empty, final deflate block
		framing    = 80         // room for all but the bands
	)
	header := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))

	stream, length, sum := [][]byte{[]byte(zlibHeader)}, framing, adlerOfNothing
	for _, band := range bands {
		stream = append(stream, band.deflated)
		length += len(band.deflated)
		sum = sum.then(band.sum)
	}
	stream = append(stream, binary.BigEndian.AppendUint32([]byte(lastBlock), sum.value))

	out := append(make([]byte, 0, length), signature...)
	out = appendChunk(out, "IHDR", header, []byte(rgb8))
	out = appendChunk(out, "IDAT", stream...)
	return appendChunk(out, "IEND")
}

func appendChunk(out []byte, name string, parts ...[]byte) []byte {
	start := len(out)
	out = append(append(out, 0, 0, 0, 0), name...)
	for _, part := range parts {
		out = append(out, part...)
	}
	binary.BigEndian.PutUint32(out[start:], uint32(len(out)-start-8))
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start+4:]))
}
