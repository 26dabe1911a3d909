package suggest

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

var textPath = facts.Path{{Kind: facts.StepField, Name: "text"}}

// IsText reports whether content is text that a person could have typed.
func IsText(content string) bool {
	return !strings.ContainsRune(content, 0) && !strings.ContainsRune(content, utf8.RuneError)
}

// plainFile drafts for a file that no reader knows: by its lines if it is text, and otherwise by its hash.
func (f *document) plainFile(e model.Entry) {
	name, text, old := path.Base(e.Path), textOf(f.After, "text"), textOf(f.Before, "text")
	whole := &atom{doc: f, name: name + " has its content", paths: []string{e.Path}}
	was, is := evaldsl.Lines(old), evaldsl.Lines(text)
	changes := slices.Collect(facts.Diff(was, is, facts.Options{Similar: true}))
	there := "exists(" + quotedPath(e.Path) + ")"
	lines := operand{"filled_lines(" + f.name + ".text)", func() string { return "filled_lines(" + f.expected(textPath) + ")" }}
	switch {
	case !IsText(text) || text == "" && e.Size > 0:
		f.left = append(f.left, model.ShortPath(e.Path)+": no reader knows its format, so it must have the very bytes of the reference's")
		whole.clauses = []clause{{exact: f.name + ".sha256 == " + f.expected(nil) + ".sha256", atAll: there}}
	case len(changes) == 0: // only its spaces and line ends are new
		whole.clauses = []clause{{exact: f.name + ".text == " + f.operand(textPath).literal(text), atAll: there}}
	case len(was) <= 4 || len(changes) > mostClauses || changes[len(changes)-1].Kind == facts.Reordered:
		whole.clauses = []clause{{
			exact: lines.here + " == " + lines.literal(is), atAll: there,
			roughly: "likeness(" + f.name + ".text, " + f.expected(textPath) + ") >= 0.9",
		}}
	default:
		for _, c := range changes {
			f.line(c, lines.here, is)
		}
		return
	}
	if IsText(text) && len(is) > 0 {
		off := strings.Replace(text, is[len(is)/2], is[len(is)/2]+"x", 1)
		whole.clauses[0].edits = []Edit{f.textEdit(off, "the line "+quote(is[len(is)/2])+" is mistyped", true)}
	}
	f.Before = nil // the check leaves nothing for a guard
	f.add(whole)
}

func (f *document) textEdit(text, wrong string, detail bool) Edit {
	change := facts.Change{Kind: facts.Changed, Path: textPath, After: textOf(f.After, "text")}
	return Edit{Change: change, Source: f.Source, Off: text, Wrong: wrong, Detail: detail}
}

// line drafts one line that was added, changed or removed. Its neighbours fix its place, unless any place will do.
func (f *document) line(c facts.Change, lines string, is []string) {
	name, at := path.Base(f.Source.Arg), c.Path[0].Index
	a := &atom{doc: f, area: name}
	joined := func(lines []string) string { return strings.Join(lines, "\n") + "\n" }
	old, _ := c.Before.(string)
	if c.Kind == facts.Removed {
		n := len(slices.DeleteFunc(slices.Clone(is), func(line string) bool { return line != old }))
		exact := either(n == 0, facts.Literal(old)+" not in "+lines, fmt.Sprintf("count(%s, # == %s) == %d", lines, facts.Literal(old), n))
		undone := slices.Insert(slices.Clone(is), min(at, len(is)), old)
		a.id, a.name = "removed/"+identifier(old), "the line "+quote(old)+" is removed from "+name
		a.clauses = []clause{{exact: exact, edits: []Edit{f.textEdit(joined(undone), "the line "+quote(old)+" is still there", false)}}}
		f.add(a)
		return
	}
	present := facts.Literal(is[at]) + " in " + lines
	cl := clause{exact: present}
	if n := len(slices.DeleteFunc(slices.Clone(is), func(line string) bool { return line != is[at] })); n > 1 {
		cl.exact = fmt.Sprintf("count(%s, # == %s) == %d", lines, facts.Literal(is[at]), n)
	}
	undone, off := slices.Delete(slices.Clone(is), at, at+1), slices.Clone(is)
	if off[at] += "x"; c.Kind == facts.Changed {
		undone = slices.Insert(undone, at, old)
	}
	cl.edits = []Edit{
		f.textEdit(joined(undone), "the line "+quote(is[at])+" is not there", false),
		f.textEdit(joined(off), "the line "+quote(is[at])+" is mistyped", true),
	}
	a.id, a.name, a.clauses = "line/"+identifier(is[at]), name+" has the line "+quote(is[at]), []clause{cl}
	if c.Kind == facts.Changed && !slices.Contains(is, old) {
		a.clauses = append(a.clauses, clause{exact: facts.Literal(old) + " not in " + lines})
	}
	if c.Kind == facts.Added && (f.words.empty() || f.words.has(orderWords...) || f.words.has("append", "section", "inside")) {
		around := is[max(at-1, 0):min(at+2, len(is))]
		a.clauses = append(a.clauses, clause{exact: "in_order(" + lines + ", " + facts.Literal(around) + ")", roughly: present})
	}
	f.add(a)
}
