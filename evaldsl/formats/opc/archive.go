// Package opc opens zip archives within limits, and follows the relationships of the Office packages among them.
// It imports reader and xmlpull.
package opc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zip"

	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// The limits. They apply to declared sizes, before anything is inflated; a part that outgrows its own is damaged.
const (
	MaxParts     = 50_000
	MaxPartSize  = 128 << 20
	MaxTotalSize = 512 << 20 // of the parts that are read
	// MaxRatio is how far the parts that are read may outgrow the archive, once they are past smallSize.
	// Deflate manages about 1000; the emptiest real sheets reach 60.
	MaxRatio  = 150
	smallSize = 8 << 20
)

// Archive is an open zip file. It is for one goroutine.
type Archive struct {
	Files []*zip.File // in stored order

	byName                 map[string]*zip.File
	size, packed, inflated uint64
	in                     *reader.Input
}

// Open reads the archive's directory. What is inflated from it counts towards the input's weight.
func Open(in *reader.Input) (*Archive, error) {
	a, err := NewArchive(in, in.Entry.Size)
	if err == nil {
		a.in = in
	}
	return a, err
}

// NewArchive is Open for any bytes, such as a package inside another.
func NewArchive(r io.ReaderAt, size int64) (*Archive, error) {
	const directoryBytes = MaxParts * 256
	limited := &limitedReader{r, directoryBytes}
	z, err := zip.NewReader(limited, size)
	switch {
	case limited.left < 0 || z != nil && len(z.File) > MaxParts:
		return nil, fmt.Errorf("has more than %d parts", MaxParts)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // nothing is extracted
		return nil, errors.New("is not a whole zip archive: it is cut short or damaged")
	}
	limited.left = 1 << 62
	a := &Archive{Files: z.File, size: uint64(size), byName: make(map[string]*zip.File, len(z.File))}
	for _, f := range z.File {
		a.byName[canonical(f.Name)] = f
	}
	return a, nil
}

type limitedReader struct {
	io.ReaderAt
	left int64
}

func (l *limitedReader) ReadAt(p []byte, offset int64) (int, error) {
	if l.left -= int64(len(p)); l.left < 0 {
		return 0, io.ErrUnexpectedEOF
	}
	return l.ReaderAt.ReadAt(p, offset)
}

// canonical is how part names compare: without case or a leading slash.
func canonical(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// Has reports whether the archive holds the part.
func (a *Archive) Has(name string) bool { return a.byName[canonical(name)] != nil }

// Admit counts a part against the limits without reading it, for an archive that another library will open.
func (a *Archive) Admit(f *zip.File) error {
	if f.UncompressedSize64 > MaxPartSize {
		return fmt.Errorf("has a part, %s, that inflates past the limit of %d MB", f.Name, MaxPartSize>>20)
	}
	a.packed = min(a.packed+min(f.CompressedSize64, f.UncompressedSize64), a.size)
	switch a.inflated += f.UncompressedSize64; {
	case a.inflated > MaxTotalSize:
		return fmt.Errorf("has parts that inflate past the limit of %d MB", MaxTotalSize>>20)
	case a.inflated > smallSize && a.inflated/MaxRatio > a.packed:
		return fmt.Errorf("has a part, %s, that inflates past the limit of %d times its size", f.Name, MaxRatio)
	}
	return nil
}

// Read inflates a part. One that is not there is damage, not an absence.
func (a *Archive) Read(name string) ([]byte, error) {
	f := a.byName[canonical(name)]
	if f == nil {
		return nil, fmt.Errorf("is damaged: it lacks the part %s", name)
	}
	if err := a.Admit(f); err != nil {
		return nil, err
	}
	r, err := f.Open()
	if err != nil {
		return nil, Damaged(name, err)
	}
	defer r.Close()
	data := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	if _, err := data.ReadFrom(r); err != nil {
		return nil, Damaged(name, err)
	}
	if a.in != nil {
		a.in.Weight += 2 * int64(data.Len())
	}
	return data.Bytes(), nil
}

// Damaged words a fault in a part. It is nil when err is.
func Damaged(part string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot be read: in %s, %w", part, err)
}

// Tree reads a part as XML.
func (a *Archive) Tree(name string) (*xmlpull.Node, error) {
	data, err := a.Read(name)
	if err != nil {
		return nil, err
	}
	root, err := xmlpull.Parse(data)
	return root, Damaged(name, err)
}

// Stream hands a large XML part to read, with the parser at its root element.
func (a *Archive) Stream(name string, read func(*xmlpull.Parser)) error {
	data, err := a.Read(name)
	if err != nil {
		return err
	}
	p := xmlpull.New(data)
	if p.Root() {
		read(p)
	}
	return Damaged(name, p.Err())
}
