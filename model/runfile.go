package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A run's file is JSON lines: the Run, then one Step a line. One file can be both replaced atomically and appended to.
const (
	runSuffix      = ".run.jsonl"
	maxRunFileSize = 256 << 20
)

// Clone is a deep copy.
func (r *Run) Clone() *Run {
	c := *r
	c.Versions, c.Messages, c.Steps = maps.Clone(r.Versions), slices.Clone(r.Messages), slices.Clone(r.Steps)
	c.Course.Phases = slices.Clone(r.Course.Phases)
	for i := range c.Steps {
		step := &c.Steps[i]
		step.Action.Via, step.Saved = slices.Clone(step.Action.Via), slices.Clone(step.Saved)
	}
	return &c
}

// States lists the states that the run names, in order, each once.
func (r *Run) States() []Hash {
	all := []Hash{r.Start}
	for _, step := range r.Steps {
		all = append(all, step.State)
	}
	seen := map[Hash]bool{"": true}
	return slices.DeleteFunc(append(all, r.End), func(h Hash) bool {
		known := seen[h]
		seen[h] = true
		return known
	})
}

// check and Step.check hold for all that is written and all that is read, so that a run that saves also loads.
func (r *Run) check() error {
	if r.Expect != "" && r.Expect != VerdictPass && r.Expect != VerdictFail {
		return fmt.Errorf("expect is %q, and must be pass or fail", r.Expect)
	}
	return checkHashes(r.Start, r.End)
}

func (s Step) check() error {
	if s.Phase < 0 {
		return fmt.Errorf("phase is %d, and cannot be negative", s.Phase)
	}
	return checkHashes(s.Before, s.After, s.State, s.Target.Image)
}

func checkHashes(hashes ...Hash) error {
	for _, h := range hashes {
		if h != "" && !h.Valid() {
			return fmt.Errorf("%q is not a hash", h)
		}
	}
	return nil
}

// appendLine adds v to lines as one line of JSON, once it has passed its check.
func appendLine(lines []byte, v interface{ check() error }) ([]byte, error) {
	if err := v.check(); err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(lines)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return buffer.Bytes(), err
}

func (r *Run) encodeHead() ([]byte, error) {
	head := *r
	head.Format = RunFormat
	return appendLine(nil, &head)
}

func (r *Run) encode() ([]byte, error) {
	data, err := r.encodeHead()
	if err != nil {
		return nil, err
	}
	for i, step := range r.Steps {
		if data, err = appendLine(data, step); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return data, nil
}

// decodeRun reads a run's file. A last line that a crash cut short is dropped.
func decodeRun(data []byte) (*Run, error) {
	head, rest, _ := bytes.Cut(bytes.TrimPrefix(data, []byte(byteOrderMark)), []byte("\n"))
	run := &Run{}
	if err := errors.Join(decodeVersioned(head, run, &run.Format, RunFormat), run.check()); err != nil {
		return nil, fmt.Errorf("line 1: %w", err)
	}
	number := 1
	for line := range bytes.Lines(rest) {
		number++
		torn := !bytes.HasSuffix(line, []byte("\n")) && !json.Valid(line)
		if torn || len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var step Step
		if err := errors.Join(json.Unmarshal(line, &step), step.check()); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if len(run.Steps) == MaxRunSteps {
			return nil, errTooManySteps
		}
		run.Steps = append(run.Steps, step)
	}
	return run, nil
}

// MaxRunSteps is the most steps that a run may have.
const MaxRunSteps = 200_000

var errTooManySteps = errors.New("a run may have 200,000 steps at most")

const byteOrderMark = "\uFEFF"
