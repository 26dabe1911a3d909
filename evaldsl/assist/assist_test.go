package assist_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/assist"
	"deskstudio/model"
)

var task = &model.Task{
	Let:       []model.Binding{{Name: "book", Expr: `xlsx("~/orders.xlsx")`}, {Name: "orders", Expr: `book.sheets["Orders"]`}},
	Functions: []model.Binding{{Name: "total(sheet)", Expr: `sum(sheet.column("Total"))`}},
}

func evidenceOf(t testing.TB, workbook []byte) evaldsl.Evidence {
	root := t.TempDir()
	home := filepath.Join(root, model.Home)
	require.NoError(t, os.MkdirAll(home, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(home, "orders.xlsx"), workbook, 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(home, "s.json"), []byte(`{"theme": "dark", "font size": 9, "主题": 1}`), 0o644))
	state, err := model.OpenFolderState(root)
	require.NoError(t, err)
	t.Cleanup(func() { state.Close() })
	return evaldsl.Evidence{State: state}
}

func orders(t testing.TB) evaldsl.Evidence {
	workbook, err := os.ReadFile("../readers/xlsx/testdata/calc.xlsx")
	require.NoError(t, err)
	return evidenceOf(t, workbook)
}

// at splits a text at its caret, ‸, which is at the end where it is not marked.
func at(marked string) ([]rune, int) {
	before, after, _ := strings.Cut(marked, "‸")
	return []rune(before + after), len([]rune(before))
}

func TestTheFirstCompletion(t *testing.T) {
	a := assist.New(task, orders(t))
	for typed, want := range map[string]string{
		`ord`:                               `orders`,
		`tot`:                               `total(`,
		`nea‸(1, 2, 3)`:                     `near(1, 2, 3)`,
		`orders.frozen_r‸xx == 1`:           `orders.frozen_rows == 1`,
		`book.sheets["My`:                   `book.sheets["My notes"]`,
		`book.sheets[`:                      `book.sheets["Orders"]`,
		`book.sheets["O‸ld"].hidden`:        `book.sheets["Orders"].hidden`,
		`book.sheets["O‸ and exists("~/a")`: `book.sheets["Orders"] and exists("~/a")`,
		`not xlsx("`:                        `not xlsx("~/orders.xlsx")`,
		`before.xls`:                        `before.xlsx(`,
		`json("~/s.json").th`:               `json("~/s.json").theme`,
		`json("~/s.json")["主`:               `json("~/s.json")["主题"]`,
		`orders.column("Unit`:               `orders.column("Unit price")`,
		`all(orders.records, #["Qua`:        `all(orders.records, #["Quantity"]`,
		`all(book.sheets, any(.range("A1").cells, .bol`: `all(book.sheets, any(.range("A1").cells, .bold`,
		`book.sheets | all(#.hidden_r`:                  `book.sheets | all(#.hidden_rows`,
		`let c = orders.cells["A1"]; c?.ital`:           `let c = orders.cells["A1"]; c?.italic`,
		`orders.name cont`:                              `orders.name contains`,
		`// ord`:                                        ``,
		`orders.name == "Ord`:                           ``,
	} {
		text, caret := at(typed)
		got := ""
		if c := a.Complete(t.Context(), text, caret); len(c.Items) > 0 {
			got = string(text[:c.From]) + c.Items[0].Insert + string(text[caret+c.Rest:])
		}
		assert.Equal(t, want, got, typed)
	}
}

func TestTypesCompleteWithoutARun(t *testing.T) {
	text, caret := at(`orders.cells["A1"].number_`)
	assert.Equal(t, "number_format", assist.New(task, evaldsl.Evidence{}).Complete(t.Context(), text, caret).Items[0].Label)
}

func TestHelp(t *testing.T) {
	a := assist.New(task, orders(t))
	for typed, want := range map[string]string{
		`orders.froz‸en_rows == 1`:       "frozen_rows = 1 How many rows",
		`near(1, ‸`:                      "near(a, b, tolerance)  Whether",
		`orders.range("A‸1")`:            "range(text) a range The cells",
		`ord‸ers.name`:                   `orders a sheet book.sheets["Orders"]`,
		`all(book.sheets, .na‸me != "")`: `name = "Orders" The name`,
		`al‸l(`:                          "all(list, predicate)",
	} {
		text, caret := at(typed)
		help := a.Help(t.Context(), text, caret)
		assert.Contains(t, help.Title+" "+help.Value+" "+help.Text, want)
	}
}

func TestSearch(t *testing.T) {
	found, more, err := assist.Search(t.Context(), orders(t), "~/orders.xlsx", `"e2" FORMULA orders`, 10)
	require.NoError(t, err)
	assert.False(t, more)
	require.Len(t, found, 1)
	assert.Equal(t, "=C2*D2", found[0].Value)
	assert.Equal(t, `orders.cells["E2"].formula`, assist.Shorten(found[0].Expr, task.Let))

	found, more, _ = assist.Search(t.Context(), orders(t), "~/orders.xlsx", "", 3)
	assert.True(t, more)
	assert.Len(t, found, 3)
}

func FuzzDraft(f *testing.F) {
	for _, seed := range []string{`let a = [1]; all(a, #.b["c`, `)].(["\`, `x | map(.y) | all(.column("`, `.column("`, "/* `"} {
		f.Add(seed, uint8(len(seed)))
	}
	a := assist.New(&model.Task{}, evaldsl.Evidence{})
	f.Fuzz(func(t *testing.T, typed string, place uint8) {
		text := []rune(typed)
		caret := min(int(place), len(text))
		c := a.Complete(t.Context(), text, caret)
		require.True(t, c.From <= caret && caret+c.Rest <= len(text))
		a.Help(t.Context(), text, caret)
	})
}

func BenchmarkSearch200000Cells(b *testing.B) {
	book := excelize.NewFile()
	for row := 1; row <= 20_000; row++ {
		require.NoError(b, book.SetSheetRow("Sheet1", fmt.Sprint("A", row), &[]any{row, "b", 3, 4, 5, 6, 7, 8, 9, row * 7}))
	}
	data, err := book.WriteToBuffer()
	require.NoError(b, err)
	evidence := evidenceOf(b, data.Bytes())
	for name, query := range map[string]string{"first page": "", "last cell": "J20000 value"} {
		search := func(b *testing.B) {
			found, _, err := assist.Search(b.Context(), evidence, "~/orders.xlsx", query, 500)
			require.NoError(b, err)
			require.NotEmpty(b, found)
		}
		b.Run(name, func(b *testing.B) {
			for search(b); b.Loop(); {
				search(b)
			}
		})
	}
}
