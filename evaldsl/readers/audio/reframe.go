package audio

import "errors"

// reframe rewrites MPEG-2 frames as unpadded ones of 160 kbit/s that each hold their own data.
// The decoder takes a padded MPEG-2 frame to be a byte short, and so garbles the next one that reaches back into it.
func reframe(data []byte) ([]byte, error) {
	const noChecksum, highestBitrate, rateBits = 0x01, 0xE0, 0x0C
	var out, reservoir []byte
	for f := frameAt(data); f.size > 0 && f.size <= len(data); f = frameAt(data) {
		start := 6 - 2*int(data[1]&noChecksum)
		if f.samples != 576 || start+f.sideInfo > f.size {
			return nil, errors.New("is damaged: its frames are of different kinds")
		}
		header := []byte{data[0], data[1] | noChecksum, highestBitrate | data[2]&rateBits, data[3]}
		side := data[start : start+f.sideInfo]
		reservoir = append(reservoir[max(0, len(reservoir)-255):], data[start+f.sideInfo:f.size]...)
		own := reservoir[max(0, len(reservoir)-(f.size-start-f.sideInfo)-int(side[0])):]
		whole := make([]byte, frameAt(header).size)
		copy(whole, header)
		copy(whole[5:], side[1:]) // its first byte says how far back the data starts
		if copy(whole[4+f.sideInfo:], own) < min(dataBytes(side, f.channels), len(own)) {
			return nil, errors.New("has MPEG-2 frames so large that only video(path).sound reads it")
		}
		out, data = append(out, whole...), data[f.size:]
	}
	return out, nil
}

// dataBytes sums the length, of 12 bits, with which each channel's 63 bits of side information begin.
func dataBytes(side []byte, channels int) int {
	bits := 0
	for c := range channels {
		at := 8 + channels + 63*c
		bits += (int(side[at/8])<<8 | int(side[at/8+1])) >> (4 - at%8) & 0xFFF
	}
	return (bits + 7) / 8
}
