package audit

import (
	"io"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
)

// testPaths puts back, one at a time, what the start had at each path that a change made, removed or gave a new mode.
func (a *auditor) testPaths(c *suggest.Change, spoilt map[string]bool) {
	const mostPaths = 12
	paths := sample(c.Paths, mostPaths)
	a.sampled("files of "+c.ID, len(paths), len(c.Paths))
	for _, p := range paths {
		if c.File != "" {
			continue // a document's file is tried once, for all its changes
		}
		was, existed := entryAt(a.Reference.Before, p)
		is, exists := entryAt(a.Reference.State, p)
		if exists && is.Kind == model.KindFile && strings.HasPrefix(c.ID, "mode/") {
			f := taken(a.Reference.State, p, p)
			if f.Mode = was.Mode; !existed {
				f.Mode = is.Mode ^ 0o111
			}
			a.try(a.withFiles(Unchecked, c, model.ShortPath(p)+" has other permissions", f))
			continue
		}
		a.tryFile(c, p)
		if exists && is.Kind == model.KindFile && !spoilt[p] {
			spoilt[p] = true
			a.spoil(c, p)
		}
	}
}

// tryFile tries a path as it was at the start.
func (a *auditor) tryFile(c *suggest.Change, p string) {
	f, what := taken(a.Reference.Before, p, p), " is as it was at the start"
	if f.Kind == "" {
		what = " is missing"
	}
	a.tryWhole(c, model.ShortPath(p)+what, f)
}

// spoil tries a file missing, empty and of the wrong kind.
func (a *auditor) spoil(c *suggest.Change, p string) {
	e, _ := entryAt(a.Reference.State, p)
	name := model.ShortPath(p)
	if _, existed := entryAt(a.Reference.Before, p); existed {
		a.tryWhole(c, name+" is missing", missing(p))
	}
	if e.Size > 0 {
		a.tryWhole(c, name+" is empty", holding(e, nil))
		a.tryWhole(c, name+" is of another kind", holding(e, []byte("\x89\x00 neither text nor any format\n")))
	}
}

func (a *auditor) tryWhole(c *suggest.Change, what string, f file) {
	m := a.withFiles(Unchecked, c, what, f)
	m.blunt = c.File != "" && len(c.Paths) == 0
	a.try(m)
}

// testOtherFiles removes and overwrites files that the reference left alone.
func (a *auditor) testOtherFiles(guard *suggest.Change) {
	const mostFiles = 8
	files := sample(a.Analysis.Kept, mostFiles)
	a.sampled("files that were left alone", len(files), len(a.Analysis.Kept))
	for _, p := range files {
		if a.isPrivate(p) {
			continue
		}
		a.try(a.withFiles(Unguarded, guard, model.ShortPath(p)+" is deleted", missing(p)))
		if e, _ := entryAt(a.Reference.State, p); e.Kind == model.KindFile {
			a.try(a.withFiles(Unguarded, guard, model.ShortPath(p)+" is overwritten", holding(e, []byte("\x00overwritten\n"))))
		}
	}
}

func (a *auditor) isPrivate(p string) bool {
	return slices.ContainsFunc(a.Task.Private, func(f model.PrivateFile) bool {
		return strings.HasPrefix(p+"/", model.GuestPath(f.Path)+"/")
	})
}

// textAt is the content of a small text file.
func textAt(state model.State, p string) (string, bool) {
	const largest = 1 << 20
	content, err := state.Open(p)
	if err != nil {
		return "", false
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, largest))
	return string(data), err == nil && len(data) < largest && suggest.IsText(string(data))
}

// damageText removes lines that the reference left alone from a plain file.
func (a *auditor) damageText(d *suggest.Document) {
	const mostLines = 8
	p := model.GuestPath(d.Source.Arg)
	old, _ := textAt(a.Reference.Before, p)
	text, ok := textAt(a.Reference.State, p)
	if !ok {
		a.skip("damage to %s: it is not a small text", d.Source.Arg)
		return
	}
	e, _ := entryAt(a.Reference.State, p)
	was, is := evaldsl.Lines(old), evaldsl.Lines(text)
	var kept []int
	for i, line := range is {
		if slices.Contains(was, line) {
			kept = append(kept, i)
		}
	}
	a.sampled("lines of "+d.Source.Arg+" that were left alone", min(len(kept), mostLines), len(kept))
	for _, i := range sample(kept, mostLines) {
		damaged := strings.Join(slices.Delete(slices.Clone(is), i, i+1), "\n") + "\n"
		a.try(a.withFiles(Unguarded, d.Guard, d.Source.Arg+" has lost the line "+is[i], holding(e, []byte(damaged))))
	}
}
