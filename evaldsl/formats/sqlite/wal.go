package sqlite

import (
	"bytes"
	"encoding/binary"
)

const (
	logHeaderSize   = 32
	frameHeaderSize = 24
	logMagic        = 0x377f0682 // its last bit gives the byte order of the checksums
)

// checkpoint writes the log's committed frames over data. As in SQLite, the log ends at the first frame that is torn
// or left from an earlier use of the file.
func checkpoint(data, log []byte) ([]byte, error) {
	frames, pageSize, pages := committed(log)
	if len(frames) == 0 {
		return data, nil
	}
	size := int64(pages) * int64(pageSize)
	if size > MaxSize {
		return nil, errTooLarge
	}
	if size > int64(len(data)+len(frames)) { // a page that is in neither file
		return nil, errCutShort
	}
	data = append(data, make([]byte, max(0, int(size)-len(data)))...)[:size]
	for ; len(frames) > 0; frames = frames[frameHeaderSize+pageSize:] {
		if page := binary.BigEndian.Uint32(frames); page <= pages {
			copy(data[int(page-1)*pageSize:], frames[frameHeaderSize:frameHeaderSize+pageSize])
		}
	}
	return data, nil
}

// committed gives the frames up to the last commit, and how many pages the database then has.
func committed(log []byte) (frames []byte, pageSize int, pages uint32) {
	if len(log) < logHeaderSize || binary.BigEndian.Uint32(log)&^1 != logMagic {
		return nil, 0, 0
	}
	sum := checksum{order: binary.LittleEndian}
	if log[3]&1 == 1 {
		sum.order = binary.BigEndian
	}
	pageSize = int(binary.BigEndian.Uint32(log[8:]))
	if sum.add(log[:24]); !sum.is(log[24:]) || pageSize < 512 || pageSize > 1<<16 || pageSize&(pageSize-1) != 0 {
		return nil, 0, 0
	}
	salt, frameSize := log[16:24], frameHeaderSize+pageSize
	for at := logHeaderSize; at+frameSize <= len(log); at += frameSize {
		frame := log[at : at+frameSize]
		sum.add(frame[:8])
		sum.add(frame[frameHeaderSize:])
		if !bytes.Equal(frame[8:16], salt) || !sum.is(frame[16:]) || binary.BigEndian.Uint32(frame) == 0 {
			break
		}
		if after := binary.BigEndian.Uint32(frame[4:]); after != 0 {
			frames, pages = log[logHeaderSize:at+frameSize], after
		}
	}
	return frames, pageSize, pages
}

type checksum struct {
	order binary.ByteOrder
	a, b  uint32
}

func (c *checksum) add(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		c.a += c.order.Uint32(data) + c.b
		c.b += c.order.Uint32(data[4:]) + c.a
	}
}

func (c *checksum) is(stored []byte) bool {
	return c.a == binary.BigEndian.Uint32(stored) && c.b == binary.BigEndian.Uint32(stored[4:])
}
