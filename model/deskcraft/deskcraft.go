// Package deskcraft is the task JSON that DeskCraft, OSWorld and WindowsAgentArena share.
// It may import model.
package deskcraft

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// MaxFileSize is the most that a task's JSON may hold. The largest published one has under 100 KB.
const MaxFileSize = 4 << 20

// ErrNotATask is the error for JSON of another kind, such as an index.
var ErrNotATask = errors.New("is not a task")

// Object is a JSON object whose numbers are json.Number, so that they are written back as they were.
type Object = map[string]any

// Task is the keys that the studio understands. Whoever needs the rest keeps the JSON.
type Task struct {
	ID          string    `json:"id"`
	Instruction string    `json:"instruction"`
	Difficulty  any       `json:"difficulty"`
	Apps        List      `json:"related_apps"`
	Interactive bool      `json:"interactive"`
	Scenario    string    `json:"scenario_type"`
	Situation   string    `json:"scenario_description"`
	Persona     Persona   `json:"user_persona"`
	Phases      []Phase   `json:"phases"`
	Config      []Step    `json:"config"`
	Evaluator   Evaluator `json:"evaluator"`
}

// Persona is how the simulated user speaks.
type Persona struct {
	Expertise string `json:"expertise_level"`
	Style     string `json:"communication_style"`
}

// Phase is one message of an interactive task.
type Phase struct {
	ID          any     `json:"phase_id"`
	Instruction string  `json:"instruction"`
	Trigger     Trigger `json:"trigger"`
}

// Trigger ends a phase.
type Trigger struct {
	Type  string `json:"type"`
	Value int    `json:"value,omitempty"`
}

// Step is one entry of config or postconfig.
type Step struct {
	Type       string `json:"type"`
	Parameters Object `json:"parameters"`
}

// Evaluator applies each metric in Func to what the getters at the same index give.
type Evaluator struct {
	Func       List   `json:"func"`
	Conj       string `json:"conj"` // "or"; anything else is and
	Result     List   `json:"result"`
	Expected   List   `json:"expected"`
	Options    List   `json:"options"`
	Postconfig []Step `json:"postconfig"`
}

// List is a JSON array, or one value that stands for an array of it.
type List []any

// UnmarshalJSON takes either spelling.
func (l *List) UnmarshalJSON(data []byte) error {
	var value any
	if err := Decode(data, &value); err != nil {
		return err
	}
	switch value := value.(type) {
	case nil:
	case []any:
		*l = value
	default:
		*l = List{value}
	}
	return nil
}

// Object is the item at i, or nil if there is none or it is not an object.
func (l List) Object(i int) Object {
	if i >= len(l) {
		return nil
	}
	object, _ := l[i].(Object)
	return object
}

// Decode reads JSON with its numbers left as they are spelled.
func Decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errors.New("there is more after the JSON value")
	}
	return nil
}

// Encode writes JSON as these projects do: indented by two, with text left as it is.
func Encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// Parse reads a task. JSON that names no evaluator is ErrNotATask, even if it is damaged.
func Parse(data []byte) (*Task, error) {
	if !bytes.Contains(data, []byte(`"evaluator"`)) {
		return nil, ErrNotATask
	}
	var task Task
	err := Decode(data, &task)
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	switch {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	case errors.As(err, &mistyped) && mistyped.Field == "":
		return nil, ErrNotATask
	case errors.As(err, &mistyped):
		return nil, fmt.Errorf("line %d: %s cannot be a JSON %s", line(mistyped.Offset), mistyped.Field, mistyped.Value)
	case err != nil:
		return nil, err
	case task.Instruction == "" && len(task.Phases) == 0 && len(task.Evaluator.Func) == 0:
		return nil, ErrNotATask
	}
	return &task, nil
}
