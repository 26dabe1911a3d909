package model

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
)

// HashOf is the hash of data.
func HashOf(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(hex.EncodeToString(sum[:]))
}

// Valid reports whether h is spelled as a hash. Only such a hash is ever used in a path.
func (h Hash) Valid() bool {
	for _, c := range []byte(h) {
		if (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			return false
		}
	}
	return len(h) == 2*sha256.Size
}

// copyHashed copies r to w, and gives the hash of what passed. It fails with ErrTooLarge past MaxFileSize.
func copyHashed(w io.Writer, r io.Reader) (Hash, error) {
	sum := sha256.New()
	n, err := io.Copy(io.MultiWriter(sum, w), io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return "", err
	}
	if n > MaxFileSize {
		return "", ErrTooLarge
	}
	return Hash(hex.EncodeToString(sum.Sum(nil))), nil
}
