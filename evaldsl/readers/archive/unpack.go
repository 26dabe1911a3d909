package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"deskstudio/evaldsl/formats/opc"
	"deskstudio/evaldsl/reader"
)

// smallSize is what any archive may unpack to, however small it is.
const smallSize = 32 << 20

var packings = []struct {
	name, magic string
	open        func(io.Reader) (io.Reader, error)
}{
	{"gz", "\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"bz2", "BZh", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
	{"xz", "\xfd7zXZ\x00", func(r io.Reader) (io.Reader, error) { return xz.NewReader(r) }},
	{"zst", "\x28\xb5\x2f\xfd", func(r io.Reader) (io.Reader, error) { // with no goroutines, it needs no Close
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	}},
}

func unpack(in *reader.Input) (format string, items []item, err error) {
	head, limit := in.Head(), min(opc.MaxTotalSize, max(smallSize, in.Entry.Size*opc.MaxRatio))
	if bytes.HasPrefix(head, []byte("PK")) {
		items, err = unzip(in, limit)
		return "zip", items, err
	}
	if isTar(head) {
		items, err = untar(io.NewSectionReader(in, 0, in.Entry.Size), limit)
		return "tar", items, err
	}
	for _, p := range packings {
		if !bytes.HasPrefix(head, []byte(p.magic)) {
			continue
		}
		data, err := inflate(func() (io.Reader, error) { return p.open(buffered(in)) }, limit)
		if err != nil || !isTar(data) {
			return p.name, []item{{name: "data", mode: 0o644, data: data}}, err
		}
		items, err = untar(bytes.NewReader(data), limit)
		return "tar." + p.name, items, err
	}
	kind, _, _ := strings.Cut(http.DetectContentType(head), ";")
	if len(head) == 0 {
		kind = "empty"
	}
	return "", nil, fmt.Errorf("is not a zip, tar, gzip, bzip2, xz or zstd file: it is %s", kind)
}

func buffered(in *reader.Input) io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(in, 0, in.Entry.Size), 64<<10)
}

func isTar(data []byte) bool { return len(data) >= 512 && string(data[257:262]) == "ustar" }

func tooLarge(limit int64) error {
	return fmt.Errorf("is past the limit: it unpacks to more than %d MB", limit>>20)
}

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("is cut short")
	}
	return fmt.Errorf("is damaged: %w", err)
}

// inflate measures a stream before it keeps it, as none declares a size that can be trusted.
func inflate(open func() (io.Reader, error), limit int64) ([]byte, error) {
	r, err := open()
	if err != nil {
		return nil, damaged(err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(r, limit+1))
	if size > limit {
		return nil, tooLarge(limit)
	} else if err != nil {
		return nil, damaged(err)
	}
	data := make([]byte, size)
	if r, err = open(); err == nil {
		_, err = io.ReadFull(r, data)
	}
	return data, err
}

func untar(r io.Reader, limit int64) ([]item, error) {
	var items []item
	contents := map[string][]byte{}
	for archive, left := tar.NewReader(r), limit; len(items) <= opc.MaxParts; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return items, nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // nothing is extracted
			return nil, damaged(err)
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		it := item{name: header.Name, mode: header.FileInfo().Mode()}
		size := header.Size
		switch header.Typeflag {
		case tar.TypeLink:
			it.data = contents[clean(header.Linkname)]
			size = int64(len(it.data))
		case tar.TypeSymlink:
			it.link = header.Linkname
		}
		if left -= max(0, size) + int64(len(it.name)+len(it.link)); size > limit || left < 0 {
			return nil, tooLarge(limit)
		}
		if it.mode.IsRegular() && header.Typeflag != tar.TypeLink {
			it.data = make([]byte, max(0, size))
			if _, err := io.ReadFull(archive, it.data); err != nil {
				return nil, damaged(err)
			}
		}
		items, contents[clean(it.name)] = append(items, it), it.data
	}
	return nil, fmt.Errorf("has more than %d parts", opc.MaxParts)
}

func unzip(in *reader.Input, limit int64) ([]item, error) {
	archive, err := opc.Open(in)
	if err != nil {
		return nil, err
	}
	left := uint64(limit)
	for _, f := range archive.Files {
		if f.Flags&1 != 0 {
			return nil, errors.New("has a password")
		}
		if f.UncompressedSize64 > left {
			return nil, tooLarge(limit)
		}
		left -= f.UncompressedSize64
	}
	items := make([]item, len(archive.Files))
	for i, f := range archive.Files {
		data, err := unzipPart(f)
		if err != nil {
			return nil, opc.Damaged(f.Name, err)
		}
		if items[i] = (item{name: f.Name, mode: f.Mode(), data: data}); f.Mode()&fs.ModeSymlink != 0 {
			items[i].link = string(data)
		}
	}
	return items, nil
}

func unzipPart(f *zip.File) ([]byte, error) {
	if f.Mode().IsDir() {
		return nil, nil
	}
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	_, err = data.ReadFrom(r) // to the end, where the checksum is compared
	return data.Bytes(), err
}
