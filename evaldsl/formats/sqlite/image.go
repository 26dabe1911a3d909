// Package sqlite opens a state's SQLite file, with what its write-ahead log has committed, as a read-only database in
// memory. No query can reach a file of the host, the clock or chance. It imports reader.
package sqlite

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"deskstudio/evaldsl/reader"
)

// WAL is the suffix of a database's log. List it in a reader's Spec.Siblings.
const WAL = "-wal"

// MaxSize is the largest database that is opened.
const MaxSize = 512 << 20

const headerSize = 100

var (
	errCutShort = errors.New("is cut short")
	errTooLarge = fmt.Errorf("is past the limit of %d MB for a database", MaxSize>>20)
)

// Detect reports whether the input is a SQLite database.
func Detect(in *reader.Input) bool { return bytes.HasPrefix(in.Head(), []byte("SQLite format 3\x00")) }

// Image is a whole database, its log applied. It does not depend on the input, and may be opened any number of times.
type Image []byte

// Load reads the input and its log. A document that keeps the image adds its length to the input's weight.
func Load(in *reader.Input) (Image, error) {
	if in.Entry.Size > MaxSize {
		return nil, errTooLarge
	}
	data := make([]byte, in.Entry.Size)
	n, err := in.ReadAt(data, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	log, err := in.Sibling(WAL)
	if err != nil {
		return nil, err
	}
	return NewImage(data[:n], log)
}

// NewImage applies a log, which may be empty, to a database file. It may write to data.
func NewImage(data, log []byte) (Image, error) {
	data, err := checkpoint(data, log)
	if err != nil {
		return nil, err
	}
	if len(data) < headerSize {
		return nil, errCutShort
	}
	pageSize := int64(binary.BigEndian.Uint16(data[16:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	pages, countIsValid := int64(binary.BigEndian.Uint32(data[28:])), bytes.Equal(data[24:28], data[92:96])
	if countIsValid && pages*pageSize > int64(len(data)) {
		return nil, errCutShort
	}
	data[18], data[19] = 1, 1 // there is no log any more, and a database in memory cannot have one
	return data, nil
}
