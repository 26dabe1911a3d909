// Package suggest compares the start of a task with the end of its reference, and drafts a check for each change.
//
// It works on facts, so it serves every reader. What it knows of field names and of English is in vocabulary.go, and
// what it knows of spreadsheets in the sheet files. It imports model, templates, evaldsl and evaldsl's sub-packages.
package suggest

import (
	"context"
	"errors"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// Input is what a draft is made from.
type Input struct {
	Start, End  model.State
	Resaved     model.State        // the starting files, opened and saved with no edit; may be nil
	Others      []evaldsl.Evidence // other right runs
	Instruction string
	Task        *model.Task // whose let names are reused and not clashed with; may be nil
	Prober      evaldsl.Prober
}

// Analysis is what the reference did.
type Analysis struct {
	Changes   []*Change   // those that are drafted, then the guards, then those set aside
	Documents []*Document // the files that changed, as read
	Kept      []string    // the files that the guard on other files protects
	Left      []string    // what was seen and is not checked, with the reason
}

// Change is one thing that a person would say was done, or a guard, with the check for it.
type Change struct {
	ID     string // the same for as long as the same part is changed
	File   string // "" where there are several
	Check  model.Check
	Let    []model.Binding // the names that the check and its alternatives use
	Looser []Alternative
	Guard  bool
	Aside  string // why it is not drafted; it can still be accepted

	Edits []Edit   // the facts that the check depends on
	Facts int      // how many there are, where Edits holds only a sample of them
	Paths []string // the files and folders whose coming, going or mode it depends on
}

// Alternative is a check that accepts more.
type Alternative struct {
	Label string
	Check model.Check
}

// Edit is one fact or item that the reference changed. Its path is in the reference's document.
type Edit struct {
	facts.Change
	Source evaldsl.Source
	Detail bool   // it is part of something new, or of how a result was reached: getting it wrong is being slightly off
	Off    any    // a wrong value that is near, where the usual one would not do
	Wrong  string // what a result with Off is, in words
}

// Document is one file that the reference made or changed.
type Document struct {
	Source        evaldsl.Source
	Before, After any          // Before is nil for a new file
	Free          []facts.Path // parts that its guard leaves open
	Guard         *Change      // nil where it has none
}

// Drafted lists the changes and guards that a draft holds.
func (a *Analysis) Drafted() []*Change {
	return slices.DeleteFunc(slices.Clone(a.Changes), func(c *Change) bool { return c.Aside != "" })
}

// Notes lists all that was seen and is not drafted, with the reason.
func (a *Analysis) Notes() []string {
	notes := slices.Clone(a.Left)
	for _, c := range a.Changes {
		if c.Aside != "" {
			notes = append(notes, c.Check.Name+": "+c.Aside)
		}
	}
	return notes
}

// drafter holds one analysis while it is being made.
type drafter struct {
	Input
	ctx     context.Context
	words   *words
	names   *names
	was, is tree
	atoms   []*atom
	files   []*document
	kept    []model.Entry
	left    []string
}

// Analyse finds what changed. Each check that it drafts holds on the reference and on the other right runs.
func Analyse(ctx context.Context, in Input) (*Analysis, error) {
	if in.Start == nil || in.End == nil {
		return nil, errors.New("a draft needs the start and the end of a reference")
	}
	d := &drafter{Input: in, ctx: ctx, words: readWords(in.Instruction), names: newNames(in.Task)}
	if err := d.compareFiles(); err != nil {
		return nil, err
	}
	d.settleAsides()
	d.verify()
	changes := d.group()
	a := &Analysis{}
	var guards []*Change
	if slices.ContainsFunc(changes, func(c *Change) bool { return c.Aside == "" }) {
		guards = d.guards(a)
	}
	aside := slices.IndexFunc(changes, func(c *Change) bool { return c.Aside != "" })
	if aside < 0 {
		aside = len(changes)
	}
	a.Changes, a.Left = slices.Insert(changes, aside, guards...), d.left
	d.finish(a.Changes)
	return a, ctx.Err()
}

func (d *drafter) reference() evaldsl.Evidence {
	return evaldsl.Evidence{State: d.End, Before: d.Start, Reference: d.End, Prober: d.Prober}
}

// holds reports whether an expression over the drafted names is true on the evidence.
func (d *drafter) holds(expression string, evidence evaldsl.Evidence) bool {
	ok, err := d.names.program().Holds(d.ctx, expression, evidence)
	return ok && err == nil
}

// agreed reports whether an expression is true on the reference and on every other right run.
func (d *drafter) agreed(expression string) bool {
	return d.holds(expression, d.reference()) && d.agreedByOthers(expression)
}

func (d *drafter) agreedByOthers(expression string) bool {
	return !slices.ContainsFunc(d.Others, func(other evaldsl.Evidence) bool { return !d.holds(expression, other) })
}
