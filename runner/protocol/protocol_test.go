package protocol

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/model"
)

var (
	onDone  = model.Trigger{Kind: model.AgentDone}
	onAsk   = model.Trigger{Kind: model.AgentAsks}
	onSight = model.Trigger{Kind: model.LLMJudge}
	onExpr  = model.Trigger{Kind: model.When, Expr: "true"}

	click = []model.Action{{Type: model.Click}}
	wait  = []model.Action{{Type: model.Wait}}
	ask   = []model.Action{{Type: model.Ask, Text: "which?"}}
	done  = []model.Action{{Type: model.Done}}
	fail  = []model.Action{{Type: model.Fail}}
	// save is the reply after which a watched condition holds.
	save = []model.Action{{Type: model.Key, Keys: "ctrl+s"}}
)

func after(turns int) model.Trigger { return model.Trigger{Kind: model.StepCount, Count: turns} }
func idle(turns int) model.Trigger  { return model.Trigger{Kind: model.AgentIdle, Count: turns} }

func taskOf(triggers ...model.Trigger) *model.Task {
	task := &model.Task{}
	for i, trigger := range triggers {
		task.Phases = append(task.Phases, model.Phase{Say: fmt.Sprint("phase ", i+1), Until: trigger})
	}
	return task
}

func replies(turns ...[]model.Action) [][]model.Action { return turns }

// transcript plays the replies until the episode ends, and gives what followed each.
func transcript(task *model.Task, rules Rules, budget int, turns [][]model.Action) (heard []string) {
	machine, _ := New(task, rules, budget)
	for _, reply := range turns {
		outcome := machine.Turn(reply, machine.Watches(reply) && len(reply) > 0 && reply[0].Type == model.Key)
		if heard = append(heard, outcome.Say+string(outcome.Ending)); outcome.Ending != "" {
			break
		}
	}
	return heard
}

func TestEachCaseUnderBothProtocols(t *testing.T) {
	type heard = []string
	for _, test := range []struct {
		name            string
		task            *model.Task
		budget          int
		turns           [][]model.Action
		ours, deskcraft heard // nil for the same
	}{
		{"done moves on", taskOf(onDone, onDone), 0, replies(click, done, done), heard{"", "phase 2", "finished"}, nil},
		{"fail moves on, and is forgotten", taskOf(onDone, onDone), 0, replies(fail, done), heard{"phase 2", "finished"}, nil},
		{"a count includes asks", taskOf(after(3), onDone), 0, replies(ask, click, click), heard{"phase 1", "", "phase 2"}, nil},
		{"an ask on the count", taskOf(after(2), onDone), 0, replies(click, ask, click),
			heard{"", "phase 2", ""}, heard{"", "phase 1", "phase 2"}},
		{"a count is of its own phase", taskOf(onDone, after(2), onDone), 0, replies(click, done, click, click),
			heard{"", "phase 2", "", "phase 3"}, nil},
		{"a reply is one turn, however long or short", taskOf(after(3), onDone), 0,
			replies(slices.Repeat(click, 3), nil, click), heard{"", "", "phase 2"}, nil},
		{"done before the count", taskOf(after(5), onDone), 0, replies(done), heard{"phase 2"}, heard{"done early"}},
		{"fail before the count", taskOf(after(5), onDone), 0, replies(fail), heard{"phase 2"}, heard{"gave up"}},
		{"done on the count moves on once", taskOf(after(1), onDone), 0, replies(done), heard{"phase 2"}, nil},
		{"done before the last phase's count", taskOf(after(5)), 0, replies(done), heard{"finished"}, nil},
		{"the last phase's count ends the episode", taskOf(after(1)), 0, replies(click), heard{"finished"}, nil},
		{"an awaited ask moves on", taskOf(onAsk, onDone), 0, replies(click, ask), heard{"", "phase 2"}, nil},
		{"done in place of an ask", taskOf(onAsk, onDone), 0, replies(done), heard{"did not ask"}, nil},
		{"fail in place of an ask", taskOf(onAsk, onDone), 0, replies(fail), heard{"gave up"}, nil},
		{"another ask is answered, and the phase stays", taskOf(onDone, onDone), 0, replies(ask, done), heard{"phase 1", "phase 2"}, nil},
		{"waits in a row", taskOf(idle(2), onDone), 0, replies(wait, click, wait, wait), heard{"", "", "", "phase 2"}, nil},
		{"waits are of their own phase", taskOf(after(1), idle(2), onDone), 0, replies(wait, wait, wait), heard{"phase 2", "", "phase 3"}, nil},
		{"work that ends in a wait", taskOf(idle(1), onDone), 0, replies(slices.Concat(click, wait)), heard{""}, heard{"phase 2"}},
		{"an ask between waits", taskOf(idle(2), onDone), 0, replies(wait, ask, wait),
			heard{"", "phase 1", ""}, heard{"", "phase 1", "phase 2"}},
		{"done before idling", taskOf(idle(2), onDone), 0, replies(done), heard{"phase 2"}, heard{"done early"}},
		{"a model sees it done", taskOf(onSight, onDone), 0, replies(click, save), heard{"", "phase 2"}, nil},
		{"an ask is answered before a model looks", taskOf(onSight, onDone), 0, replies(slices.Concat(save, ask)), heard{"phase 1"}, nil},
		{"done before a model sees it", taskOf(onSight, onDone), 0, replies(done), heard{"phase 2"}, heard{"done early"}},
		{"fail as the last action", taskOf(onDone), 0, replies(fail), heard{"gave up"}, nil},
		{"fail on the budget's last turn", taskOf(onDone, onDone), 1, replies(fail), heard{"gave up"}, nil},
		{"done on the budget's last turn is in time", taskOf(onDone), 1, replies(done), heard{"finished"}, nil},
		{"one budget covers all phases", taskOf(onDone, onDone), 2, replies(done, click), heard{"phase 2", "out of steps"}, nil},
		{"what an ask costs", taskOf(onDone), 2, replies(ask, ask, ask),
			heard{"phase 1", "out of steps"}, heard{"phase 1", "phase 1", "phase 1"}},
		{"what a long reply costs", taskOf(onDone), 2, replies(slices.Repeat(click, 2)), heard{""}, heard{"out of steps"}},
		{"a reply ends at its first word", taskOf(onDone), 0, replies(slices.Concat(click, ask, done)), heard{"phase 1"}, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.ours, transcript(test.task, Studio, test.budget, test.turns), "the studio's rules")
			if test.deskcraft == nil {
				test.deskcraft = test.ours
			}
			assert.Equal(t, test.deskcraft, transcript(test.task, DeskCraft, test.budget, test.turns), "DeskCraft's rules")
		})
	}
}

func TestWhenMovesOnOnceItHoldsAndIsOursAlone(t *testing.T) {
	task := taskOf(onExpr, onExpr, onDone)
	assert.Equal(t, []string{"", "phase 2", "phase 3"}, transcript(task, Studio, 0, replies(click, save, done)))
	assert.NoError(t, Studio.Check(task.Phases))
	assert.ErrorContains(t, DeskCraft.Check(task.Phases), "phase 1 ends on `when`")
}

func TestCourseSaysWhatEndedEachPhase(t *testing.T) {
	task := taskOf(onAsk, after(5), after(1), onDone)
	task.Date, task.Phases[0].Say = "2031-03-04", "It is {{date}}."
	machine, opening := New(task, Studio, 5)
	assert.Equal(t, "It is 2031-03-04.", opening.Say)
	for _, reply := range replies(ask, ask, done, click, click) {
		machine.Turn(reply, false)
	}
	assert.Equal(t, model.Course{Ending: model.OutOfSteps, Asks: 2, Phases: []model.PhaseCourse{
		{Until: model.AgentAsks, EndedBy: model.AgentAsks, Turns: 1},
		{Until: model.StepCount, EndedBy: model.AgentDone, Turns: 2},
		{Until: model.StepCount, EndedBy: model.StepCount, Turns: 1},
		{Until: model.AgentDone, Turns: 1},
	}}, machine.Course())
}

func TestAnAgentThatOnlyAsksIsStoppedUnderDeskCraftsRulesToo(t *testing.T) {
	heard := transcript(taskOf(onDone), DeskCraft, 3, slices.Repeat(replies(ask), 1000))
	assert.Len(t, heard, maxFreeTurns)
}

func TestDefaultBudgetReachesEveryPhase(t *testing.T) {
	assert.Equal(t, 100, DefaultBudget(taskOf(after(6), onDone).Phases))
	assert.Greater(t, DefaultBudget(taskOf(after(150), onDone).Phases), 151)
}

func TestEveryEpisodeEndsAndSkipsNoPhase(t *testing.T) {
	triggers := rapid.SliceOfN(rapid.SampledFrom([]model.Trigger{onDone, onAsk, onSight, onExpr, idle(2), after(1), after(7)}), 0, 6)
	rapid.Check(t, func(t *rapid.T) {
		// Each agent has habits of its own, so that some only ever ask or wait.
		habits := rapid.SliceOfN(rapid.SampledFrom(slices.Concat(click, wait, ask, done, fail)), 1, 5).Draw(t, "habits")
		task, budget := taskOf(triggers.Draw(t, "triggers")...), rapid.IntRange(1, 30).Draw(t, "budget")
		rules := rapid.SampledFrom([]Rules{Studio, DeskCraft}).Draw(t, "rules")
		limit := map[Rules]int{Studio: budget, DeskCraft: budget + maxFreeTurns}[rules]
		machine, outcome := New(task, rules, budget)
		for outcome.Ending == "" {
			require.Less(t, machine.Turns(), limit)
			require.Positive(t, machine.ActionsLeft())
			before := machine.Phase()
			outcome = machine.Turn(rapid.SliceOfN(rapid.SampledFrom(habits), 0, 3).Draw(t, "reply"), rapid.Bool().Draw(t, "holds"))
			if outcome.Moved {
				require.Equal(t, task.Say(before+1), outcome.Say)
				before++
			}
			require.Equal(t, before, machine.Phase())
		}
		require.Equal(t, Outcome{Ending: outcome.Ending}, machine.Turn(done, true), "an end is final")
		if outcome.Ending == model.Finished {
			require.Len(t, machine.Course().Phases, len(task.Phases))
		}
	})
}
