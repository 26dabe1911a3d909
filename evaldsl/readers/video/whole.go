package video

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"deskstudio/evaldsl/reader"
)

// checkWhole compares the length that a container states with the file's. ffmpeg plays what there is of a file
// that is cut short, and reports the duration that was meant.
func checkWhole(in *reader.Input) error {
	head := in.Head()
	var stated int64
	switch {
	case len(head) == 0:
		return errors.New("is empty")
	case len(head) < 16:
	case string(head[4:8]) == "ftyp":
		stated = boxesEnd(in)
	case string(head[:4]) == "\x1a\x45\xdf\xa3":
		stated = segmentEnd(head)
	case string(head[:4]) == "RIFF" && head[7] < 0x7F:
		stated = int64(binary.LittleEndian.Uint32(head[4:]))
	}
	if stated > in.Entry.Size {
		return errors.New("is cut short")
	}
	return nil
}

// boxesEnd is where the last box of picture, sound or index in an MP4 or QuickTime file should end.
func boxesEnd(in *reader.Input) (end int64) {
	var box [16]byte
	for at, n := int64(0), 0; at+8 <= in.Entry.Size && n < 100_000; n++ {
		_, _ = in.ReadAt(box[:], at) // the last box may be shorter, and the input keeps a fault
		size := int64(binary.BigEndian.Uint32(box[:]))
		if size == 1 {
			size = int64(min(binary.BigEndian.Uint64(box[8:]), 1<<50))
		}
		if size < 8 {
			break
		}
		if at += size; string(box[4:8]) == "mdat" || string(box[4:8]) == "moov" || string(box[4:8]) == "moof" {
			end = at
		}
	}
	return end
}

// segmentEnd is where Matroska's second element should end, or 0 where a live recording left that open.
func segmentEnd(head []byte) (end int64) {
	for range 2 {
		if end < 0 || end+12 > int64(len(head)) || head[end+4] == 0 {
			return 0
		}
		width := bits.LeadingZeros8(head[end+4]) + 1
		open := uint64(1)<<(7*width) - 1
		size := binary.BigEndian.Uint64(head[end+4:]) >> (64 - 8*width) & open
		if size == open {
			return 0
		}
		end += 4 + int64(width) + int64(size)
	}
	return end
}
