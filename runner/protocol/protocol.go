// Package protocol is the state machine that takes an episode through a task's phases.
// It does no I/O, and imports only model.
package protocol

import (
	"math"
	"slices"

	"deskstudio/model"
)

// maxFreeTurns ends an episode under DeskCraft's rules, where an agent that only asks would otherwise never stop.
const maxFreeTurns = 100

// Outcome is what follows a turn: the end, or another turn with or without words from the user.
type Outcome struct {
	Ending model.Ending // empty while the episode goes on
	Say    string       // what the user says before the next turn, if anything
	Moved  bool         // the turn ended its phase, and another has begun
}

// Machine follows one episode.
type Machine struct {
	task   *model.Task
	rules  Rules
	budget int

	turns, spent, free int
	idle               int // waiting turns in a row, in this phase
	course             model.Course
}

// New starts an episode with one budget for all its phases. Zero means DefaultBudget.
// The Outcome holds the user's first words.
func New(task *model.Task, rules Rules, budget int) (*Machine, Outcome) {
	if budget <= 0 {
		budget = DefaultBudget(task.Phases)
	}
	m := &Machine{task: task, rules: rules, budget: budget, course: model.Course{Protocol: string(rules)}}
	if len(task.Phases) == 0 {
		return m, m.end(model.Finished)
	}
	return m, Outcome{Say: m.nextPhase()}
}

// Phase is the index of the phase that the next turn belongs to.
func (m *Machine) Phase() int { return max(len(m.course.Phases)-1, 0) }

// Turns is the number of turns taken.
func (m *Machine) Turns() int { return m.turns }

// Course is how the episode has gone so far.
func (m *Machine) Course() model.Course {
	course := m.course
	course.Phases = slices.Clone(course.Phases)
	return course
}

// ActionsLeft is how many actions the next reply may hold. Only DeskCraft's budget counts them.
func (m *Machine) ActionsLeft() int {
	if m.rules == DeskCraft {
		return m.budget - m.spent
	}
	return math.MaxInt
}

// Watches reports whether, after this reply, Turn must be told if the phase's `when` or `llm_judge` holds.
func (m *Machine) Watches(reply []model.Action) bool {
	if m.course.Ending != "" {
		return false
	}
	kind := m.task.Phases[m.Phase()].Until.Kind
	_, said := cut(reply)
	return (kind == model.When || kind == model.LLMJudge) && said != model.Ask
}

// Turn takes one reply of the agent, however many actions it holds, and whether the watched condition holds after it.
// A reply ends at its first ask, done or fail: what follows that is not looked at.
func (m *Machine) Turn(reply []model.Action, holds bool) Outcome {
	if m.course.Ending != "" {
		return Outcome{Ending: m.course.Ending}
	}
	reply, said := cut(reply)
	now := &m.course.Phases[m.Phase()]
	now.Turns++
	m.count(reply, said)
	now.EndedBy = m.endedBy(said, holds)

	ended, last := now.EndedBy != "", m.Phase() == len(m.task.Phases)-1
	spent := m.spent >= m.budget || m.free >= maxFreeTurns
	switch {
	case said == model.Fail && (!ended || last || spent):
		return m.end(model.GaveUp)
	case said == model.Done && !ended && now.Until == model.AgentAsks:
		return m.end(model.DidNotAsk)
	case said == model.Done && !ended:
		return m.end(model.DoneEarly)
	case ended && last:
		return m.end(model.Finished)
	case spent:
		return m.end(model.OutOfSteps)
	case ended:
		return Outcome{Say: m.nextPhase(), Moved: true}
	case said == model.Ask:
		// The user has only the task's words, so the answer is to say them again.
		return Outcome{Say: m.task.Say(m.Phase())}
	default:
		return Outcome{}
	}
}

// cut ends a reply at its first ask, done or fail, and says which that was.
func cut(reply []model.Action) ([]model.Action, model.ActionType) {
	if i := slices.IndexFunc(reply, model.Action.Speaks); i >= 0 {
		return reply[:i+1], reply[i].Type
	}
	return reply, ""
}

func (m *Machine) count(reply []model.Action, said model.ActionType) {
	m.turns++
	cost := 1
	idle := len(reply) > 0 && !slices.ContainsFunc(reply, func(a model.Action) bool { return a.Type != model.Wait })
	if m.rules == DeskCraft {
		// Its runner counts each action, and looks only at a reply's last to tell idling.
		cost, idle = len(reply), len(reply) > 0 && reply[len(reply)-1].Type == model.Wait
	}
	switch {
	case idle:
		m.idle++
	case said == model.Ask && m.rules == DeskCraft:
		cost--
	default:
		m.idle = 0
	}
	if said == model.Ask {
		m.course.Asks++
	}
	if m.spent += cost; cost == 0 {
		m.free++
	}
}

func (m *Machine) endedBy(said model.ActionType, holds bool) model.TriggerKind {
	until := m.task.Phases[m.Phase()].Until
	fired := false
	switch until.Kind {
	case model.AgentAsks:
		if said == model.Ask {
			return model.AgentAsks
		}
		return ""
	case model.StepCount:
		// DeskCraft answers an ask on the last counted turn, and interrupts after the next.
		fired = m.course.Phases[m.Phase()].Turns >= until.Count && (said != model.Ask || m.rules != DeskCraft)
	case model.AgentIdle:
		fired = m.idle >= until.Count && said == ""
	case model.When, model.LLMJudge:
		fired = holds && said != model.Ask
	}
	stopped := said == model.Done || said == model.Fail
	awaited := until.Kind == model.AgentDone || until.Kind == "" || m.Phase() == len(m.task.Phases)-1
	switch {
	case fired:
		return until.Kind
	case stopped && (awaited || m.rules != DeskCraft):
		return model.AgentDone
	default:
		return ""
	}
}

func (m *Machine) nextPhase() (words string) {
	next := len(m.course.Phases)
	m.course.Phases, m.idle = append(m.course.Phases, model.PhaseCourse{Until: m.task.Phases[next].Until.Kind}), 0
	return m.task.Say(next)
}

func (m *Machine) end(ending model.Ending) Outcome {
	m.course.Ending = ending
	return Outcome{Ending: ending}
}
