package model

// Ending says why an episode is over.
type Ending string

// The endings.
const (
	Finished     Ending = "finished"      // the last phase ended
	GaveUp       Ending = "gave up"       // the agent's last action was fail
	DidNotAsk    Ending = "did not ask"   // the agent said done in a phase that waited for a question
	DoneEarly    Ending = "done early"    // under DeskCraft's rules, done before the trigger, with phases left unsaid
	OutOfSteps   Ending = "out of steps"  // the budget was spent
	AgentStopped Ending = "agent stopped" // it crashed, hung or talked nonsense
)

// Course is how an episode went, whatever its verdict.
type Course struct {
	Protocol string        `json:"protocol,omitempty"` // empty for the studio's own
	User     string        `json:"user,omitempty"`     // the model that spoke for the user, if one did
	Ending   Ending        `json:"ending,omitempty"`   // empty when an error cut the episode short
	Phases   []PhaseCourse `json:"phases,omitempty"`   // those that were said
	Asks     int           `json:"asks,omitempty"`
	Tokens   Tokens        `json:"tokens,omitzero"` // of the agent's model
}

// PhaseCourse is how one phase went.
type PhaseCourse struct {
	Until TriggerKind `json:"until"`
	// EndedBy is Until if that fired, AgentDone for a done or fail that came first, and empty if the phase never ended.
	EndedBy TriggerKind `json:"ended_by,omitempty"`
	Turns   int         `json:"turns"`
}

// Tokens counts what a model read and wrote.
type Tokens struct {
	In  int `json:"in"`
	Out int `json:"out"`
}

// Plus is the sum of two counts.
func (t Tokens) Plus(more Tokens) Tokens { return Tokens{In: t.In + more.In, Out: t.Out + more.Out} }

// GaveUp reports whether the run's last action is fail.
func (r *Run) GaveUp() bool {
	return len(r.Steps) > 0 && r.Steps[len(r.Steps)-1].Action.Type == Fail
}
