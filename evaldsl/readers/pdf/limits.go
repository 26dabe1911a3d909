package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/ledongthuc/pdf"
)

const (
	maxPages    = 20_000
	maxDepth    = 32 // of the tree of pages, of forms, and of objects that need one another
	maxInflated = 8 << 20
	maxRatio    = 50 // how far the pages' content may outgrow the file, once it is past maxInflated
	maxPieces   = 500_000
)

// file is a PDF while it is read. The library trusts its input, so this is where it is held to limits.
type file struct {
	data     []byte
	ctx      context.Context
	fonts    map[string]*font
	reads    int
	inflated int64
	limit    error
}

// require ends the reading, from however deep in the library, unless ok.
func (f *file) require(ok bool, format string, args ...any) {
	if !ok {
		f.limit = fmt.Errorf(format, args...)
		panic(f.limit)
	}
}

// ReadAt gives the library the file, as version 1.7, the latest that it knows. It reads each object afresh
// whenever it is used, so a bound on reads is also one on objects that refer to one another in a circle.
func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	f.reads++
	f.require(f.reads < 20_000+len(f.data)/4, "is damaged: its objects refer to one another without end")
	f.require(f.ctx.Err() == nil, "was not read: %w", f.ctx.Err())
	n, err := bytes.NewReader(f.data).ReadAt(p, offset)
	if offset == 0 {
		copy(p[:n], "%PDF-1.7\n")
	}
	return n, err
}

// The library allocates by these numbers: of objects, and of the columns of a stream.
var hugeCount = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(/(Size|Columns)\s+\+?0*[1-9]\d{6}|/(Index|W)\s*\[[\d\s]*[1-9]\d{6}|xref\s[\d\snf]*?\b0*[1-9]\d{6,}\s+\d+\s+\d)`)
})

func (f *file) open() (pdf.Value, error) {
	const marker = "%%EOF"
	end := bytes.LastIndex(f.data, []byte(marker))
	if end < 0 || len(f.data)-end > 1024 {
		return pdf.Value{}, errors.New("is cut short: it lacks the end of a PDF")
	}
	for _, key := range []string{"/Size", "/Columns", "/Index", "/W", "\nxref", "\rxref"} {
		for rest, found := f.data, true; found; {
			at := bytes.Index(rest, []byte(key))
			if found = at >= 0; found {
				f.require(!hugeCount().Match(bytes.TrimLeft(rest[at:], "\r\n")), "declares a million objects or more")
				rest = rest[at+len(key):]
			}
		}
	}
	r, err := pdf.NewReader(f, int64(end+len(marker)))
	if errors.Is(err, pdf.ErrInvalidPassword) {
		return pdf.Value{}, errors.New("has a password")
	} else if err != nil {
		return pdf.Value{}, fmt.Errorf("is damaged: %.120s", err.Error())
	}
	f.require(!packedInCircle(r), "is damaged: its objects are packed inside one another")
	return r.Trailer(), nil
}

// packedInCircle reports whether a stream of objects is itself listed as packed in one, which the format forbids
// and the library would follow until its stack overflowed. It has no accessor for that list.
func packedInCircle(r *pdf.Reader) bool {
	table := reflect.ValueOf(r).Elem().FieldByName("xref")
	packed := func(i int) bool { return i < table.Len() && table.Index(i).FieldByName("inStream").Bool() }
	for i := range table.Len() {
		if packed(i) && packed(int(table.Index(i).FieldByName("stream").FieldByName("id").Uint())) {
			return true
		}
	}
	return false
}

// admit counts a stream, or an array of them, against the limit before the library interprets it.
func (f *file) admit(content pdf.Value) (present bool) {
	streams := []pdf.Value{content}
	for i := range content.Len() {
		streams = append(streams, content.Index(i))
	}
	most := f.most()
	var open openString
	for _, stream := range streams {
		if stream.Kind() == pdf.Stream {
			n, err := io.CopyN(&open, stream.Reader(), most-f.inflated+1)
			f.inflated, present = f.inflated+n+1, true
			f.require(f.inflated <= most, "has content that inflates past the limit of %d times its size", maxRatio)
			f.require(errors.Is(err, io.EOF), "is damaged: %w", err)
		}
	}
	f.require(open.closer != '>', "is damaged: its content is cut short inside a string")
	return present
}

func (f *file) most() int64 { return max(maxInflated, maxRatio*int64(len(f.data))) }

// openString follows whether content ends inside a hexadecimal string, where the library would wait for more without end.
type openString struct {
	closer  byte // of the string or comment that is open, or 0
	depth   int
	escaped bool
}

func (o *openString) Write(content []byte) (int, error) {
	for _, c := range content {
		switch {
		case o.escaped:
			o.escaped = false
		case o.closer == 0:
			if i := strings.IndexByte("(<%", c); i >= 0 {
				o.closer, o.depth = ")>\n"[i], 0
			}
		case o.closer == ')' && c == '\\':
			o.escaped = true
		case o.closer == ')' && c == '(':
			o.depth++
		case o.closer == ')' && c == ')' && o.depth > 0:
			o.depth--
		case c == o.closer, o.closer == '>' && c == '<', o.closer == '\n' && c == '\r': // << opens a dictionary
			o.closer = 0
		}
	}
	return len(content), nil
}
