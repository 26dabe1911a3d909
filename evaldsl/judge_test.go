package evaldsl_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

func TestJudgementCombinesChecks(t *testing.T) {
	for _, c := range []struct {
		exprs   []string
		verdict model.Verdict
		score   float64
	}{
		{nil, errored, 0},
		{[]string{"true", "true"}, pass, 1},
		{[]string{"false", "true"}, fail, 0},
		{[]string{"false", "1 +", "false"}, errored, 0},
	} {
		task := &model.Task{}
		for _, expr := range c.exprs {
			task.Checks = append(task.Checks, model.Check{Name: expr, Expr: expr})
		}
		program, _ := evaldsl.Compile(task)
		judgement := program.Judge(t.Context(), evaldsl.Evidence{})
		assert.Equal(t, c.verdict, judgement.Verdict, c.exprs)
		assert.Equal(t, c.score, judgement.Score, c.exprs)
	}
}

func TestFailedCheckShowsItsParts(t *testing.T) {
	evidence, s := settingsEvidence(t)
	result := judge(t, evidence, "s.font.size > 1 and all(s.rows,\n  #.n < 2 or .ok)", s)
	assert.Equal(t, []model.Part{
		{Expr: "s.font.size > 1", Value: "true"},
		{Expr: "s.font.size", Value: "14"},
		{Expr: "all(s.rows, #.n < 2 or .ok)", Value: "false"},
		{Expr: "# (item 2 in all)", Value: `{"n": 2, "ok": false}`},
		{Expr: "s.rows", Value: `[{"n": 1, "ok": true}, {"n": 2, "ok": false}, {"n": 3}]`},
		{Expr: "#.n < 2", Value: "false"},
		{Expr: "#.n", Value: "2"},
		{Expr: ".ok", Value: "false"},
	}, result.Parts)
	assert.Equal(t, "s.font.size is 14", judge(t, evidence, "s.font.size == 12", s).Reason)
}

type proberFunc func(model.ReadingKey) (model.Reading, error)

func (p proberFunc) Take(_ context.Context, _ model.State, key model.ReadingKey) (model.Reading, error) {
	return p(key)
}

func TestReadings(t *testing.T) {
	state := stateOf(t, nil)
	state.SetReading(model.ReadingKey{Kind: model.ReadingLive, Arg: "sum"}, model.Reading{Stdout: []byte("1+1\n"), Code: 3})
	var asked []string
	evidence := evaldsl.Evidence{State: state, Prober: proberFunc(func(key model.ReadingKey) (model.Reading, error) {
		asked = append(asked, key.Arg)
		return map[string]model.Reading{"hang": {Limit: "time"}}[key.Arg], map[string]error{"lost": model.ErrAbsent}[key.Arg]
	})}
	judgeAll(t, evidence, []verdictCase{
		{`live("sum").stdout == "1+1\n" and live("sum").code == 3`, pass, ""},
		{`run("true").code == 0 and run("true").stderr == ""`, pass, ""},
		{`run("hang").code == 0`, fail, "limit"},
		{`(run("lost").code ?? 0) == 0`, errored, "lost"},
	}, model.Binding{Name: "unused", Expr: `run("never")`})
	assert.Equal(t, []string{"true", "hang", "lost"}, asked)
}

func TestEvalAndHolds(t *testing.T) {
	evidence, s := settingsEvidence(t)
	program, _ := evaldsl.Compile(taskOf("true", s))

	value, err := program.Eval(t.Context(), `[s.font, "<a>", file("~/new.txt").size, 0.5]`, evidence)
	require.NoError(t, err)
	text, err := evaldsl.JSON(value)
	require.NoError(t, err)
	assert.Equal(t, `[{"size":14},"<a>",9,0.5]`, string(text))

	_, err = program.Eval(t.Context(), "s.theme", evidence)
	fault, ok := errors.AsType[*evaldsl.Fault](err)
	require.True(t, ok)
	assert.Equal(t, fail, fault.Verdict)
	_, err = program.Eval(t.Context(), "s.", evidence)
	assert.ErrorAs(t, err, new(model.Problems))

	holds, err := program.Holds(t.Context(), "s.theme != 1", evidence)
	assert.NoError(t, err)
	assert.False(t, holds)
	_, err = program.Holds(t.Context(), `exists("/etc")`, evidence)
	assert.Error(t, err)
}

func TestCancelledJudgingIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	program, _ := evaldsl.Compile(taskOf("all(1..1000, # > 0)"))
	assert.Equal(t, errored, program.Judge(ctx, evaldsl.Evidence{}).Verdict)
}
