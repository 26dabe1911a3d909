package model

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"deskstudio/model/internal/yamledit"
)

// Render spells t as a task.yaml. All that t does not change in the source keeps its bytes, and an item of a list takes its
// comments along when it moves. A nil source gives a new file.
//
// What it returns has been read back as t, with no problems. So it fails for a task that ParseTask would refuse, and for a
// change to a source that has problems, since the part that could not be read would be lost.
func (s *TaskSource) Render(t *Task) ([]byte, error) {
	current := *t
	current.Format = TaskFormat
	want := taskFields(&current).write()
	if s != nil && s.said.Equal(want) {
		return slices.Clone(s.data), nil
	}
	if s != nil && len(s.problems) > 0 {
		return nil, slices.Clone(s.problems)
	}
	if err := t.faults().Err(); err != nil {
		return nil, err
	}
	texts := func(yield func(string) bool) { yield(yamledit.Write(want)) }
	if s != nil {
		texts = s.layout.Edits(s.said, want)
	}
	var problems Problems
	for text := range texts {
		data := s.encode(text)
		var read *TaskSource
		if _, read, problems = ParseTask(TaskFile, data); len(problems) == 0 && read.said.Equal(want) {
			return data, nil
		}
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("the task cannot be written: %w", problems)
	}
	return nil, errors.New("the task cannot be written: it holds text that is not UTF-8")
}

// encode gives text the source's line breaks and byte-order mark.
func (s *TaskSource) encode(text string) []byte {
	if s != nil && bytes.Contains(s.data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if s != nil && bytes.HasPrefix(s.data, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	return []byte(text)
}
