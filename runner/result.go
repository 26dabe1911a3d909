package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"deskstudio/model"
)

// ResultsFile is the list of results in a batch's folder. The episodes lie beside it, in model.RunsDir.
const ResultsFile = "results.jsonl"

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

	model.Course
	// Unstarted marks an error that came before the agent's first action, so that the agent cannot have caused it.
	Unstarted bool `json:"unstarted,omitempty"`
}

// AddResult adds the result of an episode that was not part of a batch to a folder's ResultsFile.
func AddResult(dir string, result Result) error {
	log, err := openResults(dir)
	if err != nil {
		return err
	}
	return errors.Join(log.add(result), log.close())
}

// resultLog adds to a folder's results, and leaves earlier ones as they are.
type resultLog struct{ file *os.File }

func openResults(dir string) (*resultLog, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("making the folder for results: %w", err)
	}
	file, err := os.OpenFile(filepath.Join(dir, ResultsFile), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, fmt.Errorf("opening the results: %w", err)
	}
	log := &resultLog{file}
	if err := log.endLine(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return log, nil
}

// endLine keeps a last line that a crash or an editor left open from swallowing the next result.
func (l *resultLog) endLine() error {
	info, err := l.file.Stat()
	if err != nil || info.Size() == 0 {
		return err
	}
	last := make([]byte, 1)
	if _, err := l.file.ReadAt(last, info.Size()-1); err != nil || last[0] == '\n' {
		return err
	}
	_, err = l.file.WriteString("\n")
	return err
}

// add writes a result as one line in one call, so that lines from several processes do not mix.
func (l *resultLog) add(result Result) error {
	encoder := json.NewEncoder(l.file)
	encoder.SetEscapeHTML(false)
	if err := errors.Join(encoder.Encode(result), l.file.Sync()); err != nil {
		return fmt.Errorf("writing a result: %w", err)
	}
	return nil
}

func (l *resultLog) close() error { return l.file.Close() }
