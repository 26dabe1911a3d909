package model

// TaskFormat is the version of task.yaml that this build writes.
const TaskFormat = 1

// The fixed names inside a task's folder.
const (
	TaskFile  = "task.yaml"
	AssetsDir = "assets"
	RunsDir   = "runs"
)

// Task is the content of a task.yaml.
type Task struct {
	Format     int
	ID         string
	Level      string   // "L1", "L2", "L3", or empty while undecided
	Apps       []string // ids of app profiles
	Operations []string
	Tags       []string
	Screen     Size     // zero means DefaultScreen
	Network    bool     // the guest gets a private network
	Capture    []string // guest paths that states cover, beyond the home and what checks name
	Setup      []SetupStep
	Phases     []Phase
	Finish     []SetupStep // after the agent ends and before judging
	Let        []Binding
	Checks     []Check
}

// Size is a screen's size in pixels.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// DefaultScreen is the screen of a task that names none.
var DefaultScreen = Size{Width: 1920, Height: 1080}

// ScreenSize is the screen that the task runs on.
func (t *Task) ScreenSize() Size {
	if t.Screen == (Size{}) {
		return DefaultScreen
	}
	return t.Screen
}

// Phase is one message of the user, and how the work on it ends.
type Phase struct {
	Say   string
	Until Trigger
}

// TriggerKind names what ends a phase.
type TriggerKind string

// The triggers.
const (
	AgentDone TriggerKind = "agent_done"
	AgentAsks TriggerKind = "agent_asks"
	StepCount TriggerKind = "step_count"
)

// Trigger says how its own phase ends. A loaded task never has an empty Kind.
type Trigger struct {
	Kind  TriggerKind
	Count int // turns, for StepCount
}

// Binding is a name that checks can use for an expression.
type Binding struct {
	Name string
	Expr string
}

// Check is one named condition on the judged state.
type Check struct {
	Name string
	Expr string
}
