package templates

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed tasks
var taskFiles embed.FS

// Task is a folder that new tasks are copied from.
// The first line of its task.yaml is a comment, "# Title: description".
type Task struct {
	Name, Title, Description string
	Files                    fs.FS
	Text                     []byte // task.yaml without that line
}

// Tasks lists the task templates by name.
func Tasks() []Task {
	// The files are embedded, and a test reads each, so none of this can fail.
	entries, _ := taskFiles.ReadDir("tasks")
	all := make([]Task, len(entries))
	for i, entry := range entries {
		files, _ := fs.Sub(taskFiles, "tasks/"+entry.Name())
		text, _ := fs.ReadFile(files, "task.yaml")
		heading, rest, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
		title, description, _ := strings.Cut(heading, ": ")
		all[i] = Task{Name: entry.Name(), Title: title, Description: description, Files: files, Text: []byte(rest)}
	}
	return all
}
