package runner

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/model"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/runner/protocol"
)

func TestReplayDoesEachStepInItsOwnPhaseAndEndsAsTheReferenceDid(t *testing.T) {
	triggers := rapid.SampledFrom([]model.Trigger{
		{Kind: model.AgentDone}, {Kind: model.AgentAsks}, {Kind: model.When}, {Kind: model.LLMJudge}, {Kind: model.AgentIdle, Count: 2},
		{Kind: model.StepCount, Count: 1}, {Kind: model.StepCount, Count: 4}, {Kind: model.StepCount, Count: 120},
	})
	actions := rapid.SampledFrom([]model.ActionType{model.Click, model.Click, model.Click, model.Ask, model.Done})
	rapid.Check(t, func(t *rapid.T) {
		task, reference, ending := &model.Task{}, &model.Run{}, model.Finished
		var want, got []model.Step
		for phase, trigger := range rapid.SliceOfN(triggers, 1, 4).Draw(t, "triggers") {
			task.Phases = append(task.Phases, model.Phase{Until: trigger})
			for _, action := range rapid.SliceOfN(actions, 0, 15).Draw(t, "actions") {
				step := model.Step{Action: model.Action{Type: action, X: len(reference.Steps)}, Phase: phase}
				if reference.Steps = append(reference.Steps, step); action == model.Click {
					want = append(want, step)
				}
			}
		}
		if n := len(reference.Steps); n > 0 && rapid.Bool().Draw(t, "gives up") {
			reference.Steps = append(reference.Steps, model.Step{Action: model.Action{Type: model.Fail}, Phase: reference.Steps[n-1].Phase})
			ending = model.GaveUp
		}
		plan := planReplay(task.Phases, reference)
		machine, outcome := protocol.New(task, protocol.Studio, 0)
		for outcome.Ending == "" {
			var reply []model.Action
			turn := plan.next(machine.Phase())
			for i, c := range turn {
				if reply = append(reply, c.Action); c.Action.Speaks() {
					require.Equal(t, len(turn)-1, i, "a word ends the turn")
				} else if c.Action.Type == model.Click {
					got = append(got, model.Step{Action: c.Action, Phase: machine.Phase()})
				}
			}
			outcome = machine.Turn(reply, rapid.Bool().Draw(t, "holds"))
		}
		require.Equal(t, ending, outcome.Ending)
		require.Equal(t, want, got)
	})
}

func TestStepsAreSpreadEvenly(t *testing.T) {
	var sizes []int
	for _, turn := range spread(make([]cue, 7), 3) {
		sizes = append(sizes, len(turn))
	}
	assert.Equal(t, []int{3, 2, 2}, sizes)
}

func TestReplayWithoutAReferenceIsAnError(t *testing.T) {
	result, _ := play(t, EpisodeOptions{Pack: taskOf(t, shellTask+onePhase), Agent: replayAgent{}, Provider: noDesktop{t}})
	assert.Equal(t, model.VerdictError, result.Verdict)
	assert.Contains(t, result.Reason, "nothing to replay")
}

func TestReplayThatCannotGoOnIsJudgedAsItStands(t *testing.T) {
	pack := taskOf(t, shellTask+onePhase)
	require.NoError(t, pack.Runs.Save(&model.Run{Format: model.RunFormat, Name: model.ReferenceRun, Steps: []model.Step{
		{Action: model.Action{Type: model.Type}, Secret: true}, {Action: makeFile},
	}}))
	result, _ := play(t, EpisodeOptions{Pack: pack, Agent: replayAgent{}})
	assert.Equal(t, model.VerdictFail, result.Verdict)
	assert.Contains(t, result.Reason, "the agent stopped in turn 1: step 1 of the reference")
}

func TestReplayOfAReferenceThatLacksItsContentIsAnError(t *testing.T) {
	pack := taskOf(t, shellTask+onePhase)
	require.NoError(t, pack.Runs.Save(&model.Run{Format: model.RunFormat, Name: model.ReferenceRun, Steps: []model.Step{
		{Action: model.Action{Type: model.Click}, Target: model.Target{Image: model.HashOf([]byte("lost"))}},
	}}))
	result, _ := play(t, EpisodeOptions{Pack: pack, Agent: replayAgent{}})
	assert.Equal(t, model.VerdictError, result.Verdict)
	assert.Contains(t, result.Reason, "step 1 of the reference")
}

func calcTask(t testing.TB) *model.TaskPack {
	return tasktest.Open(t, tasktest.Write(t, "calc", `
setup:
  - copy: {from: assets/a.xlsx, to: ~/a.xlsx}
  - open: ~/a.xlsx
phases:
  - {say: Put the sum of B1 and C1 in A1., until: {step_count: 3}}
  - {say: Then save.}
checks:
  - {name: The sum is there, expr: 'xlsx("~/a.xlsx").sheets["Sheet1"].cells["A1"].value == 3'}
`, map[string]string{"assets/a.xlsx": tasktest.Workbook(t, 20)}))
}

func TestAgentsEpisodeInCalcReplaysFromABundle(t *testing.T) {
	pack := calcTask(t)
	keepAsReference(t, pack, replies(
		[]model.Action{{Type: model.Click, X: 400, Y: 400}, {Type: model.Key, Keys: "ctrl+home"}},
		[]model.Action{{Type: model.Type, Text: "=B1+C1\n"}, done},
		[]model.Action{{Type: model.Key, Keys: "ctrl+s"}, done},
	))
	var bundle bytes.Buffer
	require.NoError(t, model.WriteBundle(&bundle, pack, model.BundleParts{}))
	path := filepath.Join(t.TempDir(), "calc.taskbundle")
	require.NoError(t, os.WriteFile(path, bundle.Bytes(), 0o644))

	for range tasktest.Repeats(20) {
		result, _ := play(t, EpisodeOptions{Pack: tasktest.Open(t, path), Agent: replayAgent{}})
		require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
		assert.Empty(t, result.Reason)
		assert.Equal(t, 4, result.Steps)
	}
}

func TestPasswordThatAnAgentTypesIsNotKept(t *testing.T) {
	pack := taskOf(t, onePhase+`
setup:
  - launch: {command: 'zenity --password --username --title Login > typed', window: Login}
finish:
  - wait: file("~/typed").size > 0
checks:
  - {name: All was typed, expr: 'file("~/typed").text == "ada|open-sesame\n"'}
`)
	result, runs := play(t, EpisodeOptions{Pack: pack, Agent: replies([]model.Action{
		{Type: model.Type, Text: "ad"}, {Type: model.Type, Text: "a\topen-sesame\n"}, done,
	})})
	require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
	run, err := runs.Load(result.Run)
	require.NoError(t, err)
	assert.Equal(t, "ad", run.Steps[0].Action.Text)
	assert.True(t, run.Steps[1].Secret)
	assert.Empty(t, run.Steps[1].Action.Text)
}

// BenchmarkNoopEpisodeInCalc is a whole episode: start, setup, two turns, capture, judging and stop.
func BenchmarkNoopEpisodeInCalc(b *testing.B) {
	pack := calcTask(b)
	for b.Loop() {
		result, _ := play(b, EpisodeOptions{Pack: pack, Agent: noopAgent{}})
		require.Equal(b, model.VerdictFail, result.Verdict, result.Reason)
	}
}
