// Package protocol is the state machine that takes an episode through a task's phases.
// It does no I/O, and imports only model.
package protocol

import (
	"slices"

	"deskstudio/model"
)

// Ending says why an episode is over. It is empty while the episode goes on.
type Ending string

// The endings.
const (
	Finished   Ending = "finished"     // the last phase's trigger fired
	GaveUp     Ending = "gave up"      // the agent's last action was fail
	DidNotAsk  Ending = "did not ask"  // the agent said done in a phase that waited for a question
	OutOfSteps Ending = "out of steps" // the budget was spent
)

// Outcome is what follows a turn: the end, or another turn with or without words from the user.
type Outcome struct {
	Ending Ending
	Say    string // what the user says before the next turn, if anything
	Moved  bool   // the turn ended its phase, and another has begun
}

// Machine follows one episode.
type Machine struct {
	phases     []model.Phase
	budget     int
	phase      int
	turns      int
	phaseTurns int
	ending     Ending
}

// New starts an episode that may take budget turns, over all its phases. Zero means DefaultBudget.
// The Outcome holds the user's first words.
func New(phases []model.Phase, budget int) (*Machine, Outcome) {
	if budget <= 0 {
		budget = DefaultBudget(phases)
	}
	m := &Machine{phases: phases, budget: budget}
	if len(phases) == 0 {
		return m, m.end(Finished)
	}
	return m, Outcome{Say: phases[0].Say}
}

// Phase is the index of the phase that the next turn belongs to.
func (m *Machine) Phase() int { return m.phase }

// Turns is the number of turns taken.
func (m *Machine) Turns() int { return m.turns }

// Turn takes one reply of the agent, however many actions it holds.
// A reply ends at its first ask, done or fail: what follows that is not looked at.
func (m *Machine) Turn(reply []model.Action) Outcome {
	if m.ending != "" {
		return Outcome{Ending: m.ending}
	}
	m.turns++
	m.phaseTurns++
	var said model.ActionType
	if i := slices.IndexFunc(reply, model.Action.Speaks); i >= 0 {
		said = reply[i].Type
	}
	current := m.phases[m.phase]
	fired := m.fires(current.Until, said)
	last := m.phase == len(m.phases)-1
	spent := m.turns >= m.budget
	switch {
	case said == model.Fail && (!fired || last || spent):
		return m.end(GaveUp)
	case said == model.Done && !fired:
		return m.end(DidNotAsk)
	case fired && last:
		return m.end(Finished)
	case spent:
		return m.end(OutOfSteps)
	case fired:
		m.phase++
		m.phaseTurns = 0
		return Outcome{Say: m.phases[m.phase].Say, Moved: true}
	case said == model.Ask:
		// The user has only the task's words, so the answer is to say them again.
		return Outcome{Say: current.Say}
	default:
		return Outcome{}
	}
}

func (m *Machine) fires(until model.Trigger, said model.ActionType) bool {
	stopped := said == model.Done || said == model.Fail
	switch until.Kind {
	case model.AgentAsks:
		return said == model.Ask
	case model.StepCount:
		return stopped || m.phaseTurns >= until.Count
	default:
		return stopped
	}
}

func (m *Machine) end(ending Ending) Outcome {
	m.ending = ending
	return Outcome{Ending: ending}
}
