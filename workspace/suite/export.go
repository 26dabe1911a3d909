package suite

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/model/deskcraft"
)

// ExportOptions says what to export, and where to.
type ExportOptions struct {
	// Tasks maps each task's folder or bundle to its name in the export, such as "calc/totals".
	Tasks map[string]string
	Out   string
	// Judge is the static build of the studio, which judges tasks that were written here.
	Judge string
	// Progress, which may be nil, is told of each task.
	Progress func(done, all int)
}

// Exported is what became of one task.
type Exported struct {
	Task  string `json:"task"`
	File  string `json:"file"` // empty if it was refused
	Error string `json:"error,omitempty"`
}

// ExportName is the name of a task below root: its folder and the one above, where that is below root too.
func ExportName(root, task string) string {
	full, _ := filepath.Abs(task)
	name := strings.TrimSuffix(filepath.Base(full), model.BundleSuffix)
	if rel, err := filepath.Rel(root, task); err == nil && filepath.Dir(rel) != "." {
		return filepath.Base(filepath.Dir(rel)) + "/" + name
	}
	return name
}

// Export writes tasks in DeskCraft's layout, with their assets and the two index files. Local paths start at Out.
// A task that is refused is reported in its Exported, and does not stop the rest.
func Export(ctx context.Context, o ExportOptions) ([]Exported, error) {
	out := &output{dir: o.Out, judge: o.Judge, written: map[string]model.Hash{}}
	indexes := map[bool]map[string][]string{false: {}, true: {}} // by whether the tasks are interactive
	var results []Exported
	for _, task := range slices.Sorted(maps.Keys(o.Tasks)) {
		if ctx.Err() != nil {
			return results, ctx.Err()
		}
		name, result := o.Tasks[task], Exported{Task: task}
		if interactive, err := out.export(task, name); err != nil {
			result.Error = err.Error()
		} else {
			result.File = filepath.Join(o.Out, name+".json")
			indexes[interactive][path.Dir(name)] = append(indexes[interactive][path.Dir(name)], path.Base(name))
		}
		if results = append(results, result); o.Progress != nil {
			o.Progress(len(results), len(o.Tasks))
		}
	}
	return results, errors.Join(out.putJSON("standard_task.json", indexes[false]), out.putJSON("interactive_task.json", indexes[true]))
}

// output is the folder of one export.
type output struct {
	dir, judge string
	written    map[string]model.Hash // by slash path
}

// file is something to be written with a task, once nothing has been refused.
type file func() (io.ReadCloser, error)

func bytesFile(data []byte) file {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

func (o *output) export(task, name string) (interactive bool, err error) {
	pack, err := model.OpenTask(task)
	if err != nil {
		return false, err
	}
	defer pack.Close()
	e, err := newExport(pack, name)
	if err != nil {
		return false, err
	}
	if err := e.patch(); err != nil {
		return false, err
	}
	if _, done := o.written[judgeAsset]; e.needsJudge && !done {
		if err := o.put(judgeAsset, func() (io.ReadCloser, error) { return os.Open(o.judge) }); err != nil {
			return false, fmt.Errorf("the static build, which judges the task in the guest (make headless): %w", err)
		}
	}
	for name, content := range e.files {
		if err := o.put(name, content); err != nil {
			return false, err
		}
	}
	return e.json["interactive"] == true, o.putJSON(name+".json", e.json)
}

func (o *output) putJSON(name string, value any) error {
	data, err := deskcraft.Encode(value)
	return cmp.Or(err, o.put(name, bytesFile(data)))
}

// put writes a file once. Two tasks may share one only if it is the same.
func (o *output) put(name string, open file) error {
	content, err := open()
	if err != nil {
		return err
	}
	defer content.Close()
	if first, shared := o.written[name]; shared {
		hash, err := hashOf(content)
		if err == nil && hash != first {
			err = fmt.Errorf("another task has written a different %s", name)
		}
		return err
	}
	target := filepath.Join(o.dir, filepath.FromSlash(name))
	hash, err := copyOut(target+".draft", content)
	if err != nil {
		return errors.Join(err, os.Remove(target+".draft"))
	}
	o.written[name] = hash
	return os.Rename(target+".draft", target)
}
