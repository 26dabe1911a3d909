// Package desktop reads what a running desktop says of itself: windows, processes, controls, settings and the
// conversation. It imports model, fault, outside and reader.
package desktop

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// Reader makes a reader of one kind of reading, whose answer convert turns into the document.
func Reader[Answer, Document any](kind model.ReadingKind, spec reader.Spec, convert func(Answer) (Document, error)) *reader.Reader {
	spec.Subject = cmp.Or(spec.Subject, reader.Desktop)
	spec.Readings = func(arg string) []model.ReadingKey { return []model.ReadingKey{{Kind: kind, Arg: arg}} }
	return reader.New(spec, func(in *reader.Input) (document Document, err error) {
		reading, err := in.Reading(model.ReadingKey{Kind: kind, Arg: in.Arg})
		if err != nil {
			return document, err
		}
		if reading.Code != 0 {
			return document, fmt.Errorf("cannot be read: %s", reading.Stderr)
		}
		var answer Answer
		if err := json.Unmarshal(reading.Stdout, &answer); err != nil {
			return document, fault.Undecided(fmt.Errorf("was captured in a form that cannot be read: %w", err))
		}
		return convert(answer)
	})
}

// Each converts a list item by item.
func Each[From, To any](convert func(From) To) func([]From) ([]To, error) {
	return func(list []From) ([]To, error) {
		converted := make([]To, len(list))
		for i, item := range list {
			converted[i] = convert(item)
		}
		return converted, nil
	}
}

// Place is where something is on the screen.
type Place struct {
	X      int `expr:"x" fact:"incidental" help:"Its left edge, in pixels."`
	Y      int `expr:"y" fact:"incidental" help:"Its top edge, in pixels."`
	Width  int `expr:"width" fact:"incidental" help:"In pixels."`
	Height int `expr:"height" fact:"incidental" help:"In pixels."`
}

func placeOf(r model.Rect) Place { return Place{r.X, r.Y, r.Width, r.Height} }

// Window is a top-level window.
type Window struct {
	Title  string `expr:"title" fact:"key" help:"As in its title bar."`
	Class  string `expr:"class" help:"The name by which its program marks its windows."`
	Active bool   `expr:"active" fact:"incidental" help:"Whether it has the keyboard."`
	Dialog bool   `expr:"dialog" fact:"sparse" help:"Whether it is a dialog."`
	Place
}

// Windows is windows().
func Windows() *reader.Reader {
	return Reader(model.ReadingWindows, reader.Spec{
		Name: "windows", Help: "The open windows, from bottom to top, by title or position. They exist only if they were captured.",
		Example: `none(windows(), .dialog)`,
	}, Each(func(w model.Window) *Window { return &Window{w.Title, w.Class, w.Active, w.Dialog, placeOf(w.Rect)} }))
}

// Process is a running program.
type Process struct {
	Name    string   `expr:"name" fact:"key" help:"The name of its program, without the folder."`
	Args    []string `expr:"args" help:"Its arguments."`
	Command string   `expr:"command" fact:"derived" help:"The program and its arguments, joined by spaces."`
}

// Processes is processes().
func Processes() *reader.Reader {
	return Reader(model.ReadingProcesses, reader.Spec{
		Name: "processes", Help: "The user's running programs, by name or position, sorted. They exist only if they were captured.",
		Example: `"sleep" not in processes()`,
	}, func(lines [][]string) ([]*Process, error) {
		processes := []*Process{}
		for _, line := range lines {
			if len(line) == 1 && strings.Contains(line[0], " -") { // as a program that rewrote its arguments leaves them
				line = strings.Fields(line[0])
			}
			if len(line) > 0 {
				processes = append(processes, &Process{path.Base(line[0]), line[1:], strings.Join(line, " ")})
			}
		}
		slices.SortFunc(processes, func(a, b *Process) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Command, b.Command))
		})
		return processes, nil
	})
}

// Control is an element of the accessibility tree.
type Control struct {
	Name string `expr:"name" fact:"key" help:"Its label, as a screen reader would say it."`
	Role string `expr:"role" help:"Its kind, such as \"push button\"."`
	Place
}

// Controls is controls().
func Controls() *reader.Reader {
	return Reader(model.ReadingControls, reader.Spec{
		Name:    "controls",
		Help:    "What shows of the active window's accessibility tree, by name or position. It exists only if it was captured.",
		Example: `any(controls(), .role == "push button" and .name == "Save")`,
	}, Each(func(c model.Control) *Control { return &Control{c.Name, c.Role, placeOf(c.Rect)} }))
}
