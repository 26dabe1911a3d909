package officetest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/documents/textdoc"
	"deskstudio/evaldsl/readers/csv"
	"deskstudio/evaldsl/readers/pdf"
)

func TestSavingWithNoEditChangesNothing(t *testing.T) {
	assert.Empty(t, differences(document(t, "hives-openpyxl.xlsx"), document(t, "hives-resaved.xlsx")))
	assert.Empty(t, differences(document(t, "bees-python-docx.docx"), document(t, "bees-resaved.docx")))
}

func TestOneDocumentInTwoFormatsReadsAlike(t *testing.T) {
	// LibreOffice counts a pivot table's filter button into its range in its own format only.
	assert.Equal(t, []string{`.sheets["Pivot"].pivots[0].range`}, differences(document(t, "hives.xlsx"), document(t, "hives.ods")))
	// It keeps the empty paragraph that carried a page break.
	assert.Equal(t, []string{`.paragraphs[5]`}, differences(document(t, "bees.docx"), document(t, "bees.odt")))
	// It renames its default font for PowerPoint, and pads a table's frame.
	for _, path := range differences(document(t, "talk.pptx"), document(t, "talk.odp")) {
		assert.True(t, strings.HasSuffix(path, ".font") || path == `.slides["Hives"].shapes[5].width`, path)
	}
}

func TestHowTextIsCutIntoRunsDoesNotMatter(t *testing.T) {
	_, with := partOf(t, "bees.docx", "word/document.xml")
	paragraph := func(runs string) *textdoc.Document {
		doc, err := read(t, ".docx", with(`<document><body><p>`+runs+`</p></body></document>`))
		require.NoError(t, err)
		return doc.(*textdoc.Document)
	}
	const bold = `<r><rPr><b/></rPr><t>`
	whole := paragraph(bold + `Oak mere</t></r><r><t> site</t></r>`)
	assert.Empty(t, differences(whole, paragraph(bold+`Oak</t></r><r><t> </t></r>`+bold+`mere </t></r><r><rPr><b val="0"/></rPr><t>site</t></r>`)))
	assert.NotEmpty(t, differences(whole, paragraph(bold+`Oak</t></r><r><t> mere site</t></r>`)))
}

func TestRangesHaveOneSpelling(t *testing.T) {
	for _, text := range []string{"B2:C5 E1", "E1:E1 B2:B5 C2:C5", "B4:C5 $E$1 B2:C3", "B2 B3 B4 B5 C2:C4 C4:C5 E1"} {
		assert.Equal(t, "E1 B2:C5", spreadsheet.Ranges(text), text)
	}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		"Item,Price\n\"Oil, light\",1.5\n000170,20\n",
		"\ufeffItem;Price\r\nOil, light;1,5\r\n;\r\n000170;20",
		"sep=;\r\nItem;Price;\r\nOil, light;1.5;\r\n\r\n000170;20;\r\n",
		"Item\tPrice\rOil, light\t1.5\r000170\t20\r",
		"Item, Price\n\"Oil, light\", 1.5 \n\"000170\", \"20\"\n",
	} {
		doc, err := read(t, ".csv", []byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, []string{"Item", "Price"}, doc.(*csv.Table).Rows[0], text)
		items, err := doc.(*csv.Table).Column("Item")
		require.NoError(t, err, text)
		prices, err := doc.(*csv.Table).Numbers("Price")
		require.NoError(t, err, text)
		assert.Equal(t, []any{[]string{"Oil, light", "000170"}, []float64{1.5, 20}}, []any{items, prices}, text)
	}
}

func TestCSVThatIsUnclearIsNamed(t *testing.T) {
	for text, reason := range map[string]string{
		"Item,Price\ncaf\xe9,1\n":          "is not UTF-8 on line 2",
		"Item,Price\n\"Oil":                "cut short",
		"Prices\nItem,Price\nOil,1\n":      "a title above the header",
		"Item;Price\nOil;1,234\n":          `holds "1,234"`,
		"Item;Price\nOil;1.234\nTea;1,5\n": `holds "1.234"`,
		"Price,Price\n1,2\n":               "is there twice",
	} {
		doc, err := read(t, ".csv", []byte(text))
		if err == nil {
			_, err = doc.(*csv.Table).Numbers("Price")
		}
		assert.ErrorContains(t, err, reason)
	}
}

const (
	drawn   = `BT /F 10 Tf 10 20 Td [(la) -20 (st) -400 (caf\351)] TJ ET q 1 0 0 1 0 60 cm BT /C 10 Tf <000100020003> Tj 12 TL <0004> ' ET Q`
	letters = `1 beginbfchar <0001> <FB01> endbfchar 2 beginbfrange <0002> <0003> <0061> <0004> <0004> [<8702>] endbfrange`
)

func TestPDFTextIsInTheOrderOfThePage(t *testing.T) {
	doc, err := read(t, ".pdf", pageOf(stream("", drawn), letters))
	require.NoError(t, err)
	assert.Equal(t, []string{"fiab", "蜂", "last café"}, doc.(*pdf.Document).Pages[0].Lines)
}
