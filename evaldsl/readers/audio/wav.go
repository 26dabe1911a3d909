package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"deskstudio/evaldsl/documents/sound"
)

var little = binary.LittleEndian

func (doc *Audio) readWAV(file *io.SectionReader) (*sound.Builder, error) {
	const maxChunks, maxHeader, streamed = 1000, 1 << 20, 0x7FFFF000
	var format []byte
	var data *io.SectionReader
	var head [8]byte
	for at, n := int64(12), 0; at+8 <= file.Size() && n < maxChunks; n++ {
		if _, err := file.ReadAt(head[:], at); err != nil {
			return nil, err
		}
		kind, size, rest := string(head[:4]), int64(little.Uint32(head[4:])), file.Size()-at-8
		if kind == "data" && size >= streamed { // written to a pipe, so its length was not known
			size = min(size, rest)
		}
		switch {
		case size > rest && data == nil:
			return nil, errCutShort
		case kind == "data":
			data = io.NewSectionReader(file, at+8, size)
		case size <= min(rest, maxHeader) && (kind == "fmt " || kind == "LIST" || kind == "id3 "):
			body, err := io.ReadAll(io.NewSectionReader(file, at+8, size))
			if err != nil {
				return nil, err
			}
			if kind == "fmt " {
				format = body
			} else {
				doc.readInfo(body)
				doc.readID3(body)
			}
		}
		at += 8 + size + size&1
	}
	if len(format) < 16 || data == nil {
		return nil, errCutShort
	}
	return doc.readSamples(format, data)
}

func (doc *Audio) readSamples(format []byte, data *io.SectionReader) (*sound.Builder, error) {
	const extensible, framesAtOnce = 0xFFFE, 16 << 10
	code, channels := little.Uint16(format), int(little.Uint16(format[2:]))
	if code == extensible && len(format) >= 26 {
		code = little.Uint16(format[24:])
	}
	doc.Encoding = map[uint16]string{1: "pcm", 3: "float", 6: "alaw", 7: "ulaw"}[code]
	doc.Bits = int(little.Uint16(format[14:]))
	convert := Converter(doc.Encoding, doc.Bits)
	if convert == nil {
		return nil, fmt.Errorf("has %d-bit samples of WAV encoding %#x, which only video(path).sound reads", doc.Bits, code)
	}
	b, err := sound.NewBuilder(int(little.Uint32(format[4:])), channels)
	if err != nil {
		return nil, err
	}
	raw, samples := make([]byte, framesAtOnce*channels*doc.Bits/8), make([]float32, framesAtOnce*channels)
	for {
		n, err := data.Read(raw)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		} else if n == 0 {
			return b, nil
		}
		run := samples[:n/(doc.Bits/8)]
		convert(run, raw)
		if err := b.Add(run); err != nil {
			return nil, err
		}
	}
}

// Converter gives the function that fills samples from little-endian bytes, or nil for an encoding that is not known.
func Converter(encoding string, bits int) func(samples []float32, raw []byte) {
	each := func(one func([]byte) float32) func([]float32, []byte) {
		return func(samples []float32, raw []byte) {
			for i := range samples {
				samples[i] = one(raw[i*bits/8:])
			}
		}
	}
	switch fmt.Sprint(encoding, bits) {
	case "pcm16": // by far the commonest, so without a call for each sample
		return func(samples []float32, raw []byte) {
			for i := range samples {
				samples[i] = float32(int16(little.Uint16(raw[2*i:]))) / (1 << 15)
			}
		}
	case "pcm8":
		return each(func(b []byte) float32 { return (float32(b[0]) - 128) / 128 })
	case "pcm24":
		return each(func(b []byte) float32 { return float32(int32(b[0])<<8|int32(b[1])<<16|int32(b[2])<<24) / (1 << 31) })
	case "pcm32":
		return each(func(b []byte) float32 { return float32(int32(little.Uint32(b))) / (1 << 31) })
	case "float32":
		return each(func(b []byte) float32 { return finite(float64(math.Float32frombits(little.Uint32(b)))) })
	case "float64":
		return each(func(b []byte) float32 { return finite(math.Float64frombits(little.Uint64(b))) })
	case "ulaw8":
		return each(func(b []byte) float32 { v := int(^b[0]); return signed(v < 128, (v&15<<3+132)<<(v>>4&7)-132) })
	case "alaw8":
		return each(func(b []byte) float32 {
			v := int(b[0] ^ 0x55)
			if exponent := v >> 4 & 7; exponent > 0 {
				return signed(v >= 128, (v&15<<4+264)<<(exponent-1))
			}
			return signed(v >= 128, v&15<<4+8)
		})
	}
	return nil
}

func signed(positive bool, size int) float32 {
	if !positive {
		size = -size
	}
	return float32(size) / (1 << 15)
}

// finite keeps a damaged sample from spoiling every sum that it enters.
func finite(v float64) float32 {
	if math.IsNaN(v) {
		return 0
	}
	return float32(min(max(v, -1000), 1000))
}
