package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"deskstudio/model/internal/yamledit"
)

// TaskSource is a task.yaml as it was written. It never changes, and is safe for concurrent use.
type TaskSource struct {
	file     string
	data     []byte
	layout   *yamledit.Layout
	places   map[string]place // by field
	said     *yamledit.Value  // the task that it holds
	problems Problems
}

// ParseTask reads a task.yaml, and reports all that is wrong with it at once. The task and the source are never nil:
// with problems, the task is what could be read. A task that is merely unfinished has no problems here; see Task.Validate.
func ParseTask(file string, data []byte) (*Task, *TaskSource, Problems) {
	task := &Task{Format: TaskFormat}
	source := &TaskSource{file: file, data: slices.Clone(data), places: map[string]place{}}
	problems := source.read(task)
	source.said = taskFields(task).write()
	source.problems = source.merge(problems, task.faults())
	return task, source, slices.Clone(source.problems)
}

func (s *TaskSource) read(task *Task) Problems {
	text, problems := plainText(s.data)
	if len(problems) > 0 {
		return problems
	}
	root, problems := parseYAML(text)
	if root == nil {
		var repairs Problems
		if text, repairs = quoteBrokenText(text); len(repairs) > 0 {
			root, problems = parseYAML(text)
		}
		if problems = append(repairs, problems...); root == nil {
			return problems
		}
	}
	measured := aliases{sizes: map[*yaml.Node]int{}, used: map[*yaml.Node]bool{}}
	if measured.size(root) > MaxTaskFileSize {
		return Problems{{Line: root.Line, Message: fmt.Sprintf("with its aliases spelled out, the file is larger than %d MiB", MaxTaskFileSize>>20)}}
	}
	s.layout = yamledit.NewLayout(text, root)
	if refusal := upgradeTask(root); refusal != nil {
		return refusal
	}
	reader := &taskReader{layout: s.layout, aliased: measured.used, places: s.places}
	reader.read(taskFields(task), place{node: root})
	s.nameFields(problems)
	return append(problems, reader.problems...)
}

// nameFields gives problems that were found before the file could be read the field at their line and column.
func (s *TaskSource) nameFields(problems Problems) {
	if len(problems) == 0 {
		return
	}
	fields := map[[2]int]string{}
	for field, at := range s.places {
		if at.key != nil {
			fields[[2]int{at.key.Line, at.key.Column}] = field
		}
	}
	for i, p := range problems {
		problems[i].Field = fields[[2]int{p.Line, p.Column}]
	}
}

// taskUpgrades holds, for each format before TaskFormat, the function that turns its tree into the next format's.
var taskUpgrades = [TaskFormat - 1]func(root *yaml.Node){}

// upgradeTask brings the tree up to TaskFormat. A newer file gets that one problem, not one for each key that is new.
func upgradeTask(root *yaml.Node) Problems {
	for i := 0; i+1 < len(root.Content); i += 2 {
		value := root.Content[i+1]
		format, err := strconv.Atoi(value.Value)
		if root.Content[i].Value != "format" || err != nil {
			continue
		}
		if err := checkFormat(format, TaskFormat); err != nil {
			return Problems{{Line: value.Line, Column: value.Column, Field: "format", Message: err.Error()}}
		}
		for _, upgrade := range taskUpgrades[format-1:] {
			upgrade(root)
		}
		value.Value = strconv.Itoa(TaskFormat)
	}
	return nil
}

// Locate gives a copy of the problems with their file and line. A field that the file lacks gets the line of the nearest
// one around it. The source may be nil.
func (s *TaskSource) Locate(ps Problems) Problems {
	ps = slices.Clone(ps)
	if s == nil {
		return ps
	}
	for i := range ps {
		p := &ps[i]
		p.File = cmp.Or(p.File, s.file)
		if p.Line > 0 || p.File != s.file {
			continue
		}
		field := p.Field
		for field != "" && s.places[field].node == nil {
			field = parentField(field)
		}
		at, ok := s.places[field]
		if !ok {
			continue
		}
		p.Line, p.Column = at.start().Line, at.start().Column
		if source := []rune(p.Source); at.node.Style == yaml.LiteralStyle && p.Source == at.node.Value && len(source) > 0 {
			p.Line, p.Column = at.node.Line+1+strings.Count(string(source[:max(0, min(p.From, len(source)-1))]), "\n"), 0
		}
	}
	return ps
}

func parentField(field string) string { return field[:max(0, strings.LastIndexAny(field, ".["))] }

// merge locates both lists and joins them by line, less those of more that only follow from one of found:
// a value that could not be read is not also reported as missing.
func (s *TaskSource) merge(found, more Problems) Problems {
	found = s.Locate(found)
	lines, holders := map[string]int{}, map[string]bool{}
	for _, p := range slices.Backward(found) {
		lines[p.Field], holders[parentField(p.Field)] = max(p.Line, 1), true
	}
	for _, p := range s.Locate(more) {
		follows := lines[""] > 0 || lines[p.Field] == p.Line || holders[p.Field] && strings.HasSuffix(p.Field, "]")
		for field := parentField(p.Field); field != "" && !follows; field = parentField(field) {
			follows = lines[field] > 0
		}
		if !follows {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return found
}
