package workspace

import (
	"bytes"
	"path/filepath"

	"deskstudio/model"
)

// taskFile is a task.yaml as it was on disk at one moment.
type taskFile struct {
	data     []byte
	task     *model.Task // never nil; as much as could be read
	source   *model.TaskSource
	problems model.Problems
}

func readTaskFile(dir string) taskFile {
	data, err := model.ReadTaskFile(dir)
	if err != nil {
		problem := model.Problem{File: filepath.Join(dir, model.TaskFile), Message: err.Error()}
		return taskFile{task: &model.Task{}, problems: model.Problems{problem}}
	}
	return parseTaskFile(dir, data)
}

func parseTaskFile(dir string, data []byte) taskFile {
	task, source, problems := model.ParseTask(filepath.Join(dir, model.TaskFile), data)
	if task == nil {
		task = &model.Task{}
	}
	return taskFile{data: data, task: task, source: source, problems: problems}
}

func (f taskFile) broken() bool { return len(f.problems) > 0 }

func (f taskFile) same(other taskFile) bool {
	return bytes.Equal(f.data, other.data) && f.broken() == other.broken()
}

// with is the file as it would be once it held task. It fails where that could not be read back.
func (f taskFile) with(dir string, task *model.Task) (taskFile, error) {
	data, err := f.source.Render(task)
	if err != nil {
		return f, err
	}
	next := parseTaskFile(dir, data)
	return next, next.problems.Err()
}

// saveEdited writes the file into dir with one change, keeping its comments.
func (f taskFile) saveEdited(dir string, change func(*model.Task)) error {
	if f.broken() {
		return f.problems
	}
	task := f.task.Clone()
	change(task)
	next, err := f.with(dir, task)
	if err != nil {
		return err
	}
	return model.WriteFileAtomic(filepath.Join(dir, model.TaskFile), next.data)
}
