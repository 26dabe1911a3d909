package runner

import (
	"slices"

	"deskstudio/model"
)

// Result is how one episode came out: a line of ResultsFile.
type Result struct {
	Task    string        `json:"task"` // its id; the path, for one that could not be read
	Verdict model.Verdict `json:"verdict"`
	Score   float64       `json:"score"`
	Steps   int           `json:"steps"` // turns of the agent
	Seconds float64       `json:"seconds"`

	Reason string              `json:"reason,omitempty"` // why it is not a pass, and anything unusual about its course
	Run    string              `json:"run,omitempty"`    // the stored run's name; empty when the setup was never completed
	Agent  string              `json:"agent"`
	Path   string              `json:"path"`             // of the task's folder or bundle
	Repeat int                 `json:"repeat,omitempty"` // which of the task's episodes in the batch, from 1
	Checks []model.CheckResult `json:"checks,omitempty"`

	Key string `json:"key,omitempty"` // of its Job

	Facets
	model.Course
	// Unstarted marks an error that came before the agent's first action, so that the agent cannot have caused it.
	Unstarted bool `json:"unstarted,omitempty"`
	// Unfit marks an unstarted one that lies in the task or the machine, so that trying again at once is no use.
	Unfit bool `json:"unfit,omitempty"`
}

// Facets are the properties of a task that results are grouped by.
type Facets struct {
	Level    string   `json:"level,omitempty"`
	Apps     []string `json:"apps,omitempty"`
	Scenario string   `json:"scenario,omitempty"`
	Triggers []string `json:"triggers,omitempty"` // each kind once
}

func facetsOf(task *model.Task) Facets {
	facets := Facets{Level: task.Level, Apps: task.Apps, Scenario: task.Scenario}
	for _, phase := range task.Phases {
		facets.Triggers = append(facets.Triggers, string(phase.Until.Kind))
	}
	slices.Sort(facets.Triggers)
	facets.Triggers = slices.Compact(facets.Triggers)
	return facets
}
