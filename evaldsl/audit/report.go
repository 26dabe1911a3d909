package audit

import (
	"fmt"
	"slices"

	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
)

// Kind is a kind of finding, and the first part of its id.
type Kind string

// The kinds.
const (
	Broken      Kind = "broken"       // there are no checks, or they do not compile
	Unproven    Kind = "unproven"     // there is no reference
	Undecided   Kind = "undecided"    // a run cannot be judged
	RightFails  Kind = "right-fails"  // a right run fails
	WrongPasses Kind = "wrong-passes" // the untouched desktop or a wrong run passes
	Unchecked   Kind = "unchecked"    // a change can be left out, in whole or in part
	Inexact     Kind = "inexact"      // a change can be slightly off
	Unguarded   Kind = "unguarded"    // what was left alone can be damaged
	NeverFails  Kind = "never-fails"  // a check has passed everything
	IdlePhase   Kind = "idle-phase"   // no check depends on a phase
	Answer      Kind = "answer"       // the result is among the starting files
	Editable    Kind = "editable"     // a check runs a file that the agent can edit
)

// Report is the outcome of an audit.
type Report struct {
	Task   string `json:"task"`
	Proven bool   `json:"proven"` // the reference passes and the untouched desktop fails
	// Score is the share of the tests that the evaluator got right, from 0 to 1. What could not be tested is not in it.
	Score    float64    `json:"score"`
	Total    Tally      `json:"tests"`
	Findings []*Finding `json:"findings"`
	Advice   []string   `json:"advice,omitempty"`
	Skipped  []string   `json:"skipped,omitempty"`
	Sampled  []string   `json:"sampled,omitempty"`

	Changes map[string]*Tally `json:"-"` // by the id of the change that the tests were about
}

// Tally counts tests.
type Tally struct {
	Caught   int `json:"caught"`
	Survived int `json:"survived"`
	Untested int `json:"untested"`
	// Noticed says that a mutant was caught, or may have been, in which only this change was wrong and the file was sound.
	Noticed bool `json:"-"`
}

// Finding is one weakness of the evaluator.
type Finding struct {
	ID        string   `json:"id"` // stays the same while the checks are edited
	Kind      Kind     `json:"kind"`
	Message   string   `json:"message"`
	Survivors []string `json:"survivors,omitempty"` // wrong results that pass
	Fix       *Fix     `json:"fix,omitempty"`
	Waived    string   `json:"waived,omitempty"` // the reason

	Change *suggest.Change `json:"-"` // whose check the fix is
}

// Fix is the check that catches a finding's survivors.
type Fix struct {
	Name string            `json:"name"`
	Expr string            `json:"expr"`
	Let  map[string]string `json:"let,omitempty"`
}

// FindingID is the id of the finding of a kind about a subject, such as a change's id.
func FindingID(kind Kind, subject string) string {
	if subject == "" {
		return string(kind)
	}
	return string(kind) + ":" + subject
}

// IgnoreID is the finding whose waiver says that a change, or a guard, does not matter at all.
func IgnoreID(c *suggest.Change) string {
	if c.Guard {
		return FindingID(Unguarded, c.ID)
	}
	return FindingID(Unchecked, c.ID)
}

// Ignores reports whether the task says that a change does not matter.
func Ignores(task *model.Task, c *suggest.Change) bool {
	return slices.ContainsFunc(task.Waivers, func(w model.Waiver) bool { return w.Finding == IgnoreID(c) })
}

// Waivable reports whether a reason can excuse the finding. An evaluator that is plainly broken has none.
func (f *Finding) Waivable() bool {
	return f.Kind != Broken && f.ID != FindingID(RightFails, model.ReferenceRun) && f.ID != FindingID(WrongPasses, "start")
}

// Open lists the findings that are not waived.
func (r *Report) Open() []*Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f *Finding) bool { return f.Waived != "" })
}

// Summary is what a bundle's manifest records.
func (r *Report) Summary() *model.AuditSummary {
	s := &model.AuditSummary{Score: r.Score, Caught: r.Total.Caught, Survived: r.Total.Survived, Untested: r.Total.Untested, Sampled: len(r.Sampled) > 0}
	for _, f := range r.Findings {
		if f.Waived == "" {
			s.Findings = append(s.Findings, f.ID)
		} else {
			s.Waived = append(s.Waived, f.ID)
		}
	}
	return s
}

func (r *Report) settle(waivers []model.Waiver) {
	if tried := r.Total.Caught + r.Total.Survived; tried > 0 {
		r.Score = float64(r.Total.Caught*1000/tried) / 1000 // down, so that only a clean audit scores 1
	}
	for _, f := range r.Findings {
		for _, w := range waivers {
			if f.Waivable() && (w.Finding == f.ID || f.Kind == Inexact && f.Change != nil && w.Finding == IgnoreID(f.Change)) {
				f.Waived = w.Reason
			}
		}
	}
}

// find gives the finding with this id, adding it if it is new.
func (a *auditor) find(kind Kind, subject, message string) *Finding {
	id := FindingID(kind, subject)
	if i := slices.IndexFunc(a.report.Findings, func(f *Finding) bool { return f.ID == id }); i >= 0 {
		return a.report.Findings[i]
	}
	f := &Finding{ID: id, Kind: kind, Message: message}
	a.report.Findings = append(a.report.Findings, f)
	return f
}

func (f *Finding) offer(c *suggest.Change) {
	if c == nil || f.Fix != nil {
		return
	}
	f.Change, f.Fix = c, &Fix{Name: c.Check.Name, Expr: c.Check.Expr, Let: map[string]string{}}
	for _, let := range c.Let {
		f.Fix.Let[let.Name] = let.Expr
	}
}

func (a *auditor) skip(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(a.report.Skipped, text) {
		a.report.Skipped = append(a.report.Skipped, text)
	}
}
