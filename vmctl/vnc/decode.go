package vnc

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
)

// decoder reads one rectangle of an encoding into an area, which lies inside dst and may be empty.
// Each client has its own decoders, so one may keep state between rectangles, as a zlib stream needs.
type decoder interface {
	decode(in *bufio.Reader, dst *image.RGBA, area image.Rectangle) error
}

// newDecoders has one decoder for each encoding that setEncodings offers.
func newDecoders() map[int32]decoder {
	return map[int32]decoder{encodingRaw: rawDecoder{}, encodingCopyRect: copyDecoder{}, encodingZRLE: new(zrleDecoder)}
}

type rawDecoder struct{}

func (rawDecoder) decode(in *bufio.Reader, dst *image.RGBA, area image.Rectangle) error {
	if area.Empty() {
		return nil
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels, err := next(in, 4*area.Dx())
		if err != nil {
			return err
		}
		toRGBA(row(dst, area, y), pixels)
	}
	return nil
}

// toRGBA turns the wire's blue, green, red and spare byte into opaque RGBA, two pixels at a time.
func toRGBA(dst, src []byte) {
	const low, green, alpha = 0x000000ff_000000ff, 0x0000ff00_0000ff00, 0xff000000_ff000000
	for len(src) >= 8 && len(dst) >= 8 {
		v := binary.LittleEndian.Uint64(src)
		binary.LittleEndian.PutUint64(dst, v>>16&low|v&green|v&low<<16|alpha)
		src, dst = src[8:], dst[8:]
	}
	if len(src) >= 4 {
		dst[0], dst[1], dst[2], dst[3] = src[2], src[1], src[0], 0xff
	}
}

type copyDecoder struct{}

func (copyDecoder) decode(in *bufio.Reader, dst *image.RGBA, area image.Rectangle) error {
	data, err := next(in, 4)
	if err != nil {
		return err
	}
	from := area.Sub(area.Min).Add(readPoint(data))
	if !from.In(dst.Rect) {
		return fmt.Errorf("the VNC server copied from %v, outside its screen %v", from, dst.Rect)
	}
	draw.Draw(dst, area, dst, from.Min, draw.Src) //nolint:gocritic // a copy within one picture; Draw handles the overlap
	return nil
}

// row gives the bytes of one of an area's rows.
func row(img *image.RGBA, area image.Rectangle, y int) []byte {
	return img.Pix[img.PixOffset(area.Min.X, y):][:4*area.Dx()]
}
