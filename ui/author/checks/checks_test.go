package checks

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/author/scope/scopetest"
	"deskstudio/ui/kit/kittest"
	"deskstudio/vmctl/sandbox"
)

func open(t testing.TB, checks string) (*kittest.Window, *pane) {
	ws := scopetest.Workspace(t)
	dir := scopetest.Write(t, ws, "note", scopetest.Note+checks)
	scopetest.Record(t, dir, model.ReferenceRun, model.VerdictPass, "done")
	var p scope.Pane
	w, _ := scopetest.Open(t, ws, dir, sandbox.New(sandbox.Options{}), func(s *scope.Scope) scope.Pane { p = New(s); return p })
	return w, p.(*pane)
}

func judged(w *kittest.Window, p *pane) {
	w.Until("the results", func() bool { return !p.Results.Pending() })
}

func editOutside(t *testing.T, w *kittest.Window, p *pane, checks string) {
	require.NoError(t, p.Doc.Flush())
	scopetest.Write(t, p.Workspace, "note", scopetest.Note+checks)
	p.Doc.Reload()
	w.Pump()
}

func TestWriteACheckAndSeeItsResults(t *testing.T) {
	w, p := open(t, "")
	w.Keys("ctrl+l")
	w.Type("note")
	w.Keys("return")
	w.Type(`file("~/note.txt")`)
	w.Keys("ctrl+k")
	w.Type("It says done")
	w.Keys("return")
	w.Type(`note.text == "done"`)
	judged(w, p)

	assert.Equal(t, []model.Binding{{Name: "note", Expr: `file("~/note.txt")`}}, p.Doc.Task().Let)
	assert.Equal(t, []verdict{
		{"start", model.VerdictFail, model.VerdictFail}, {"reference", model.VerdictPass, model.VerdictPass},
	}, p.checks.cards[0].noted.verdicts)
	assert.Contains(t, w.Text(), "note.text\nExpected\n\"done\"\nActual\n\"to do\"")
}

func TestAMisspeltNameIsMarkedWithTheRightOne(t *testing.T) {
	w, p := open(t, scopetest.NoteCheck)
	w.Keys("ctrl+k")
	w.Keys("return")
	w.Type(`xlsx("~/a.xlsx").sheets["A"].frozen_row == 1`)
	judged(w, p)
	assert.Empty(t, p.checks.cards[0].noted.problems)
	require.Len(t, p.checks.cards[1].noted.problems, 1)
	assert.Contains(t, p.checks.cards[1].noted.problems[0].String(), "frozen_rows")
	assert.Contains(t, w.Text(), "did you mean frozen_rows?")
}

func TestTextThatYAMLWouldChangeSurvivesASave(t *testing.T) {
	w, p := open(t, "")
	w.Tap("Write the first check")
	w.Type("Item #3 is gone")
	w.Keys("return")
	w.Type(`! exists("~/a #3")`)
	require.NoError(t, p.Doc.Flush())
	pack, err := model.OpenTask(p.Doc.Dir())
	require.NoError(t, err)
	defer pack.Close()
	assert.Equal(t, []model.Check{{Name: "Item #3 is gone", Expr: `! exists("~/a #3")`}}, pack.Task.Checks)
}

const twoChecks = "checks:\n  - {name: A, expr: 1 == 1}\n  - {name: B, expr: 2 == 2}\n"

func names(p *pane) (all string) {
	for _, check := range p.Doc.Task().Checks {
		all += check.Name
	}
	return all
}

func TestMoveDeleteAndUndo(t *testing.T) {
	w, p := open(t, twoChecks)
	w.Tap("Move down")
	assert.Equal(t, "BA", names(p))
	w.Tap("Delete this check")
	assert.Equal(t, "A", names(p))
	w.Tap("Undo")
	w.Pump()
	assert.Equal(t, "BA", names(p))
	assert.Equal(t, "2 == 2", p.checks.cards[0].expr.Text())
}

func TestTypingOutlastsEditsMadeOutside(t *testing.T) {
	w, p := open(t, twoChecks)
	typed := p.checks.cards[1].expr
	typed.Focus()
	w.Keys("end")
	w.Type(" &&")

	editOutside(t, w, p, "checks:\n  - {name: N, expr: 0 == 0}\n  - {name: A, expr: 1 == 1}\n  - {name: B, expr: 3 == 3}\n")
	w.Type(" true")
	assert.Equal(t, []model.Check{{Name: "N", Expr: "0 == 0"}, {Name: "A", Expr: "1 == 1"}, {Name: "B", Expr: "2 == 2 && true"}}, p.Doc.Task().Checks)

	editOutside(t, w, p, "checks:\n  - {name: A, expr: 1 == 1}\n")
	assert.Equal(t, "2 == 2 && true", typed.Text())
	w.Type(" ")
	assert.Equal(t, "AB", names(p))
}

func TestANameUsedTwiceIsRefusedWhereItIsTyped(t *testing.T) {
	w, p := open(t, "let:\n  a: '1'\n"+twoChecks)
	w.Keys("ctrl+l")
	w.Type("a")
	assert.Contains(t, w.Text(), "twice")
	w.Type("b")
	w.Pump()
	assert.NotContains(t, w.Text(), "twice")
	assert.Equal(t, "ab", p.Doc.Task().Let[1].Name)
}

func TestMatchFollowsItemsThatMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var was []item
		for i := range rapid.IntRange(1, 8).Draw(t, "items") {
			was = append(was, item{Name: strings.Repeat("n", i+1), Expr: rapid.SampledFrom([]string{"", "x"}).Draw(t, "expr")})
		}
		now := rapid.Permutation(was).Draw(t, "now")[1:]
		for i, j := range match(was, now) {
			require.Equal(t, slices.Index(now, was[i]), j)
		}
	})
}

func BenchmarkKeyInACheck(b *testing.B) {
	checks := "checks:\n"
	for i := range 20 {
		checks += fmt.Sprintf("  - name: Check %d\n    expr: file(\"~/note.txt\").size > %d\n", i, i)
	}
	w, p := open(b, checks)
	p.checks.cards[0].expr.Focus()
	w.Keys("end")
	for i := 0; b.Loop(); i++ {
		if i%2 == 0 {
			w.Type("1")
		} else {
			w.Keys("backspace")
		}
		w.Pump()
	}
}
