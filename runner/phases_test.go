package runner

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/runner/protocol"
)

func TestAPhasesCheckIsJudgedAtItsEndExceptUnderDeskCraftsRules(t *testing.T) {
	pack := taskOf(t, `screen: 800x600
phases: [{say: a}, {say: b}]
finish: [{run: ': > late'}]
checks: [{name: Early, phase: 1, expr: 'not exists("~/late") and live("ls late").code != 0'}]
`)
	for rules, want := range map[protocol.Rules]model.Verdict{protocol.Studio: model.VerdictPass, protocol.DeskCraft: model.VerdictFail} {
		result, runs := play(t, EpisodeOptions{Pack: pack, Agent: noopAgent{}, Conduct: Conduct{Protocol: rules}})
		assert.Equal(t, want, result.Verdict, result.Reason)
		run, err := runs.Load(result.Run)
		require.NoError(t, err)
		assert.Equal(t, want, JudgeRun(t.Context(), pack, runs, run, nil).Verdict)
	}
}

func TestAnInfeasibleTaskIsPassedByGivingUp(t *testing.T) {
	pack := taskOf(t, "screen: 800x600\ninfeasible: true\nphases: [{say: a, until: {step_count: 3}}]\n")
	keepAsReference(t, pack, replies([]model.Action{{Type: model.Fail}}))
	for agent, want := range map[Agent]model.Verdict{replayAgent{}: model.VerdictPass, noopAgent{}: model.VerdictFail} {
		result, _ := play(t, EpisodeOptions{Pack: pack, Agent: agent, Conduct: Conduct{Protocol: protocol.DeskCraft}})
		assert.Equal(t, want, result.Verdict, result.Reason)
	}
}

func TestAnAgentIsNotMeasuredWithoutTheJudgeThatItsTaskNeeds(t *testing.T) {
	result, _ := play(t, EpisodeOptions{Pack: taskOf(t, anyCheck+"phases: [{say: a, until: llm_judge}]"), Agent: replies(nil), Provider: noDesktop{t}})
	assert.Equal(t, model.VerdictError, result.Verdict)
	assert.Contains(t, result.Reason, "--judge")
}

func TestWhenLeavesACellThatIsBeingEditedAlone(t *testing.T) {
	pack := tasktest.Open(t, tasktest.Write(t, "calc", `
setup: [{copy: {from: assets/a.xlsx, to: ~/a.xlsx}}, {open: ~/a.xlsx}]
let: {cell: 'xlsx("~/a.xlsx").sheets["Sheet1"].cells["A1"].value'}
phases: [{say: Write it., until: {when: 'cell == "one word"'}}]
checks: [{name: Written, expr: 'cell == "one word"'}]
`, map[string]string{"assets/a.xlsx": tasktest.Workbook(t, 2)}))
	result, runs := play(t, EpisodeOptions{Pack: pack, MaxSteps: 10, Agent: replies(
		[]model.Action{{Type: model.Type, Text: "one"}},
		[]model.Action{{Type: model.Type, Text: " word\n"}},
		[]model.Action{{Type: model.Key, Keys: "ctrl+s"}},
		[]model.Action{{Type: model.Wait}},
	)})
	require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
	assert.Equal(t, model.When, result.Phases[0].EndedBy)
	run, err := runs.Load(result.Run)
	require.NoError(t, err)
	assert.Equal(t, run.Start, run.StateAfter(2), "no file changed before the save")
}
