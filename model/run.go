package model

import "time"

// RunFormat is the version of a run's files that this build writes.
const RunFormat = 1

// ReferenceRun is the name of the run that shows the task being done right.
const ReferenceRun = "reference"

// The runs that show an app's noise: the starting files, and the reference's, opened and saved with no edit.
const (
	ResavedRun    = "resaved"
	SavedAgainRun = "reference-resaved"
)

// Run is a recording or an agent's episode: steps, and the states between them.
type Run struct {
	Format   int               `json:"format"`
	Name     string            `json:"-"`                // its folder's name
	Expect   Verdict           `json:"expect,omitempty"` // pass or fail; empty while nobody has said
	Note     string            `json:"note,omitempty"`
	Agent    string            `json:"agent,omitempty"` // empty for a recording
	Desktop  string            `json:"desktop,omitempty"`
	Screen   Size              `json:"screen"`
	Versions map[string]string `json:"versions,omitempty"` // by app id
	Basis    Hash              `json:"basis,omitempty"`    // of the setup, assets and finish that its states came from
	Start    Hash              `json:"start,omitempty"`    // the state after setup
	End      Hash              `json:"end,omitempty"`      // the state after the finish steps; empty until the run is over
	Messages []Message         `json:"messages,omitempty"`
	Steps    []Step            `json:"-"` // kept beside the rest, one a line

	Course Course `json:"course,omitzero"` // of an episode
}

// Message is something that the user or the agent said.
type Message struct {
	Role  string `json:"role"` // "user" or "agent"
	Text  string `json:"text"`
	Phase int    `json:"phase"`
	Turn  int    `json:"turn"`
}

// Step is one action of a run, with what surrounded it.
type Step struct {
	Action  Action        `json:"action"`
	Phase   int           `json:"phase"`          // index into Task.Phases; never decreases along a run
	Turn    int           `json:"turn,omitempty"` // from 1, in an episode
	At      time.Duration `json:"at"`             // since the run began
	Window  Window        `json:"window,omitzero"`
	Control Control       `json:"control,omitzero"` // under the pointer, or holding the focus
	Target  Target        `json:"target,omitzero"`
	Before  Hash          `json:"before,omitempty"` // screenshots, which may be absent from a checkout
	After   Hash          `json:"after,omitempty"`
	State   Hash          `json:"state,omitempty"`  // the state captured after this step, if one was
	Saved   []string      `json:"saved,omitempty"`  // guest paths that were written after this step
	Secret  bool          `json:"secret,omitempty"` // typed into a password field; the text is not kept
	Note    string        `json:"note,omitempty"`
	// Hurried steps began before the desktop had caught up, so their window, control and target may be out of date.
	Hurried bool `json:"hurried,omitempty"`
	// Clipboard is text from outside the desktop that this step pastes.
	Clipboard string `json:"clipboard,omitempty"`
	// Reply is the agent's reply as it gave it, with its reasoning. It and Tokens are on the last step of their turn.
	Reply  string `json:"reply,omitempty"`
	Tokens Tokens `json:"tokens,omitzero"`
}

// Rect is an area of the guest's screen.
type Rect struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Target is the small part of the screen that replay waits for before a step.
type Target struct {
	Rect  Rect `json:"rect"`
	Image Hash `json:"image"` // a PNG of Rect
}

// Window is a top-level window of the guest.
type Window struct {
	ID     uint64 `json:"id,omitempty"` // valid only on the desktop that listed it
	Title  string `json:"title"`
	Class  string `json:"class,omitempty"`
	PID    int    `json:"pid,omitempty"`
	Rect   Rect   `json:"rect,omitzero"`
	Active bool   `json:"active,omitempty"`
	Dialog bool   `json:"dialog,omitempty"`
}

// Control is an element of the guest's accessibility tree.
type Control struct {
	Role     string `json:"role"`
	Name     string `json:"name,omitempty"`
	Rect     Rect   `json:"rect,omitzero"`
	Password bool   `json:"password,omitempty"`
}

// StateAfter is the latest state captured once the first n steps were done.
func (r *Run) StateAfter(n int) Hash {
	for i := min(n, len(r.Steps)) - 1; i >= 0; i-- {
		if r.Steps[i].State != "" {
			return r.Steps[i].State
		}
	}
	return r.Start
}

// Last is the state that the run is judged on: its end, or as far as it got.
func (r *Run) Last() Hash {
	if r.End != "" {
		return r.End
	}
	return r.StateAfter(len(r.Steps))
}

// PhaseEnd is the state in which a phase, from 0, was left. For the run's last phase, and those that it never
// reached, that is Last.
func (r *Run) PhaseEnd(phase int) Hash {
	for i, step := range r.Steps {
		if step.Phase > phase {
			return r.StateAfter(i)
		}
	}
	return r.Last()
}
