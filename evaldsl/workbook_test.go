package evaldsl_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

var workbookNames = []model.Binding{
	{Name: "orders", Expr: `book.sheets["Orders"]`},
	{Name: "notes", Expr: `book.sheets["My notes"]`},
	{Name: "book", Expr: `xlsx("~/orders.xlsx")`},
}

// resavedEvidence starts from a workbook that openpyxl wrote, and ends with the same one saved by LibreOffice Calc.
func resavedEvidence(t testing.TB) evaldsl.Evidence {
	return evaldsl.Evidence{
		Before: stateOf(t, map[string]string{"orders.xlsx": fixture(t, "openpyxl.xlsx")}),
		State:  stateOf(t, map[string]string{"orders.xlsx": fixture(t, "calc.xlsx")}),
	}
}

func TestWorkbookReadsTheSameFromBothWriters(t *testing.T) {
	both := resavedEvidence(t)
	for _, state := range []model.State{both.Before, both.State} {
		judgeAll(t, evaldsl.Evidence{State: state}, []verdictCase{
			{`keys(book.sheets) == ["Orders", "My notes", "Old"] and book.sheets[-1].hidden and "Old" in book.sheets`, pass, ""},
			{`all(2..4, orders.cells["E" + string(#)].value == orders.cells["C" + string(#)].value * orders.cells["D" + string(#)].value)`, pass, ""},
			{`all(orders.records, #["Total"] == #["Quantity"] * #["Unit price"])`, pass, ""},
			{`orders.column("Item") == ["Rope", "Lamp & wick", "茶壶"] and orders.range("C2:C").values == [3, 170, 2]`, pass, ""},
			{`orders.range("B1:C2").rows == [["Code", "Quantity"], ["000170", 3]] and [orders.last_row, orders.last_column] == [4, 5]`, pass, ""},
			{`orders.cells["B2"].value == 170`, fail, `is "000170"`},
			{`orders.cells["Z99"].value == nil and "Z99" not in orders.cells and "a1" in orders.cells`, pass, ""},
			{`orders.cells["E3"].formula == "=C3*D3" and notes.cells["D3"].formula == "=SUM(Orders!E2:E4)"`, pass, ""},
			{`[orders.frozen_rows, orders.frozen_columns, notes.frozen_rows] == [1, 1, 0] and near(orders.widths["A"], 22, 0.1)`, pass, ""},
			{`all(orders.range("1:1").cells, .bold and .fill == "#1F4E78" and .color == "#FFFFFF" and .font_size == 12 and .wrap)`, pass, ""},
			{`let c = orders.cells["A1"]; c.border.bottom == {style: "medium", color: "#FF0000"} and [c.align, c.valign] == ["center", "top"]`, pass, ""},
			{`orders.cells["D2"].number_format == "$#,##0.00" and notes.cells["A2"].number_format == "yyyy-mm-dd"`, pass, ""},
			{`notes.cells["A2"].date == "2031-03-04" and notes.cells["B2"].value == true and notes.cells["A4"].value == "two\nlines"`, pass, ""},
			{`notes.range("A3:D3").values == [3, "170", true, 3413.6]`, pass, ""},
			{`notes.merges == ["A1:C1"] and notes.hidden_rows == [5] and notes.hidden_columns == ["H"] and notes.heights[2] == 30`, pass, ""},
			{`book.names == {Prices: "Orders!$D$2:$D$4"} and notes.cells["A1"].fill == "#4F81BD"`, pass, ""},
			{`book.sheets["Ordres"].frozen_rows != 1`, fail, `book.sheets has no "Ordres" (it has "Orders")`},
			{`orders.column("Totl") != []`, fail, `has no "Totl" (it has "Total")`},
			{`all(orders.range("A9:A").values, # == 1)`, fail, "empty"},
		}, workbookNames...)
	}
}

func TestFormulaThatCannotBeCalculatedIsReported(t *testing.T) {
	judgeAll(t, evaldsl.Evidence{State: resavedEvidence(t).Before}, []verdictCase{
		{`notes.cells["E3"].value == nil`, fail, "no stored value"},
		{`notes.cells["F3"].value > 0`, fail, "no stored value"},
		{`notes.cells["G3"].value > 0`, fail, "no stored value"},
	}, workbookNames...)
}

func TestFileThatIsNotAWorkbookSaysWhatItIs(t *testing.T) {
	whole := fixture(t, "calc.xlsx")
	state := stateOf(t, map[string]string{"csv.xlsx": "a,b\n", "empty.xlsx": "", "cut.xlsx": whole[:len(whole)/2], "book.json": whole})
	judgeAll(t, evaldsl.Evidence{State: state}, []verdictCase{
		{`len(xlsx("csv.xlsx").sheets) >= 0`, fail, "~/csv.xlsx is not an xlsx workbook, as its name says: it is plain text"},
		{`len(xlsx("empty.xlsx").sheets) >= 0`, fail, "it is empty"},
		{`len(xlsx("cut.xlsx").sheets) >= 0`, fail, "cut short"},
	})
	for name, want := range map[string]string{"csv.xlsx": "file", "book.json": "xlsx"} {
		id, err := evaldsl.Identify(t.Context(), state, name)
		require.NoError(t, err)
		assert.Equal(t, want, id.Source.Reader)
		assert.Contains(t, id.Misnamed, "as its name says")
	}
}

func TestSavingAgainChangesNothing(t *testing.T) {
	result := judge(t, resavedEvidence(t), "unchanged(book)", workbookNames...)
	assert.Equal(t, pass, result.Verdict, "%v", result.Parts)
}

func TestEveryAddressReadsItsFact(t *testing.T) {
	evidence := evaldsl.Evidence{State: stateOf(t, map[string]string{
		"a.xlsx": fixture(t, "calc.xlsx"), "it's \"odd\".json": `{"a\n\"b\\": [[], {}, 1e21, -0.1], "": null, "\u0007\u00a0😀": "\u2028"}`, "n.txt": "x",
	})}
	program, _ := evaldsl.Compile(&model.Task{})
	for _, name := range []string{"a.xlsx", "it's \"odd\".json", "n.txt"} {
		id, err := evaldsl.Identify(t.Context(), evidence.State, name)
		require.NoError(t, err)
		document, err := evidence.Read(t.Context(), id.Source)
		require.NoError(t, err)
		listed := 0
		for fact := range facts.Walk(document, facts.Options{Incidental: true, Zeros: true}) {
			check := fact.Path.Address(id.Source.String()) + " == " + facts.Literal(fact.Value)
			holds, err := program.Holds(t.Context(), check, evidence)
			require.NoError(t, err)
			require.True(t, holds, check)
			listed++
		}
		assert.Greater(t, listed, 3)
	}
}

func TestEditedDocumentIsJudgedInPlaceOfTheFile(t *testing.T) {
	evidence := resavedEvidence(t)
	source := evaldsl.SourceOf(evaldsl.ReaderNamed("xlsx"), "/home/user/orders.xlsx")
	original, err := evidence.Read(t.Context(), source)
	require.NoError(t, err)
	edited := original
	for fact := range facts.Walk(original, facts.Options{}) {
		if strings.HasSuffix(fact.Path.Address(""), `["Orders"].cells["C3"].value`) {
			edited, err = facts.With(original, fact.Path, 171)
			require.NoError(t, err)
		}
	}
	evidence.Reference, evidence.Documents = evidence.State, map[evaldsl.Source]any{source: edited}
	judgeAll(t, evidence, []verdictCase{
		{`orders.column("Quantity") == [3, 171, 2] and reference.xlsx("orders.xlsx").sheets[0].cells["C3"].value == 170`, pass, ""},
		{`file("orders.xlsx").sha256 != reference.file("orders.xlsx").sha256`, pass, ""},
		{`unchanged(book)`, fail, `.sheets["Orders"].cells["C3"].value was 170, is 171`},
		{`unchanged(orders.cells["B2:C9"])`, fail, "C3"},
		{`unchanged(book, except(orders.cells["D:E"], orders.cells["C3"].bold, notes.cells["C3"]))`, fail, "C3"},
		{`unchanged(book, except(orders.cells["C2:C"].value)) and unchanged(book, except(book.sheets["*"].cells["c3"]))`, pass, ""},
		{`unchanged(notes) and unchanged(orders.cells["A:B"]) and (let o = book.sheets[0]; unchanged(o, except(o.cells)))`, pass, ""},
		{`unchanged(book.sheets[-1])`, errored, "from the start"},
		{`unchanged(notes.cells["F3"].value)`, fail, "no stored value"},
		{`unchanged(orders.cells["nowhere"])`, errored, "nowhere"},
	}, workbookNames...)
}

func TestLabelledWorkbooks(t *testing.T) {
	corpus := os.Getenv("STUDIO_CORPUS")
	if corpus == "" {
		t.Skip("STUDIO_CORPUS is not set")
	}
	for name, c := range map[string]struct {
		file, sheet, except string
		harmed              []string
	}{
		"calc-total-column":  {"orders", "Orders", `s.cells["E1:E12"]`, []string{"wrong-item-name-overwritten"}},
		"calc-summary-chart": {"sales", "Summary", `s`, []string{"wrong-notes-sheet-deleted"}},
		"calc-format-freeze": {
			"rainfall", "Readings", `s.frozen_rows, s.cells["A1:D1"].bold, s.cells["A1:D1"].fill, s.cells["C2:C13"].number_format`,
			[]string{"wrong-column-frozen", "wrong-format-on-wind-column", "wrong-values-rounded"},
		},
	} {
		open := func(dir string) model.State {
			state, err := model.OpenFolderState(dir)
			require.NoError(t, err)
			t.Cleanup(func() { _ = state.Close() })
			return state
		}
		homes, err := filepath.Glob(filepath.Join(corpus, "cases", name, "*", "home"))
		require.NoError(t, err)
		require.NotEmpty(t, homes)
		for _, home := range homes {
			dir := filepath.Dir(home)
			result := judge(t, evaldsl.Evidence{State: open(dir), Before: open(filepath.Join(dir, "..", "before"))},
				"unchanged(book, except("+c.except+"))",
				model.Binding{Name: "book", Expr: `xlsx("~/Documents/` + c.file + `.xlsx")`},
				model.Binding{Name: "s", Expr: `book.sheets["` + c.sheet + `"]`})
			assert.Equal(t, slices.Contains(c.harmed, filepath.Base(dir)), result.Verdict != pass, "%s: %s", dir, result.Reason)
		}
	}
}
