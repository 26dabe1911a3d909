package evaldsl

import (
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
)

const mostHarmsNoted = 10

// unharmed compares a document with the start, and leaves out what the reference changed too.
// Parts are known by where they were at the start, so it holds however lists have shifted and whatever ids were made.
func unharmed(call *lang.Call, part lang.Address, exceptions ...*lang.Exceptions) (bool, error) {
	before, err := call.Host.(*session).read(call.Context, lang.Before, ReaderNamed(part.Reader), part.Arg)
	if err != nil {
		return false, fault.Undecided(fmt.Errorf("at the start, %w", err))
	}
	return unharmedCopy(call, part, before, exceptions...)
}

// unharmedCopy is unharmed for a document that began as the original.
func unharmedCopy(call *lang.Call, part lang.Address, original any, exceptions ...*lang.Exceptions) (bool, error) {
	s, r := call.Host.(*session), ReaderNamed(part.Reader)
	source := SourceOf(r, part.Arg)
	if len(part.Path) > 0 {
		return false, fault.Undecided(fmt.Errorf("takes a whole document, such as %s", source))
	}
	excepted, err := exceptedIn(source, exceptions)
	if err != nil {
		return false, err
	}
	if r.Name == "file" { // these only repeat its text
		excepted = append(excepted, facts.Path{{Name: "size"}}, facts.Path{{Name: "sha256"}})
	}
	reference, err := s.read(call.Context, lang.Reference, r, part.Arg)
	if err != nil {
		return false, fault.Undecided(fmt.Errorf("in the reference, %w", err))
	}
	after, err := s.read(call.Context, lang.Judged, r, part.Arg)
	if err != nil {
		return false, err
	}
	harms := Harms(original, reference, after, excepted)
	for _, harm := range harms[:min(len(harms), mostHarmsNoted)] {
		call.Note(harm.Path.Address(source.String()), describeChange(harm, lang.Before))
	}
	return len(harms) == 0, nil
}

// Harms lists how judged differs from before in parts that the reference left alone and that are not excepted.
func Harms(before, reference, judged any, excepted []facts.Path) []facts.Change {
	opts := facts.Options{Similar: true, Skip: func(path facts.Path) bool {
		return slices.ContainsFunc(excepted, func(e facts.Path) bool { return e.Covers(path) })
	}}
	allowed := footprintOf(slices.Collect(facts.Diff(before, reference, opts)))
	changes := slices.Collect(facts.Diff(before, judged, opts))
	made := footprintOf(changes)
	var harms []facts.Change
	for _, c := range changes {
		if !allowed.permits(c, made) {
			harms = append(harms, c)
		} else if c.Kind == facts.Changed {
			harms = append(harms, harmedLines(c, allowed.replaced[c.Path.Earlier().Address("")])...)
		}
	}
	return harms
}

// footprint is where a document was changed, by the addresses that its parts had at the start.
type footprint struct {
	replaced       map[string]any // changed or removed, with all below; the new value
	touched        map[string]bool
	reordered      map[string]bool
	added, removed map[string]int // by list
}

func footprintOf(changes []facts.Change) footprint {
	f := footprint{map[string]any{}, map[string]bool{}, map[string]bool{}, map[string]int{}, map[string]int{}}
	for _, c := range changes {
		path := c.Path.Earlier()
		for n := len(path) - 1; n >= 0 && !f.touched[path[:n].Address("")]; n-- {
			f.touched[path[:n].Address("")] = true
		}
		list, inList := listOf(path)
		if Remakes(c) {
			f.replaced[path[:len(path)-1].Address("")] = nil
		}
		switch {
		case c.Kind == facts.Reordered:
			f.reordered[path.Address("")] = true
		case c.Kind == facts.Added && inList:
			f.added[list]++
		default:
			f.replaced[path.Address("")] = c.After
			if c.Kind == facts.Removed && inList {
				f.removed[list]++
			}
		}
	}
	return f
}

// Remakes reports whether a change turns a list's item into another kind of thing, which only happens to have its id.
func Remakes(c facts.Change) bool {
	last := len(c.Path) - 1
	if c.Kind != facts.Changed || last < 1 || c.Path[last].Kind != facts.StepField {
		return false
	}
	_, inList := listOf(c.Path[:last])
	return inList && (c.Field.Name == "kind" || c.Field.Name == "tag")
}

func listOf(path facts.Path) (address string, ok bool) {
	last := len(path) - 1
	if last < 0 || path[last].Kind != facts.StepIndex && path[last].Kind != facts.StepNamed {
		return "", false
	}
	return path[:last].Address(""), true
}

func (f footprint) growth(list string) int { return f.added[list] - f.removed[list] }

// permits reports whether a change, which is one of made, lies within the footprint.
func (f footprint) permits(c facts.Change, made footprint) bool {
	path := c.Path.Earlier()
	list, inList := listOf(path)
	if c.Kind == facts.Added && inList {
		if made.added[list] <= f.added[list] || made.growth(list) <= f.growth(list) {
			return true
		}
		path = path[:len(path)-1]
	}
	for n := range len(path) + 1 {
		if _, ok := f.replaced[path[:n].Address("")]; ok {
			return true
		}
	}
	switch c.Kind {
	case facts.Reordered:
		return f.reordered[path.Address("")]
	case facts.Removed: // an item that the reference edited may have been made afresh
		return inList && f.touched[path.Address("")] && made.growth(list) >= f.growth(list)
	default:
		return false
	}
}

// harmedLines looks inside a text of many lines that the reference has edited too.
func harmedLines(c facts.Change, reference any) []facts.Change {
	const fewestLines = 3
	was, _ := c.Before.(string)
	is, _ := c.After.(string)
	should, edited := reference.(string)
	if !edited || strings.Count(was, "\n") < fewestLines {
		return nil
	}
	harms := Harms(Lines(was), Lines(should), Lines(is), nil)
	for i := range harms {
		harms[i].Path = c.Path
	}
	return harms
}

// Lines gives the lines of a text that are not blank, without the space at their ends.
func Lines(text string) []string {
	lines := []string{}
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// referenceHelpers are the helpers that drafts use to say that nothing else was harmed.
func referenceHelpers() []*lang.Function {
	const both = lang.Before | lang.Reference
	return []*lang.Function{
		{
			Name: "unharmed", Params: "document, except(...)", Do: unharmed, Against: both,
			Help: "Whether all that the reference run left alone in a document is as it was at the start, and no list has gained more items than there. " +
				"Unlike unchanged, it follows items that have moved or been renamed.",
			Example: `unharmed(json("~/settings.json"))`,
		},
		{
			Name: "unharmed_copy", Params: "document, original, except(...)", Do: unharmedCopy, Against: lang.Reference,
			Help:    "The same as unharmed, for a document that was saved under a new name.",
			Example: `unharmed_copy(json("~/settings.json"), before.json("~/settings.json"))`,
		},
		{
			Name: "files_unharmed", Params: "folder", Do: filesUnharmed, Reads: true, Against: both,
			Help: "Whether every file below the folder that the reference run left alone is still there, with its content and permissions. " +
				"New files, leftovers and what lies in hidden folders do not count.",
			Example: `files_unharmed("~")`,
		},
		{
			Name: "files_in", Params: "folder", Do: filesIn, Reads: true,
			Help:    "The names of the files and links directly in a folder, sorted, without hidden files and leftovers.",
			Example: `"notes.txt" in files_in("~")`,
		},
		{
			Name: "alike", Params: "a, b, tolerance",
			Do:      func(a, b string, tolerance float64) bool { return facts.Traits{Tolerance: tolerance}.Alike(a, b) },
			Help:    "Whether two colours, outlines or fingerprints differ by no more than the tolerance in each pair of hex digits.",
			Example: `alike("#FF8800", "#FE8801", 2) and not alike("#FF8800", "#FF6600", 2)`,
		},
		{
			Name: "filled_lines", Params: "text", Do: Lines,
			Help:    "The lines of a text that are not blank, without the space at their ends.",
			Example: `filled_lines("a \r\n\nb\n") == ["a", "b"]`,
		},
	}
}
