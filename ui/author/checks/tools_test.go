package checks

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/author/scope/scopetest"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/vmctl/sandbox"
)

func TestAClickOnAFactMakesACheckAndThenInsertsAtTheCaret(t *testing.T) {
	w, p := open(t, "let:\n  note: file(\"~/note.txt\")\n")
	w.Tap("Facts")
	w.Await(`"done"`)
	kittest.All[*widget.List](w)[0].Select(0)
	w.Type(" and 4 == ")
	kittest.All[*widget.List](w)[0].Select(1)
	assert.Equal(t, `note.text == "done" and 4 == note.size`, p.Doc.Task().Checks[0].Expr)
}

func TestASnippetBecomesACheckWithItsPathSelected(t *testing.T) {
	w, p := open(t, scopetest.NoteCheck)
	p.checks.cards[0].expr.Focus()
	w.Tap("Snippets")
	kittest.All[*widget.List](w)[0].Select(0)
	w.Type("~/mine")
	checks := p.Doc.Task().Checks
	require.Len(t, checks, 2)
	assert.Equal(t, templates.Snippets()[0].Name, checks[1].Name)
	assert.Contains(t, checks[1].Expr, `("~/mine")`)
}

func TestWeightsFunctionsAndPrivateFilesAreEdited(t *testing.T) {
	w, p := open(t, scopetest.NoteCheck)
	p.checks.cards[0].scoring.weight.Focus()
	w.Type("2.5")
	w.Type("x")
	assert.Contains(t, w.Text(), "A weight is a number above 0")
	assert.Equal(t, 2.5, p.Doc.Task().Checks[0].Weight)

	w.Tap("Add function")
	w.Type("twice(n)")
	w.Keys("return")
	w.Type("n * 2")
	assert.Equal(t, []model.Binding{{Name: "twice(n)", Expr: "n * 2"}}, p.Doc.Task().Functions)

	suite := filepath.Join(t.TempDir(), "suite.sh")
	require.NoError(t, os.WriteFile(suite, []byte("true"), 0o644))
	w.Tap("Add files for judging alone, such as a test suite")
	w.Until("the dialog's folder", func() bool { return kittest.All[*kit.Entry](w)[0].Text != "" })
	kittest.All[*kit.Entry](w)[0].SetText(suite)
	w.Keys("return")
	w.Await("chosen")
	w.Tap("Add to task")
	w.Await("private/suite.sh")
	p.private.rows[0].to.Focus()
	w.Keys("end")
	w.Type("2")
	assert.Equal(t, []model.PrivateFile{{From: "private/suite.sh", Path: "~/suite.sh2"}}, p.Doc.Task().Private)
	w.Tap("Remove this private file")
	assert.Empty(t, p.Doc.Task().Private)
}

// BenchmarkKeystrokeToVerdicts times a key until the verdicts of five checks on ten runs are in the widgets.
// Each run has a workbook of its own among 200 other files.
func BenchmarkKeystrokeToVerdicts(b *testing.B) {
	ws := scopetest.Workspace(b)
	dir := scopetest.Write(b, ws, "note", scopetest.Note+`let:
  book: xlsx("~/orders.xlsx")
  orders: book.sheets["Orders"]
checks:
  - {name: Frozen, expr: orders.frozen_rows == 1}
  - {name: Totals, expr: 'all(orders.records, .Total == .Quantity * #["Unit price"])'}
  - {name: Bold, expr: 'all(orders.range("A1:E1").cells, .bold)'}
  - {name: Sum, expr: 'near(sum(orders.column("Total")), 3413.6, 0.005)'}
  - {name: Rest, expr: 'unchanged(book, except(orders.cells["E1:E11"]))'}
`)
	workbook, err := os.ReadFile("../../../evaldsl/readers/xlsx/testdata/calc.xlsx")
	require.NoError(b, err)
	runs := model.OpenRuns(filepath.Join(dir, model.RunsDir))
	state := func(mark string) model.Hash {
		content := append(append([]byte{}, workbook...), mark...)
		hash, err := runs.Store().PutBytes(content)
		require.NoError(b, err)
		var files []model.Entry
		for i := range 201 {
			files = append(files, model.Entry{Path: fmt.Sprint(model.Home, "/.config/app/file", i), Kind: model.KindFile, Size: int64(len(content)), Hash: hash})
		}
		files[0].Path = model.Home + "/orders.xlsx"
		hash, err = model.NewSnapshot(runs.Store(), "sandbox", model.Extent{Roots: []string{model.Home}}, files).Save()
		require.NoError(b, err)
		return hash
	}
	for i, name := range []string{model.ReferenceRun, "b", "c", "d", "e", "f", "g", "h", "i", "j"} {
		run := &model.Run{Format: model.RunFormat, Name: name, Start: state(fmt.Sprint("start", i)), End: state(name)}
		for range 30 {
			run.Steps = append(run.Steps, model.Step{Action: model.Action{Type: model.Done}})
		}
		require.NoError(b, runs.Save(run))
	}
	var p *pane
	w, _ := scopetest.Open(b, ws, dir, sandbox.New(sandbox.Options{}), func(s *scope.Scope) scope.Pane { p = New(s).(*pane); return p })
	p.checks.cards[0].expr.Focus()
	for judged(w, p); p.Results.Slow(); judged(w, p) { // the first judging reads the workbooks
		w.Type(" ")
		w.Keys("backspace")
		w.Pump()
	}
	for i := 0; b.Loop(); i++ {
		want := model.VerdictFail
		if i%2 == 0 {
			w.Type("1")
		} else {
			w.Keys("backspace")
			want = model.VerdictPass
		}
		w.Until("fresh verdicts", func() bool {
			shown := p.checks.cards[0].noted.verdicts
			return len(shown) > 1 && shown[1].got == want && !p.Results.Pending()
		})
	}
}
