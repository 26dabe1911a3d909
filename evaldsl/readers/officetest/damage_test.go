package officetest_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var mainParts = map[string]string{
	"hives.xlsx": "xl/worksheets/sheet1.xml", "bees.docx": "word/document.xml", "talk.pptx": "ppt/slides/slide2.xml",
	"hives.ods": "content.xml", "bees.odt": "content.xml", "talk.odp": "content.xml",
}

func TestWhatIsCutShortSaysSo(t *testing.T) {
	for name, part := range mainParts {
		file := load(t, name)
		_, err := read(t, name, file[:len(file)/2])
		assert.ErrorContains(t, err, "cut short", name)
		text, with := partOf(t, name, part)
		_, err = read(t, name, with(text[:strings.LastIndex(text[:len(text)*9/10], "<")]))
		assert.ErrorContains(t, err, "cut short", name)
	}
	file := load(t, "bees.pdf")
	_, err := read(t, ".pdf", file[:len(file)-100])
	assert.ErrorContains(t, err, "cut short")
}

type bomb struct {
	name, reason string
	file         []byte
}

func bombs(t testing.TB) (all []bomb) {
	for name, part := range mainParts {
		_, with := partOf(t, name, part)
		all = append(all,
			bomb{"deep " + name, "nested more than", with(strings.Repeat("<a>", 1_000_000))},
			bomb{"inflating " + name, "inflates past the limit", with(strings.Repeat(" ", 9<<20))})
	}
	_, with := partOf(t, "hives.ods", "content.xml")
	sheet := func(rows string) []byte { return with(`<d><body><s><table>` + rows + `</table></s></body></d>`) }
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(make([]byte, 9<<20)) // to memory
	require.NoError(t, z.Close())
	packedInItself := "%PDF-1.5\n1 0 obj\n" + stream("/Type/XRef/Size 3/W[1 1 1]/Root 2 0 R", "\x00\x00\x00\x01\x09\x00\x02\x02\x00") + "\nendobj\nstartxref\n9\n%%EOF\n"
	page := pageOf(stream("", ""), "")
	return append(all,
		bomb{"repeated.ods", "past the limit", sheet(`<table-row table:number-rows-repeated="1000000">
			<table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/></table-row>`)},
		bomb{"spaces.ods", "past the limit", sheet(`<table-row><table-cell><p>` + strings.Repeat(`<s c="2000000000"/>`, 1000) + `</p></table-cell></table-row>`)},
		bomb{"inflating.pdf", "inflates past the limit", pageOf(stream("/Filter/FlateDecode", packed.String()), "")},
		bomb{"forms.pdf", "without end", pageOf(stream("/Subtype/Form", "/X Do /X Do"), "")},
		bomb{"digits.pdf", "inside a string", pageOf(stream("", "BT <00"), "")},
		bomb{"pages.pdf", "a circle", pdfOf("<</Pages 2 0 R>>", "<</Kids[2 0 R 2 0 R]>>")},
		bomb{"size.pdf", "a million objects", bytes.Replace(page, []byte("/Size 6"), []byte("/Size 99999999999"), 1)},
		bomb{"table.pdf", "a million objects", bytes.Replace(page, []byte("xref\n0 6"), []byte("xref\n99999999999 6"), 1)},
		bomb{"packed.pdf", "inside one another", []byte(packedInItself)},
		bomb{"fields.csv", "past the limit", bytes.Repeat([]byte("a,"), 3_000_000)})
}

func TestBombsAreRefused(t *testing.T) {
	for _, b := range bombs(t) {
		_, err := read(t, b.name, b.file)
		assert.ErrorContains(t, err, b.reason, b.name)
	}
}

func BenchmarkRefuse(b *testing.B) {
	for _, bomb := range bombs(b) {
		b.Run(bomb.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := read(b, bomb.name, bomb.file)
				require.Error(b, err)
			}
		})
	}
}

// survives reads a file, which may be refused but must not make its reader panic, and must equal itself.
func survives(t *testing.T, name string, file []byte) {
	doc, err := read(t, name, file)
	require.NotContains(t, fmt.Sprint(err), "cannot be read by")
	if err == nil && len(file) < 1<<16 && name != "hives.ods" { // whose rows may be repeated a million times
		again, _ := read(t, name, file)
		require.Empty(t, differences(doc, again))
	}
}

// fuzzPart splices text into a part at any place, which keeps inputs small and most of the part whole.
func fuzzPart(f *testing.F, name string, parts ...string) {
	var texts []string
	var packers []func(string) []byte
	for i, part := range parts {
		text, with := partOf(f, name, part)
		texts, packers = append(texts, text), append(packers, with)
		for n := 1; n < 8; n++ {
			f.Add(uint8(i), uint16(n*53), uint8(0), []string{"-1", "99999999999", "", "1e308"}[n%4])
		}
	}
	f.Fuzz(func(t *testing.T, part uint8, value uint16, cut uint8, text string) {
		i := int(part) % len(parts)
		pieces := strings.Split(texts[i], `"`) // an odd one is an attribute's value, and an even one the markup between two
		at := len(pieces) - 1 - int(value)%len(pieces)
		pieces[at] = pieces[at][:min(int(cut), len(pieces[at]))] + text
		survives(t, name, packers[i](strings.Join(pieces, `"`)))
	})
}

func FuzzXLSX(f *testing.F) {
	fuzzPart(f, "hives.xlsx", "xl/worksheets/sheet1.xml", "xl/drawings/drawing1.xml", "xl/charts/chart3.xml", "xl/pivotTables/pivotTable1.xml")
}
func FuzzDOCX(f *testing.F) {
	fuzzPart(f, "bees.docx", "word/document.xml", "word/styles.xml", "word/numbering.xml")
}
func FuzzPPTX(f *testing.F) {
	fuzzPart(f, "talk.pptx", "ppt/slides/slide2.xml", "ppt/slides/slide1.xml")
}
func FuzzODS(f *testing.F) {
	fuzzPart(f, "hives.ods", "content.xml", "styles.xml", "Object 1/content.xml")
}
func FuzzODT(f *testing.F) { fuzzPart(f, "bees.odt", "content.xml", "styles.xml") }
func FuzzODP(f *testing.F) { fuzzPart(f, "talk.odp", "content.xml", "styles.xml") }

func FuzzPDF(f *testing.F) {
	f.Add(drawn, letters)
	f.Fuzz(func(t *testing.T, content, letters string) { survives(t, ".pdf", pageOf(stream("", content), letters)) })
}

func FuzzCSV(f *testing.F) {
	f.Add("\ufeffsep=;\r\na;\"b\"\"\";c\r\n1,5;2\n")
	f.Fuzz(func(t *testing.T, text string) { survives(t, ".csv", []byte(text)) })
}
