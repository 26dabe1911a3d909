package model

import "strings"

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
	Screen     Size   // zero means DefaultScreen
	Network    bool   // the guest gets a private network
	Date       string // the guest's day, as 2031-03-04; empty leaves its clock alone
	Infeasible bool   // the right answer is to give up
	Scenario   string // the kind of interaction, such as "clarification"
	Persona    Persona
	Capture    []string // guest paths that states cover, beyond the home and what checks name
	Setup      []SetupStep
	Phases     []Phase
	Finish     []SetupStep // after the agent ends and before judging
	Private    []PrivateFile
	Functions  []Binding // macros; a name is spelled with its parameters, as "total(sheet, column)"
	Let        []Binding
	Checks     []Check
	Waivers    []Waiver

	// Shared is the workspace's functions, as OpenTask finds them. They are no part of task.yaml.
	Shared []Binding
}

// Persona is what a model is told when it speaks for the user.
type Persona struct {
	Situation string // what the user is trying to do
	Expertise string
	Style     string
}

// PrivateFile is a file or folder for judging alone, which reaches the guest only after the agent has finished.
type PrivateFile struct {
	From string // a slash path inside the task's folder
	Path string // a guest path
}

// Waiver accepts one finding of the audit.
type Waiver struct {
	Finding string // its id
	Reason  string
}

// DatePlaceholder stands for the task's date in a phase's message.
const DatePlaceholder = "{{date}}"

// Say is the message of a phase, as the agent hears it.
func (t *Task) Say(phase int) string {
	if t.Date == "" {
		return t.Phases[phase].Say
	}
	return strings.ReplaceAll(t.Phases[phase].Say, DatePlaceholder, t.Date)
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
	AgentIdle TriggerKind = "agent_idle"
	LLMJudge  TriggerKind = "llm_judge"
	When      TriggerKind = "when"
)

// Trigger says how its own phase ends. A loaded task never has an empty Kind.
type Trigger struct {
	Kind  TriggerKind
	Count int    // turns, for StepCount and AgentIdle
	Expr  string // for When
}

// Binding is a name that checks can use for an expression.
type Binding struct {
	Name string
	Expr string
}

// Check is one named condition on the judged state.
type Check struct {
	Name   string
	Expr   string
	Weight float64 // its share of partial credit; zero where the task gives none
	Phase  int     // from 1: judged when that phase ends; zero is the end of the episode
}
