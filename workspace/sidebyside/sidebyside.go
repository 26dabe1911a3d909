// Package sidebyside lays two states of a desktop beside each other for a person: which files differ, and each as
// grids, lines, pictures, waveforms and facts. It imports model and evaldsl, and draws nothing.
package sidebyside

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// mostFacts is how many changed facts are listed; the rest are counted.
const mostFacts = 5000

// File is a path whose entry differs. The entry of a side that lacks it is zero.
type File struct {
	Path          string
	Before, After model.Entry
}

// Hidden reports whether the file is one that an app keeps for itself.
func (f File) Hidden() bool { return strings.Contains(f.Path, "/.") || evaldsl.Leftover(f.Path) }

// Files lists what differs between two states, hidden files last. A folder is listed only if it is empty or its mode changed.
func Files(before, after *model.Snapshot) []File {
	pairs := map[string]File{}
	for _, entry := range before.Files {
		pairs[entry.Path] = File{Path: entry.Path, Before: entry}
	}
	for _, entry := range after.Files {
		pairs[entry.Path] = File{Path: entry.Path, Before: pairs[entry.Path].Before, After: entry}
	}
	parents := map[string]bool{}
	for name := range pairs {
		parents[name[:max(strings.LastIndexByte(name, '/'), 0)]] = true
	}
	var shown, hidden []File
	for _, f := range pairs {
		switch {
		case f.Before == f.After || parents[f.Path] && (f.Before.Kind == "" || f.After.Kind == ""):
		case f.Hidden():
			hidden = append(hidden, f)
		default:
			shown = append(shown, f)
		}
	}
	byPath := func(a, b File) int { return cmp.Compare(a.Path, b.Path) }
	slices.SortFunc(shown, byPath)
	slices.SortFunc(hidden, byPath)
	return append(shown, hidden...)
}

// Comparison is one file before and after, in each of the forms that suit it.
type Comparison struct {
	Grids     []Grid
	Lines     []LinePair
	Pictures  *Pictures
	Sounds    []Sounds
	Facts     []Fact
	MoreFacts int      // that are not listed
	Notes     []string // what could not be read
}

// Fact is one that differs. A side that lacks it is empty.
type Fact struct{ Address, Before, After string }

// Compare reads a file in both states. The prober, which may be nil, serves formats that need an outside program.
func Compare(ctx context.Context, before, after model.State, file File, prober evaldsl.Prober) (*Comparison, error) {
	c := &Comparison{Facts: entryFacts(file)}
	if file.Before.Hash == file.After.Hash {
		return c, nil
	}
	was := c.read(ctx, "Before", before, file.Before, prober)
	is := c.read(ctx, "After", after, file.After, prober)
	cells := map[string][]string{}
	if reader := is.source.Reader; was.document != nil && is.document != nil && was.source.Reader == reader {
		for change := range facts.Diff(was.document, is.document, facts.Options{Similar: true}) {
			if ctx.Err() != nil {
				break
			}
			c.add(change, reader)
			if sheet, cell, ok := cellOf(change.Path); ok {
				cells[sheet] = append(cells[sheet], cell)
			}
		}
	} else if was.document == nil && is.document != nil {
		for fact := range facts.Walk(is.document, facts.Options{}) {
			c.add(facts.Change{Kind: facts.Added, Path: fact.Path, After: fact.Value}, reader)
		}
	}
	c.Grids = grids(was.document, is.document, cells)
	c.Pictures = pictures(c.pictureOf(ctx, was.document), c.pictureOf(ctx, is.document))
	c.Sounds = pairSounds(c.wavesOf(was.document), c.wavesOf(is.document))
	if c.Pictures == nil {
		c.Lines = pairLines(was.text(ctx), is.text(ctx))
	}
	return c, ctx.Err()
}

// version is a file in one state.
type version struct {
	state    model.State
	entry    model.Entry
	source   evaldsl.Source
	document any // nil where there is none, or it cannot be read
}

func (c *Comparison) read(ctx context.Context, side string, state model.State, entry model.Entry, prober evaldsl.Prober) version {
	v := version{state: state, entry: entry}
	if entry.Kind != model.KindFile {
		return v
	}
	identity, err := evaldsl.Identify(ctx, state, entry.Path)
	if identity.Misnamed != "" {
		c.Notes = append(c.Notes, side+": "+identity.Misnamed)
	}
	if v.source = identity.Source; err == nil && v.source.Reader != "file" {
		v.document, err = evaldsl.Evidence{State: state, Prober: prober}.Read(ctx, v.source)
	}
	if err != nil {
		v.document, c.Notes = nil, append(c.Notes, side+": "+err.Error())
	}
	return v
}

func (c *Comparison) add(change facts.Change, root string) {
	if len(c.Facts) == mostFacts {
		c.MoreFacts++
		return
	}
	fact := Fact{Address: strings.TrimPrefix(change.Path.Address(""), ".")}
	if change.Kind != facts.Added {
		fact.Before = facts.Brief(change.Before)
	}
	if change.Kind != facts.Removed {
		fact.After = facts.Brief(change.After)
	}
	if fact.Address = cmp.Or(fact.Address, root); change.Kind == facts.Reordered {
		fact.Address += " (order)"
	}
	c.Facts = append(c.Facts, fact)
}

// entryFacts lists how the entries themselves differ.
func entryFacts(f File) (differing []Fact) {
	add := func(name string, show func(model.Entry) string) {
		fact := Fact{Address: name}
		if f.Before.Kind != "" {
			fact.Before = show(f.Before)
		}
		if f.After.Kind != "" {
			fact.After = show(f.After)
		}
		if fact.Before != fact.After {
			differing = append(differing, fact)
		}
	}
	add("the entry's kind", func(e model.Entry) string { return string(e.Kind) })
	add("the entry's mode", func(e model.Entry) string { return fmt.Sprintf("%03o", uint32(e.Mode)) })
	add("the link's target", func(e model.Entry) string { return e.Link })
	if f.Before.Size != f.After.Size {
		add("the file's size", func(e model.Entry) string { return fmt.Sprintf("%d bytes", e.Size) })
	} else {
		add("the file's hash", func(e model.Entry) string { return fmt.Sprintf("%.12s", e.Hash) })
	}
	return differing
}
