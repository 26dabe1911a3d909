package audio

import (
	"bytes"
	"encoding/binary"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Tag gives the one name of a tag that RIFF, ID3, Vorbis comments and Audacity each spell their own way, or "".
func Tag(name string) string {
	switch strings.ToUpper(name) {
	case "INAM", "TIT2", "TITLE":
		return "title"
	case "IART", "TPE1", "ARTIST":
		return "artist"
	case "IPRD", "TALB", "ALBUM":
		return "album"
	case "ICRD", "TDRC", "TYER", "DATE", "YEAR":
		return "date"
	case "IGNR", "TCON", "GENRE":
		return "genre"
	case "ITRK", "IPRT", "TRCK", "TRACKNUMBER":
		return "track"
	case "ICMT", "COMM", "COMMENT", "COMMENTS", "DESCRIPTION":
		return "comment"
	}
	return ""
}

func (doc *Audio) setTag(name, value string) {
	name, value = Tag(name), strings.ToValidUTF8(strings.Trim(value, "\x00\ufeff"), "\ufffd")
	if name == "comment" {
		doc.Comment = value
	} else if name != "" && value != "" {
		doc.Tags[name] = value
	}
}

func (doc *Audio) readInfo(list []byte) {
	for list, ok := bytes.CutPrefix(list, []byte("INFO")); ok && len(list) >= 8; {
		size := min(int(little.Uint32(list[4:])), len(list)-8)
		doc.setTag(string(list[:4]), string(list[8:8+size]))
		list = list[min(8+size+size&1, len(list)):]
	}
}

// readID3 reads the tag at the start of data, if there is one, and gives its length.
func (doc *Audio) readID3(data []byte) int {
	if len(data) < 10 || string(data[:3]) != "ID3" {
		return 0
	}
	sevenBits := func(b []byte) int { return int(b[0])<<21 | int(b[1])<<14 | int(b[2])<<7 | int(b[3]) }
	encodings := []encoding.Encoding{
		charmap.ISO8859_1, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), unicode.UTF8,
	}
	length := 10 + sevenBits(data[6:])
	for frames := data[10:min(length, len(data))]; data[3] >= 3 && len(frames) > 10; {
		size := int(binary.BigEndian.Uint32(frames[4:]))
		if data[3] == 4 {
			size = sevenBits(frames[4:])
		}
		if size == 0 || size > len(frames)-10 {
			break
		}
		if name, body := string(frames[:4]), frames[10:10+size]; Tag(name) != "" && int(body[0]) < len(encodings) {
			text := body[1:]
			if name == "COMM" { // after a language and a description
				text = text[min(3, len(text)):]
			}
			text, _ = encodings[body[0]].NewDecoder().Bytes(text)
			if name == "COMM" {
				_, text, _ = bytes.Cut(text, []byte{0})
			}
			doc.setTag(name, string(text))
		}
		frames = frames[10+size:]
	}
	return length
}

// readComments reads a FLAC's tags. The decoder skips them, and so never allocates what a damaged count asks for.
func (doc *Audio) readComments(file *io.SectionReader) {
	const comments, last, maxBlocks = 4, 0x80, 100
	var head [4]byte
	for at, n := int64(4), 0; head[0]&last == 0 && n < maxBlocks; n++ {
		if _, err := file.ReadAt(head[:], at); err != nil {
			return
		}
		size := int64(binary.BigEndian.Uint32(head[:]) & 0xFFFFFF)
		if head[0]&^last == comments {
			block, _ := io.ReadAll(io.NewSectionReader(file, at+4, size))
			next := func() string {
				length := min(int(little.Uint32(block)), len(block)-4)
				text := string(block[4 : 4+length])
				block = block[4+length:]
				return text
			}
			if len(block) >= 4 {
				next() // the encoder's name, before the count
			}
			for block = block[min(4, len(block)):]; len(block) >= 4; {
				name, value, _ := strings.Cut(next(), "=")
				doc.setTag(name, value)
			}
		}
		at += 4 + size
	}
}
