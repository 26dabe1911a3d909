package evaldsl_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

func judgeTask(t *testing.T, task *model.Task, evidence evaldsl.Evidence) model.Judgement {
	t.Helper()
	program, problems := evaldsl.Compile(task)
	require.NoError(t, problems.Err())
	return program.Judge(t.Context(), evidence)
}

func TestWeightsAndGivingUp(t *testing.T) {
	yes, no := model.Check{Expr: "true"}, model.Check{Expr: "false"}
	heavy, broken := model.Check{Expr: "true", Weight: 3}, model.Check{Expr: `exists("~/a")`}
	for name, c := range map[string]struct {
		checks             []model.Check
		infeasible, gaveUp bool
		verdict            model.Verdict
		score              float64
	}{
		"no weights, no partial credit":  {checks: []model.Check{yes, no}, verdict: fail},
		"a check without a weight has 1": {checks: []model.Check{heavy, no}, verdict: fail, score: 0.75},
		"all pass":                       {checks: []model.Check{heavy, yes}, verdict: pass, score: 1},
		"an error earns nothing":         {checks: []model.Check{heavy, broken}, verdict: errored},
		"giving up earns nothing":        {checks: []model.Check{heavy}, gaveUp: true, verdict: fail},
		"infeasible, given up":           {infeasible: true, gaveUp: true, verdict: pass, score: 1},
		"infeasible, not given up":       {checks: []model.Check{heavy}, infeasible: true, verdict: fail},
		"infeasible, with harm done":     {checks: []model.Check{no}, infeasible: true, gaveUp: true, verdict: fail},
	} {
		got := judgeTask(t, &model.Task{Checks: c.checks, Infeasible: c.infeasible}, evaldsl.Evidence{GaveUp: c.gaveUp})
		assert.Equal(t, c.verdict, got.Verdict, name)
		assert.Equal(t, c.score, got.Score, name)
	}
}

func TestAPhasesCheckIsJudgedWhenThePhaseEnds(t *testing.T) {
	draft, final := stateOf(t, map[string]string{"draft": ""}), stateOf(t, map[string]string{"final": ""})
	task := &model.Task{
		Phases: make([]model.Phase, 2), Let: []model.Binding{{Name: "drafted", Expr: `exists("~/draft")`}},
		Checks: []model.Check{{Expr: "drafted", Phase: 1}, {Expr: "not drafted"}, {Expr: `exists("~/final")`, Phase: 2}},
	}
	assert.Equal(t, pass, judgeTask(t, task, evaldsl.Evidence{State: final, Phases: []model.State{draft, final}}).Verdict)
	assert.Equal(t, fail, judgeTask(t, task, evaldsl.Evidence{State: final}).Checks[0].Verdict)
}

func TestTriggersAreCompiledAndCaptured(t *testing.T) {
	when := func(expr string) model.Phase { return model.Phase{Until: model.Trigger{Kind: model.When, Expr: expr}} }
	program, problems := evaldsl.Compile(&model.Task{Phases: []model.Phase{when(`exists("/srv/a")`), when("1 +")}})
	require.Len(t, problems, 1)
	assert.Equal(t, "phases[1].until", problems[0].Field)
	assert.Equal(t, []string{"/srv/a"}, program.Needs().Paths)
}

func TestTodayIsTheTasksDate(t *testing.T) {
	task := taskOf(`exists("~/report-" + today() + ".txt")`)
	task.Date = ""
	_, problems := evaldsl.Compile(task)
	assert.ErrorContains(t, problems.Err(), "the task has no date")

	task.Date = "2031-03-04"
	program, _ := evaldsl.Compile(task)
	assert.Equal(t, []string{"/home/user/report-2031-03-04.txt"}, program.Needs().Paths)
	assert.Equal(t, pass, judgeTask(t, task, evaldsl.Evidence{State: stateOf(t, map[string]string{"report-2031-03-04.txt": ""})}).Verdict)
}

func TestACommandKilledByCancellingIsNotAFail(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	evidence := evaldsl.Evidence{State: stateOf(t, nil), Prober: proberFunc(func(model.ReadingKey) (model.Reading, error) {
		cancel()
		return model.Reading{Code: 137}, nil
	})}
	program, _ := evaldsl.Compile(taskOf(`run("make test").code == 0`))
	judgement := program.Judge(ctx, evidence)
	assert.Equal(t, errored, judgement.Verdict)
	assert.Equal(t, errored, judgement.Checks[0].Verdict)
	_, err := program.Holds(ctx, "false", evidence)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestExpectedBesideActual(t *testing.T) {
	evidence, s := settingsEvidence(t)
	for expr, want := range map[string][]model.Mismatch{
		`s.font.size == 12`:          {{Expr: "s.font.size", Expected: "12", Actual: "14"}},
		`20 < s.font.size`:           {{Expr: "s.font.size", Expected: "> 20", Actual: "14"}},
		`all(s.rows, .n < 2)`:        {{Expr: ".n", Expected: "< 2", Actual: "2"}},
		`near(s.font.size, 12, 0.5)`: {{Expr: "s.font.size", Expected: "12 ± 0.5", Actual: "14"}},
		`unchanged(s.name)`:          {{Expr: `json("~/s.json")["name"]`, Expected: `"old"`, Actual: `"你好é"`}},
		`(s.font.size == 1 or true) and not (s.font.size == 2) and count(s.rows, .n == 1) == 2`: {
			{Expr: "count(s.rows, .n == 1)", Expected: "2", Actual: "1"},
		},
	} {
		assert.Equal(t, want, judge(t, evidence, expr, s).Mismatches, expr)
	}
}
