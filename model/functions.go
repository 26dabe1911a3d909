package model

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// FunctionsFile holds the functions that all the tasks below its folder share, under the key functions: as in a task.
const FunctionsFile = "studio-functions.yaml"

// FindFunctions is the folder of the nearest FunctionsFile above a task's folder, or "".
func FindFunctions(taskDir string) string {
	dir, err := filepath.Abs(taskDir)
	for err == nil && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		if _, err := os.Lstat(filepath.Join(dir, FunctionsFile)); err == nil {
			return dir
		}
	}
	return ""
}

// SharedFunctions reads the functions of the workspace that a task's folder lies in.
func SharedFunctions(taskDir string) ([]Binding, Problems) {
	dir := FindFunctions(taskDir)
	if dir == "" {
		return nil, nil
	}
	name := filepath.Join(dir, FunctionsFile)
	data, err := readLimited(folder{root: dir}, FunctionsFile, MaxTaskFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, Problems{{File: name, Message: err.Error()}}
	}
	shared, _, problems := ParseTask(name, data)
	return shared.Functions, problems
}

// FunctionName is the name in a function's head, such as total in "total(sheet, column)".
func FunctionName(head string) string {
	name, _, _ := strings.Cut(head, "(")
	return strings.TrimSpace(name)
}

// selfContained is the task with the shared functions that it calls among its own.
func (t *Task) selfContained() *Task {
	whole := t.Clone()
	var texts []string
	taken := map[string]bool{}
	for _, b := range slices.Concat(t.Let, t.Functions) {
		texts, taken[FunctionName(b.Name)] = append(texts, b.Expr), true
	}
	for _, check := range t.Checks {
		texts = append(texts, check.Expr)
	}
	for _, phase := range t.Phases {
		texts = append(texts, phase.Until.Expr)
	}
	for _, step := range t.Steps() {
		texts = append(texts, step.Expr)
	}
	words := regexp.MustCompile(`[\pL\pN_$]+`)
	for i := 0; i < len(texts); i++ {
		for _, word := range words.FindAllString(texts[i], -1) {
			at := slices.IndexFunc(t.Shared, func(b Binding) bool { return FunctionName(b.Name) == word })
			if at >= 0 && !taken[word] {
				whole.Functions, texts, taken[word] = append(whole.Functions, t.Shared[at]), append(texts, t.Shared[at].Expr), true
			}
		}
	}
	return whole
}
