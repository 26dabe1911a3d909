package officetest_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/csv"
	"deskstudio/evaldsl/readers/docx"
	"deskstudio/evaldsl/readers/odf"
	"deskstudio/evaldsl/readers/pdf"
	"deskstudio/evaldsl/readers/pptx"
	"deskstudio/evaldsl/readers/xlsx"
	"deskstudio/model"
)

var readers = []*reader.Reader{csv.Reader(), docx.Reader(), odf.Presentation(), odf.Spreadsheet(), odf.Text(), pdf.Reader(), pptx.Reader(), xlsx.Reader()}

func readerFor(name string) *reader.Reader {
	if i := slices.IndexFunc(readers, func(r *reader.Reader) bool { return r.Claims(name) }); i >= 0 {
		return readers[i]
	}
	return nil
}

// oneFile is a state in which every path has the same content.
type oneFile struct {
	model.State
	*bytes.Reader
}

func (f oneFile) Open(string) (model.Content, error) { return f, nil }
func (oneFile) Close() error                         { return nil }

func read(t testing.TB, name string, file []byte) (any, error) {
	return readerFor(name).Read(&reader.Input{Context: t.Context(), State: oneFile{Reader: bytes.NewReader(file)}, Entry: model.Entry{Size: int64(len(file))}})
}

// load takes a fixture's name, or an absolute path.
func load(t testing.TB, name string) []byte {
	t.Helper()
	if !filepath.IsAbs(name) {
		name = filepath.Join("testdata", name)
	}
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return data
}

func document(t testing.TB, name string) any {
	t.Helper()
	doc, err := read(t, name, load(t, name))
	require.NoError(t, err, name)
	return doc
}

func differences(a, b any) (paths []string) {
	for change := range facts.Diff(a, b, facts.Options{}) {
		paths = append(paths, change.Path.Address(""))
	}
	return paths
}

// partOf gives one part of a fixture, and a function that packs the fixture with another in its place.
func partOf(t testing.TB, name, part string) (string, func(string) []byte) {
	t.Helper()
	file := load(t, name)
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	require.NoError(t, err)
	r, err := archive.Open(part)
	require.NoError(t, err)
	original, err := io.ReadAll(r)
	require.NoError(t, err)
	return string(original), func(text string) []byte {
		var out bytes.Buffer
		z := zip.NewWriter(&out)
		for _, f := range archive.File {
			if f.Name != part {
				_ = z.Copy(f) // to memory
			}
		}
		header := &zip.FileHeader{Name: part}
		if len(text) > 1<<20 {
			header.Method = zip.Deflate
		}
		w, _ := z.CreateHeader(header)
		_, _ = io.WriteString(w, text)
		_ = z.Close()
		return out.Bytes()
	}
}

// pdfOf numbers the objects from 1, the catalogue.
func pdfOf(objects ...string) []byte {
	file, table := []byte("%PDF-2.0\n"), "0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, len(file))
}

func stream(keys, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", keys, len(data), data)
}

// pageOf is a PDF of one page, whose content is also the form /X. /F is a simple font, and /C a composite one with the given map.
func pageOf(content, letters string) []byte {
	return pdfOf("<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 200 100]/Resources<</XObject<</X 4 0 R>>/Font<</F<</Encoding/WinAnsiEncoding>>"+
			"/C<</Subtype/Type0/ToUnicode 5 0 R/DescendantFonts[<</W[1[500]2 9 600]>>]>>>>>>>>",
		"<</Type/Page/Contents 4 0 R>>", content, stream("", letters))
}
