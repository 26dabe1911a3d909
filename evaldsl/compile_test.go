package evaldsl_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

func TestProblemsPointAtTheFault(t *testing.T) {
	for _, c := range []struct{ expr, at, message string }{
		{`file("好").txet == ""`, "txet", "did you mean text?"},
		{`exsts("a")`, "exsts", "did you mean exists?"},
		{`before.fiel("a").size > 1`, "fiel", "did you mean file?"},
		{`before.near(1, 2, 3)`, "near", "no reader"},
		{`exists(1)`, "1", "needs text"},
		{`exists()`, "exists()", "cannot take 0"},
		{`file("a").size`, `file("a").size`, "true or false"},
		{`true and (file("a").size + 1) * 2 == "2"`, `(file("a").size + 1) * 2 == "2"`, "never equals"},
		{`all(1..2, # + 1)`, "# + 1", "true or false"},
		{`file("a").size = 1`, "=", "unexpected ="},
		{`now() > date("2020-01-01")`, "now()", "same verdict"},
		{`$env == nil`, "$env", "unknown name"},
		{`false; true`, "false", "thrown away"},
		{`"a" matches "("`, `"("`, "regexp"},
		{`"a" in file("a").text`, `"a" in file("a").text`, "not in text"},
		{`let file = 1; true`, "file", "reserved"},
		{`unchanged(before.file("a"))`, `before.file("a")`, "not a part of a document"},
		{`unchanged(xlsx("a").sheets[0].records)`, "records", "computed"},
		{`xlsx("a").sheets["S"].frozen_row == 1`, "frozen_row", "did you mean frozen_rows?"},
		{`xlsx("a").sheets["S"].cells["A1"] == 1`, `xlsx("a").sheets["S"].cells["A1"] == 1`, "a cell never equals a number"},
		{`all(filter(xlsx("a").sheets, .hidden), .namme == "")`, "namme", "did you mean name?"},
	} {
		t.Run(c.expr, func(t *testing.T) {
			program, problems := evaldsl.Compile(taskOf(c.expr))
			require.Len(t, problems, 1)
			p := problems[0]
			assert.Equal(t, "checks[0].expr", p.Field)
			assert.Contains(t, p.Message, c.message)
			assert.Equal(t, c.at, string([]rune(p.Source)[p.From:p.To]))
			assert.Equal(t, errored, program.Judge(t.Context(), evaldsl.Evidence{}).Verdict)
		})
	}
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	task := taskOf(`exsts("a") and file("b").txt == ""`)
	for _, name := range []string{"count", "in", "before", "xlsx", "two words", "nil"} {
		task.Let = append(task.Let, model.Binding{Name: name, Expr: "1"})
	}
	task.Let = append(task.Let, model.Binding{Name: "loop", Expr: "loop + 1"})
	task.Finish = []model.SetupStep{{Kind: model.SetupKeys}, {Kind: model.SetupWait, Expr: "1 +"}}
	_, problems := evaldsl.Compile(task)
	var fields []string
	for _, p := range problems {
		fields = append(fields, p.Field)
	}
	assert.Equal(t, []string{
		"let.count", "let.in", "let.before", "let.xlsx", "let.two words", "let.nil", "let.loop",
		"checks[0].expr", "checks[0].expr", "finish[1]",
	}, fields)
}

func TestNeeds(t *testing.T) {
	task := taskOf(`unchanged(json(dir + "/a.json")) and exists("b") and live("ps").code == reference.run("ls").code`,
		model.Binding{Name: "dir", Expr: `"/srv"`})
	task.Setup = []model.SetupStep{{Kind: model.SetupWait, Expr: `file(file("b").text).size > 0`}}
	program, problems := evaldsl.Compile(task)
	require.Empty(t, problems)
	assert.Equal(t, evaldsl.Needs{
		Paths:             []string{"/home/user/b", "/srv/a.json"},
		Readings:          []model.ReadingKey{{Kind: model.ReadingLive, Arg: "ps"}},
		ReferenceReadings: []model.ReadingKey{{Kind: model.ReadingRun, Arg: "ls"}},
		Before:            true, Reference: true,
	}, program.Needs())
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{
		`all(s.rows, .n > 0 and #index < 9)`, `s?.a[1:] ?? {a: [1]}`, `unchanged(s, except(s.rows[0]["*"]))`,
		`let x = s.name; x[:1] + string(1 / 3) | upper()`, `before.json("~/s.json").font?.size not in 1..3 ? 1 : nil`,
	} {
		f.Add(seed)
	}
	state := stateOf(f, map[string]string{"s.json": settings})
	f.Fuzz(func(t *testing.T, source string) {
		program, problems := evaldsl.Compile(taskOf(source, model.Binding{Name: "s", Expr: `json("~/s.json")`}))
		for _, p := range problems {
			require.NotContains(t, p.Message, "goroutine")
			require.NotEmpty(t, p.String())
		}
		result := program.Judge(context.WithoutCancel(t.Context()), evaldsl.Evidence{State: state, Before: state}).Checks[0]
		require.Equal(t, result.Verdict == pass, result.Reason == "")
		require.NotContains(t, result.Reason, "nil pointer")
	})
}
