package workspace

import (
	"context"
	"errors"
	"slices"

	"deskstudio/evaldsl/audit"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
	"deskstudio/vmctl"
)

// Coverage says how far the task's own checks notice a change.
type Coverage int

// The degrees of coverage.
const (
	Uncovered Coverage = iota // undoing it passes
	Partly                    // some wrong results pass
	Covered                   // every wrong result that was tried fails
)

// Suggestion is one change of the reference, or a guard, with its drafted check and where the task stands on it.
type Suggestion struct {
	*suggest.Change
	Coverage Coverage
	Accepted bool // the task has its check, or a looser form of it
	Ignored  bool
}

// Pending reports whether a draft would add the suggestion's check.
func (s Suggestion) Pending() bool {
	return s.Aside == "" && !s.Accepted && !s.Ignored && s.Coverage != Covered
}

// Suggestions is "What changed".
type Suggestions struct {
	Items      []Suggestion
	Left       []string // what was seen and is not checked, with the reason
	NoiseKnown bool     // the starting files have been saved with no edit; see Desk.LearnNoise
	Audit      *audit.Report
}

// Pending lists the changes whose checks a draft would add. Accept takes them all at once.
func (all *Suggestions) Pending() (pending []*suggest.Change) {
	for _, s := range all.Items {
		if s.Pending() {
			pending = append(pending, s.Change)
		}
	}
	return pending
}

// Suggest lists the changes of the task's reference, less what its other right runs disagree on.
// The error is model.ErrNoReference where there is none. The provider is used only by commands and outside readers.
func Suggest(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider) (*Suggestions, error) {
	in, err := auditInput(ctx, pack, provider)
	if err != nil {
		return nil, err
	}
	if in.Analysis == nil {
		return nil, model.ErrNoReference
	}
	report, err := audit.Audit(ctx, in)
	if err != nil {
		return nil, err
	}
	all := &Suggestions{Left: in.Analysis.Notes(), NoiseKnown: pack.Runs.Has(model.ResavedRun), Audit: report}
	for _, c := range in.Analysis.Changes {
		s := Suggestion{Change: c, Accepted: slices.ContainsFunc(pack.Task.Checks, c.IsForm), Ignored: audit.Ignores(pack.Task, c)}
		switch tally := report.Changes[c.ID]; {
		case tally == nil || tally.Caught == 0:
		case tally.Survived+tally.Untested == 0:
			s.Coverage = Covered
		case tally.Noticed:
			s.Coverage = Partly
		}
		all.Items = append(all.Items, s)
	}
	return all, nil
}

// editTask is Document.Edit for a change that can be refused.
func editTask(doc *Document, label string, change func(*model.Task) error) error {
	var refusal error
	err := doc.Edit(label, func(task *model.Task) {
		edited := task.Clone()
		if refusal = change(edited); refusal == nil {
			*task = *edited
		}
	})
	return errors.Join(refusal, err)
}

// Accept adds the drafted checks of some changes, as one undo step. The checks already written are kept.
func Accept(doc *Document, changes ...*suggest.Change) error {
	return editTask(doc, "Accept a check", func(task *model.Task) error { return accept(task, changes) })
}

func accept(task *model.Task, changes []*suggest.Change) error {
	for _, c := range changes {
		if err := c.Add(task, c.Check); err != nil {
			return err
		}
		unwaive(task, audit.IgnoreID(c), audit.FindingID(audit.Inexact, c.ID))
	}
	return nil
}

// Loosen adds one of a change's looser checks, in place of its drafted one, and waives what that lets through.
func Loosen(doc *Document, c *suggest.Change, looser suggest.Alternative) error {
	return editTask(doc, "Loosen a check", func(task *model.Task) error {
		unwaive(task, audit.IgnoreID(c))
		waive(task, audit.FindingID(audit.Inexact, c.ID), "The check was loosened on purpose: "+looser.Label)
		return c.Add(task, looser.Check)
	})
}

// Ignore says that a change does not matter. That is kept in the task as a waiver, and its drafted check is taken out.
func Ignore(doc *Document, c *suggest.Change) error {
	return doc.Edit("Ignore a change", func(task *model.Task) {
		task.Checks = slices.DeleteFunc(task.Checks, c.IsForm)
		unwaive(task, audit.FindingID(audit.Inexact, c.ID))
		waive(task, audit.IgnoreID(c), "Not part of the task: "+c.Check.Name)
	})
}

// Unignore takes back Ignore.
func Unignore(doc *Document, c *suggest.Change) error { return Unwaive(doc, audit.IgnoreID(c)) }
