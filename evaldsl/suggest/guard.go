package suggest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// mostExceptions is how many parts a guard lists before it leaves them to the reference.
const mostExceptions = 8

// free leaves a part open in the guard, whatever the reference did with it.
func (f *document) free(p facts.Path) {
	if stock := slices.IndexFunc(p, func(s facts.Step) bool { return s.Kind == facts.StepField && among(stockLists, s.Name) }); stock >= 0 {
		p = p[:stock+1]
	}
	if !slices.ContainsFunc(f.Free, func(open facts.Path) bool { return open.Covers(p) || open.Address("") == p.Address("") }) {
		f.Free = append(f.Free, p)
	}
}

// guards drafts the checks that nothing else was harmed, in each edited document and among the other files.
func (d *drafter) guards(a *Analysis) (guards []*Change) {
	for _, f := range d.files {
		drafted := slices.ContainsFunc(d.atoms, func(at *atom) bool { return at.doc == f && at.aside == "" })
		if f.Before != nil && (drafted || !strings.Contains(f.Source.Arg, "/.")) {
			f.Guard = f.guard()
		}
		if f.Guard != nil {
			guards = append(guards, f.Guard)
		}
		if drafted || f.Guard != nil {
			a.Documents = append(a.Documents, &f.Document)
		}
	}
	var calls []clause
	for _, folder := range d.guardedFolders() {
		var files []string
		for _, e := range d.kept {
			if evaldsl.Guarded(folder, e.Path) {
				files = append(files, e.Path)
			}
		}
		call := "files_unharmed(" + quotedPath(folder) + ")"
		switch {
		case len(files) == 0:
		case d.agreed(call):
			calls, a.Kept = append(calls, clause{exact: call}), append(a.Kept, files...)
		default:
			d.left = append(d.left, "the right runs do not agree on which files in "+model.ShortPath(folder)+" are left alone")
		}
	}
	if len(calls) > 0 {
		guards = append(guards, &Change{ID: "other-files", Guard: true, Check: model.Check{Name: "No other file is harmed", Expr: conjunction(calls, exactly)}})
	}
	return guards
}

// guardedFolders is the home, and each folder that the task works in and that the home's guard does not reach.
func (d *drafter) guardedFolders() []string {
	folders := []string{model.Home}
	for _, a := range d.atoms {
		files := a.paths
		if a.doc != nil {
			files = []string{model.GuestPath(a.doc.Source.Arg)}
		}
		for _, file := range files {
			dir := path.Dir(file)
			reached := slices.ContainsFunc(folders, func(folder string) bool { return folder == dir || evaldsl.Guarded(folder, file) })
			// A folder of settings that the instruction does not name is the app's to write in.
			theirs := strings.Contains(dir, "/.") && !d.words.namesHiddenFolder(file)
			if a.aside == "" && !reached && !theirs && d.holds("exists("+quotedPath(dir)+")", evaldsl.Evidence{State: d.Start}) {
				folders = append(folders, dir)
			}
		}
	}
	return folders
}

// guard lists what may change where that is short and exact, and otherwise leaves it to what the reference changed.
func (f *document) guard() *Change {
	for _, other := range f.Others {
		if judged, err := f.read(other.State, f.Source); err == nil {
			for _, harm := range evaldsl.Harms(f.Before, f.After, judged, f.Free) {
				_, inList := listItem(harm)
				f.free(harm.Path[:len(harm.Path)-either(inList, 1, 0)])
			}
		}
	}
	expression := f.listedGuard()
	if expression == "" || !f.agreed(expression) {
		expression = "unharmed(" + f.name + f.excepting(f.Free) + ")"
		if f.origin != "" {
			expression = "unharmed_copy(" + f.name + ", " + f.original() + f.excepting(f.Free) + ")"
		}
		if !f.agreed(expression) {
			f.left = append(f.left, fmt.Sprintf("%s has no guard: the right runs do not agree on what is left alone in it", f.Source.Arg))
			return nil
		}
	}
	name := path.Base(f.Source.Arg)
	return &Change{ID: name + "/rest", File: f.Source.Arg, Guard: true, Check: model.Check{Name: "Nothing else in " + name + " is changed", Expr: expression}}
}

// listItem gives the list that a change adds to or removes from, if it does.
func listItem(c facts.Change) (list facts.Path, ok bool) {
	last := len(c.Path) - 1
	if last < 0 || c.Kind != facts.Added && c.Kind != facts.Removed || c.Path[last].Kind == facts.StepKey {
		return nil, false
	}
	return c.Path[:last], true
}

func (f *document) listedGuard() string {
	if f.origin != "" || f.Source.Reader == "file" {
		return ""
	}
	open := slices.Concat(f.covered, f.Free)
	skip := func(p facts.Path) bool {
		return slices.ContainsFunc(open, func(o facts.Path) bool { return o.Covers(p) })
	}
	for c := range facts.Diff(f.Before, f.After, facts.Options{Skip: skip}) {
		p, last := c.Path, len(c.Path)-1
		list, inList := listItem(c)
		switch {
		case last < 0 || c.Kind == facts.Reordered || evaldsl.Remakes(c):
			return ""
		case p[last].Kind == facts.StepIndex && plainItems(f.after(p[:last])) && facts.KindOf(c.Before) < facts.KindList:
			p = p[:last]
		case inList && (c.Kind == facts.Removed || p[last].Kind != facts.StepNamed || !f.words.says(p[last].Name)):
			return "" // positions shift, and names may be made up
		case inList && len(list) > 1:
			return ""
		}
		if open = append(open, p); len(open) > mostExceptions {
			return ""
		}
	}
	if len(open) > mostExceptions {
		return ""
	}
	return "unchanged(" + f.name + f.excepting(open) + ")"
}

func (f *document) excepting(parts []facts.Path) string {
	const longestLine = 80
	var addresses []string
	for _, p := range parts {
		if address := f.at(p); !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	switch line := strings.Join(addresses, ", "); {
	case line == "":
		return ""
	case len(line) <= longestLine:
		return ", except(" + line + ")"
	}
	return ", except(\n  " + strings.Join(addresses, ",\n  ") + ")"
}
