package protocol

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/model"
)

var (
	onDone = model.Trigger{Kind: model.AgentDone}
	onAsk  = model.Trigger{Kind: model.AgentAsks}

	click = []model.Action{{Type: model.Click}}
	ask   = []model.Action{{Type: model.Ask, Text: "which?"}}
	done  = []model.Action{{Type: model.Done}}
	fail  = []model.Action{{Type: model.Fail}}

	stay   = Outcome{}
	second = Outcome{Say: "phase 2", Moved: true}
)

func after(turns int) model.Trigger { return model.Trigger{Kind: model.StepCount, Count: turns} }

func phasesOf(triggers ...model.Trigger) []model.Phase {
	phases := make([]model.Phase, len(triggers))
	for i, trigger := range triggers {
		phases[i] = model.Phase{Say: fmt.Sprint("phase ", i+1), Until: trigger}
	}
	return phases
}

func TestTurns(t *testing.T) {
	type turn struct {
		reply []model.Action
		want  Outcome
	}
	for _, test := range []struct {
		name   string
		phases []model.Phase
		budget int
		turns  []turn
	}{
		{"done moves on", phasesOf(onDone, onDone), 0,
			[]turn{{click, stay}, {done, second}, {done, Outcome{Ending: Finished}}}},
		{"fail moves on, and is forgotten", phasesOf(onDone, onDone), 0,
			[]turn{{fail, second}, {done, Outcome{Ending: Finished}}}},
		{"a count includes asks", phasesOf(after(3), onDone), 0,
			[]turn{{click, stay}, {ask, Outcome{Say: "phase 1"}}, {ask, second}}},
		{"a count is of its own phase", phasesOf(onDone, after(2), onDone), 0,
			[]turn{{click, stay}, {done, second}, {click, stay}, {click, Outcome{Say: "phase 3", Moved: true}}}},
		{"a reply is one turn, however long or short", phasesOf(after(3), onDone), 0,
			[]turn{{append(click, click[0], click[0]), stay}, {nil, stay}, {click, second}}},
		{"done before the count says the next phase", phasesOf(after(5), onDone), 0, []turn{{done, second}}},
		{"done on the count moves on once", phasesOf(after(1), onDone), 0, []turn{{done, second}}},
		{"fail before the count says the next phase", phasesOf(after(5), onDone), 0, []turn{{fail, second}}},
		{"an awaited ask moves on", phasesOf(onAsk, onDone), 0, []turn{{click, stay}, {ask, second}}},
		{"done in place of an ask ends the episode", phasesOf(onAsk, onDone), 0,
			[]turn{{done, Outcome{Ending: DidNotAsk}}, {ask, Outcome{Ending: DidNotAsk}}}},
		{"fail in place of an ask gives up", phasesOf(onAsk, onDone), 0, []turn{{fail, Outcome{Ending: GaveUp}}}},
		{"another ask is answered, and the phase stays", phasesOf(onDone, onDone), 0,
			[]turn{{ask, Outcome{Say: "phase 1"}}, {done, second}}},
		{"fail as the last action gives up", phasesOf(onDone), 0, []turn{{fail, Outcome{Ending: GaveUp}}}},
		{"fail on the budget's last turn gives up", phasesOf(onDone, onDone), 1, []turn{{fail, Outcome{Ending: GaveUp}}}},
		{"one budget covers all phases, and asks count", phasesOf(onDone, onDone), 3,
			[]turn{{done, second}, {ask, Outcome{Say: "phase 2"}}, {ask, Outcome{Ending: OutOfSteps}}}},
		{"done on the budget's last turn is in time", phasesOf(onDone), 1, []turn{{done, Outcome{Ending: Finished}}}},
		{"the last phase's count ends the episode", phasesOf(after(1)), 0, []turn{{click, Outcome{Ending: Finished}}}},
		{"a reply ends at its first word", phasesOf(onDone), 0,
			[]turn{{append(click, ask[0], done[0]), Outcome{Say: "phase 1"}}}},
	} {
		t.Run(test.name, func(t *testing.T) {
			machine, opening := New(test.phases, test.budget)
			assert.Equal(t, Outcome{Say: "phase 1"}, opening)
			for i, turn := range test.turns {
				require.Equal(t, turn.want, machine.Turn(turn.reply), "turn %d", i+1)
			}
		})
	}
}

func TestDefaultBudgetReachesEveryPhase(t *testing.T) {
	assert.Equal(t, 100, DefaultBudget(phasesOf(after(6), onDone)))
	assert.Greater(t, DefaultBudget(phasesOf(after(150), onDone)), 151)
}

func TestEveryEpisodeEndsAndSkipsNoPhase(t *testing.T) {
	triggers := rapid.SliceOfN(rapid.SampledFrom([]model.Trigger{onDone, onAsk, after(1), after(2), after(7)}), 0, 6)
	actions := rapid.SampledFrom([]model.Action{click[0], click[0], {Type: model.Wait}, ask[0], done[0], fail[0]})
	rapid.Check(t, func(t *rapid.T) {
		phases := phasesOf(triggers.Draw(t, "triggers")...)
		budget := rapid.IntRange(1, 30).Draw(t, "budget")
		machine, outcome := New(phases, budget)
		for outcome.Ending == "" {
			require.Less(t, machine.Turns(), budget)
			before := machine.Phase()
			outcome = machine.Turn(rapid.SliceOfN(actions, 0, 3).Draw(t, "reply"))
			if outcome.Moved {
				require.Equal(t, phases[before+1].Say, outcome.Say)
				before++
			}
			require.Equal(t, before, machine.Phase())
		}
		if outcome.Ending == Finished {
			require.Equal(t, max(0, len(phases)-1), machine.Phase())
		}
	})
}
