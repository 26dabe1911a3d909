package xlsx_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/xlsx"
	"deskstudio/model"
)

// workbook packs one sheet, with the shared strings "a" and "b\r".
func workbook(t testing.TB, sheetData string) []byte {
	t.Helper()
	var file bytes.Buffer
	z := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"_rels/.rels":     `<Relationships><Relationship Type="x/officeDocument" Target="/xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml": `<workbook><sheets><sheet name="S" r:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Type="x/worksheet" Target="worksheets/sheet1.xml"/>
			<Relationship Id="2" Type="x/sharedStrings" Target="strings.xml"/></Relationships>`,
		"xl/strings.xml":           `<sst><si><t>a</t><rPh><t>guide</t></rPh></si><si><r><t>b</t></r><r><t>_x000D_</t></r></si></sst>`,
		"xl/worksheets/sheet1.xml": `<x:worksheet><x:sheetData>` + sheetData + `</x:sheetData></x:worksheet>`,
	} {
		w, err := z.Create(name)
		require.NoError(t, err)
		_, err = w.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, z.Close())
	return file.Bytes()
}

// oneFile is a state in which every path has the same content.
type oneFile struct {
	model.State
	*bytes.Reader
}

func (f oneFile) Open(string) (model.Content, error) { return f, nil }
func (oneFile) Close() error                         { return nil }

func read(ctx context.Context, file []byte) (*spreadsheet.Workbook, error) {
	in := &reader.Input{Context: ctx, State: oneFile{Reader: bytes.NewReader(file)}, Entry: model.Entry{Size: int64(len(file))}}
	document, err := xlsx.Reader().Read(in)
	book, _ := document.(*spreadsheet.Workbook)
	return book, err
}

func TestCellsInEveryStoredForm(t *testing.T) {
	book, err := read(t.Context(), workbook(t, `
		<row r="3"><c r="B3"><f t="shared" si="0" ref="B3:C4">A1+$A$1&amp;"A1"</f><v>1</v></c><c><f t="shared" si="0"/><v>2</v></c></row>
		<row><c r="C4" t="str"><f t="shared" si="0"/><v></v></c></row>
		<row r="1"><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="e"><v>#N/A</v></c><c t="d"><v>1900-03-01T12:00:00</v></c><c s="7"/></row>`))
	require.NoError(t, err)
	var cells []string
	for cell := range book.Sheets[0].Cells.All() {
		cells = append(cells, cell.Address()+" "+facts.Literal(cell.Value)+cell.Formula)
	}
	assert.Equal(t, []string{
		`A1 "a"`, `B1 "b\r"`, `C1 "#N/A"`, `D1 61.5`, `E1 nil`,
		`B3 1=A1+$A$1&"A1"`, `C3 2=B1+$A$1&"A1"`, `C4 ""=B2+$A$1&"A1"`,
	}, cells)
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ reason, sheetData string }{
		{"which is not there", `<row><c t="s"><v>9</v></c></row>`},
		{"which is not a number", `<row><c><v>x</v></c></row>`},
		{"outside a sheet", `<row><c r="ZZZZ1"/></row>`},
		{"stray end tag", `<row><c></row>`},
		{"nested more than", strings.Repeat("<a>", 1_000_000)},
		{"inflates past the limit", strings.Repeat(" ", 9<<20)},
	} {
		_, err := read(t.Context(), workbook(t, c.sheetData))
		assert.ErrorContains(t, err, c.reason)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`<row r="2" hidden="1"><c r="A2" s="1" t="s"><v>0</v></c><c><f t="shared" si="1">'a b'!$A1:B$2</f><v>1</v></c><c><f t="shared" si="1"/></c></row>`)
	f.Add(`</x:sheetData><cols><col min="1" max="3" width="9"/></cols><mergeCells><mergeCell ref="A1:B2"/></mergeCells><x:sheetData>`)
	f.Fuzz(func(t *testing.T, sheetData string) {
		if _, err := read(t.Context(), workbook(t, sheetData)); err != nil {
			require.NotContains(t, err.Error(), "runtime error")
		}
	})
}

func largeWorkbook(b *testing.B) []byte {
	var rows strings.Builder
	for row := int32(1); row <= 20_000; row++ {
		fmt.Fprintf(&rows, `<row r="%d" customFormat="false" ht="12.8" hidden="false" customHeight="false">`, row)
		for column := int32(1); column <= 10; column++ {
			at := spreadsheet.Ref{Row: row, Column: column}
			switch column {
			case 1, 2:
				fmt.Fprintf(&rows, `<c r="%v" s="0" t="s"><v>%d</v></c>`, at, row%2)
			case 10:
				fmt.Fprintf(&rows, `<c r="%v" s="0" t="n"><f>C%d*D%[2]d</f><v>%d</v></c>`, at, row, row*7)
			default:
				fmt.Fprintf(&rows, `<c r="%v" s="0" t="n"><v>%d.25</v></c>`, at, row*column)
			}
		}
		rows.WriteString("</row>")
	}
	return workbook(b, rows.String())
}

func BenchmarkRead200kCells(b *testing.B) {
	file := largeWorkbook(b)
	b.ReportAllocs()
	for b.Loop() {
		_, err := read(b.Context(), file)
		require.NoError(b, err)
	}
}

// BenchmarkEditAndDiff200kCells edits one cell, and compares the result with a separate reading of the file.
func BenchmarkEditAndDiff200kCells(b *testing.B) {
	file := largeWorkbook(b)
	before, err := read(b.Context(), file)
	require.NoError(b, err)
	after, err := read(b.Context(), file)
	require.NoError(b, err)
	path := facts.Path{{Name: "sheets"}, {Kind: facts.StepIndex}, {Name: "cells"}, {Kind: facts.StepKey, Name: "E19000"}, {Name: "bold"}}
	for b.Loop() {
		edited, err := facts.With(after, path, true)
		require.NoError(b, err)
		changes := 0
		for range facts.Diff(before, edited, facts.Options{}) {
			changes++
		}
		require.Equal(b, 1, changes)
	}
}
