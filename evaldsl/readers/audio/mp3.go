package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/hajimehoshi/go-mp3"

	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/reader"
)

// frame is the header of an MPEG Layer III frame. Its size is 0 where there is none.
type frame struct{ size, rate, channels, samples, sideInfo int }

func frameAt(b []byte) frame {
	if len(b) < 4 || b[0] != 0xFF || b[1]&0xE6 != 0xE2 {
		return frame{}
	}
	version, bitrate, rate := b[1]>>3&3, b[2]>>4, b[2]>>2&3
	if version == 1 || bitrate == 0 || bitrate == 15 || rate == 3 {
		return frame{}
	}
	f := frame{rate: [...]int{44100, 48000, 32000}[rate] / [...]int{4, 0, 2, 1}[version], channels: 2 - int(b[3]>>6)/3}
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[bitrate]
	f.samples, f.sideInfo = 576, 1+8*f.channels
	if version == 3 {
		kilobits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[bitrate]
		f.samples, f.sideInfo = 1152, 2+15*f.channels
	}
	f.size = f.samples*125*kilobits/f.rate + int(b[2]>>1&1)
	return f
}

// gapless reads the frame that encoders put first: the frames that follow, and the samples of padding at each end.
func gapless(first []byte, f frame) (frames, delay, padding int, found bool) {
	tag := first[min(4+f.sideInfo, len(first)):]
	if len(tag) < 12 || string(tag[:4]) != "Xing" && string(tag[:4]) != "Info" {
		return 0, 0, 0, false
	}
	at := 8
	for bit, size := range []int{4, 4, 100, 4} {
		at += size * int(tag[7]>>bit&1)
	}
	if tag[7]&1 != 0 {
		frames = int(binary.BigEndian.Uint32(tag[8:]))
	}
	if len(tag) >= at+24 && tag[at] == 'L' { // LAME, or Lavf and Lavc
		both := int(binary.BigEndian.Uint32(tag[at+20:]))
		delay, padding = both>>12&0xFFF, both&0xFFF
	}
	return frames, delay, padding, true
}

func (doc *Audio) readMP3(file *io.SectionReader) (*sound.Builder, error) {
	const decoderDelay = 529
	if file.Size() > reader.MaxBytes {
		return nil, fmt.Errorf("is too large: the limit for an MP3 is %d MB", reader.MaxBytes>>20)
	}
	data := make([]byte, file.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	data = bytes.TrimLeft(data[min(doc.readID3(data), len(data)):], "\x00")
	first := frameAt(data)
	if first.size == 0 || first.size > len(data) {
		return nil, errors.New("is cut short, or holds no MPEG Layer III sound")
	}
	promised, skip, padding, tagged := gapless(data[:first.size], first)
	if tagged {
		data = data[first.size:]
	}
	end, frames := 0, 0
	for f := frameAt(data); f.size > 0; f = frameAt(data[end:]) {
		if end, frames = end+f.size, frames+1; end > len(data) {
			return nil, errCutShort
		}
	}
	if frames == 0 || frames < promised-1 {
		return nil, errCutShort
	}
	length := frames*first.samples - skip - padding
	if skip > 0 {
		skip += decoderDelay
	}
	doc.Encoding, doc.Bitrate = "mp3", int(math.Round(float64(end*first.rate)/float64(125*frames*first.samples)))
	return decodeMP3(data[:end], first, skip, length)
}

func decodeMP3(data []byte, f frame, skip, length int) (*sound.Builder, error) {
	const frameBytes = 4 // the decoder always gives two channels of 16 bits
	b, err := sound.NewBuilder(f.rate, f.channels)
	if err != nil {
		return nil, err
	}
	if f.rate < 16000 {
		return nil, errors.New("is an MP3 of under 16 kHz, which only video(path).sound reads")
	} else if f.rate == 22050 { // the one MPEG-2 rate whose frames are padded
		if data, err = reframe(data); err != nil {
			return nil, err
		}
	}
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err == nil {
		_, err = io.CopyN(io.Discard, decoder, int64(skip*frameBytes))
	}
	raw, samples := make([]byte, 64<<10), make([]float32, 32<<10)
	for err == nil && b.Frames() < length {
		var n int
		n, err = io.ReadFull(decoder, raw[:min(len(raw), (length-b.Frames())*frameBytes)])
		run := samples[:n/frameBytes*f.channels]
		for i := range run {
			run[i] = float32(int16(little.Uint16(raw[i*frameBytes/f.channels:]))) / (1 << 15)
		}
		if err := b.Add(run); err != nil {
			return nil, err
		}
	}
	if err != nil && length-b.Frames() > 2*f.samples {
		return nil, fmt.Errorf("cannot be decoded: %w", err)
	}
	return b, nil
}
