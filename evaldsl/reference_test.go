package evaldsl_test

import (
	"os"
	"reflect"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

func TestExamplesCompile(t *testing.T) {
	for _, f := range evaldsl.Functions() {
		_, problems := evaldsl.Compile(taskOf(f.Example))
		assert.NoError(t, problems.Err(), f.Name)
		assert.NotEmpty(t, f.Help, f.Name)
	}
}

func TestEveryFieldHasHelp(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(typ reflect.Type) {
		if seen[typ] {
			return
		}
		seen[typ] = true
		visit(facts.ElemOf(typ))
		for _, field := range facts.Fields(typ) {
			assert.NotEmpty(t, field.Help, "%v.%s", typ, field.Name)
			visit(field.Type)
		}
	}
	for _, f := range evaldsl.Functions() {
		visit(f.Result())
	}
}

func TestTheGuidesExamplesPass(t *testing.T) {
	guide, err := os.ReadFile("../docs/checks.md")
	require.NoError(t, err)
	files := map[string]string{"Documents/orders.xlsx": fixture(t, "calc.xlsx"), "settings.json": `{"theme": "dark"}`}
	evidence := evaldsl.Evidence{State: stateOf(t, files), Before: stateOf(t, files)}
	blocks := regexp.MustCompile("(?s)```expr\n(.*?)```").FindAllSubmatch(guide, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		var cases []verdictCase
		for _, line := range regexp.MustCompile(`.+`).FindAll(block[1], -1) {
			cases = append(cases, verdictCase{string(line), pass, ""})
		}
		judgeAll(t, evidence, cases, workbookNames[0], model.Binding{Name: "book", Expr: `xlsx("~/Documents/orders.xlsx")`})
	}
}

func BenchmarkCompileAndJudgeTenStates(b *testing.B) {
	evidence := resavedEvidence(b)
	task := taskOf(`all(orders.records, #["Total"] == #["Quantity"] * #["Unit price"]) and unchanged(book)`, workbookNames...)
	for b.Loop() {
		program, _ := evaldsl.Compile(task)
		for range 10 {
			require.Equal(b, pass, program.Judge(b.Context(), evidence).Verdict)
		}
	}
}
