package xcf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"
)

var errCutShort = errors.New("is cut short")

// The properties that are read.
const (
	propColormap     = 1
	propActiveLayer  = 2
	propSelection    = 4
	propOpacity      = 6
	propMode         = 7
	propVisible      = 8
	propLockAlpha    = 10
	propApplyMask    = 11
	propOffsets      = 15
	propCompression  = 17
	propGuides       = 18
	propResolution   = 19
	propParasites    = 21
	propPaths        = 23
	propVectors      = 25
	propLockContent  = 28
	propGroupItem    = 29
	propItemPath     = 30
	propLockPosition = 32
	propFloatOpacity = 33
)

// cursor reads big-endian values. Past the end it gives zeros, and the file has failed.
type cursor struct {
	*file
	rest []byte
}

func (f *file) at(offset int) *cursor { return &cursor{f, f.data[min(offset, len(f.data)):]} }

func (c *cursor) bytes(n int) []byte {
	if n < 0 || n > len(c.rest) || c.err != nil {
		c.fail(errCutShort)
		c.rest = nil
		return make([]byte, 8)
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) number() int { return int(binary.BigEndian.Uint32(c.bytes(4))) }
func (c *cursor) signed() int { return int(int32(c.number())) }

func (c *cursor) float() float64 {
	v := float64(math.Float32frombits(uint32(c.number())))
	if !(math.Abs(v) < 1e9) {
		return 0
	}
	return math.Round(v*1e4) / 1e4
}

func (c *cursor) text() string {
	const longest = 4 << 10
	text := c.bytes(c.number())
	return strings.TrimRight(string(text[:min(len(text), longest)]), "\x00")
}

func (c *cursor) pointer() int {
	if c.version < 11 {
		return c.number()
	}
	return int(min(binary.BigEndian.Uint64(c.bytes(8)), math.MaxInt32))
}

// pointers reads a list that ends in zero.
func (c *cursor) pointers(limit int) (list []int) {
	for p := c.pointer(); p != 0; p = c.pointer() {
		if list = append(list, p); len(list) > limit {
			c.fail(fmt.Errorf("has a list of more than %d parts", limit))
		}
	}
	return list
}

// spend counts a property or a parasite: a damaged file can point at the same ones from every layer.
func (c *cursor) spend(n int) {
	if c.file.properties += n; c.file.properties > 5_000_000 {
		c.fail(errors.New("has more properties than the limit"))
	}
}

func (c *cursor) properties() iter.Seq2[int, *cursor] {
	return func(yield func(int, *cursor) bool) {
		for {
			kind, size := c.number(), c.number()
			c.spend(1)
			if kind == 0 || !yield(kind, &cursor{c.file, c.bytes(size)}) {
				return
			}
		}
	}
}

func (c *cursor) parasite() (name string, data []byte) {
	c.spend(1)
	name = c.text()
	c.number()
	return name, c.bytes(c.number())
}
