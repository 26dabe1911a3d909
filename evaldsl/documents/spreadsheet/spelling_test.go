package spreadsheet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/evaldsl/documents/spreadsheet"
)

func TestFormulaSpelling(t *testing.T) {
	for written, want := range map[string]string{
		`sum( a1:b2 , 0.50 )`:               `=SUM(A1:B2,0.5)`,
		`=_xlfn.CONCAT("a ""b1"" ", rate)`:  `=CONCAT("a ""b1"" ",rate)`,
		`'Data'!a1+'My data'!A1+'Q1'!A1`:    `=Data!A1+'My data'!A1+'Q1'!A1`,
		`IF(TRUE(),A1:B2  B1:C3,T[[a] b1])`: `=IF(TRUE,A1:B2 B1:C3,T[[a] b1])`,
	} {
		assert.Equal(t, want, spreadsheet.Formula(written, spreadsheet.Ref{}))
	}
	assert.Equal(t, `=LOG10(B3)+$A3+B$1+SUM(B:$C,3:$4)+Q1!B3+1E5`,
		spreadsheet.Formula(`LOG10(A1)+$A1+A$1+SUM(A:$C,1:$4)+Q1!A1+1E5`, spreadsheet.Ref{Row: 2, Column: 1}))
}

func TestNumberFormatSpelling(t *testing.T) {
	for want, spellings := range map[string][]string{
		"yyyy-mm-dd": {`YYYY\-MM\-DD`, `yyyy"-"mm"-"dd`},
		`$#,##0.00`:  {`"$"#,##0.00`, `\$#,##0.00`},
		`0.0 "kg"`:   {`0.0" kg"`, `0.0\ \k\g`},
		`0"."0`:      {`0\.0`},
	} {
		for _, code := range spellings {
			assert.Equal(t, want, spreadsheet.NumberFormat(code))
		}
	}
}

func TestAddressesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ref := spreadsheet.Ref{
			Row:    rapid.Int32Range(1, spreadsheet.MaxRows).Draw(t, "row"),
			Column: rapid.Int32Range(1, spreadsheet.MaxColumns).Draw(t, "column"),
		}
		parsed, ok := spreadsheet.ParseRef(ref.String())
		require.True(t, ok)
		require.Equal(t, ref, parsed)
	})
}

func FuzzSpelling(f *testing.F) {
	f.Add(`SUM('a''b'!$A1:B$2,"x",T[[#All],[a]])`)
	f.Add(`[Red]_("$"* #,##0.00\ AM/PM`)
	f.Fuzz(func(t *testing.T, text string) {
		require.Equal(t, byte('='), spreadsheet.Formula(text, spreadsheet.Ref{Row: -1, Column: 1})[0])
		require.LessOrEqual(t, len(spreadsheet.NumberFormat(text)), 8*len(text)+len("General"))
	})
}
