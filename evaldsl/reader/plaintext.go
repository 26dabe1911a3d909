package reader

import (
	"bytes"
	"errors"
	"fmt"
)

// PlainText gives the whole file as UTF-8, for a format that is text and may have up to limit bytes.
func (in *Input) PlainText(limit int64) ([]byte, error) {
	if in.Entry.Size > limit {
		return nil, fmt.Errorf("is past the limit of %d MB for its format", limit>>20)
	}
	data, err := in.Bytes()
	if err != nil {
		return nil, err
	}
	if data, err = UTF8(data); err == nil && bytes.IndexByte(data, 0) >= 0 {
		err = errors.New("is not text")
	}
	return data, err
}
