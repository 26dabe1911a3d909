package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl/audit"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// Audit tests the task's evaluator on its stored runs and on mutants of its reference.
// The provider is used only by commands and outside readers.
func Audit(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider) (*audit.Report, error) {
	in, err := auditInput(ctx, pack, provider)
	if err != nil {
		return nil, err
	}
	return audit.Audit(ctx, in)
}

// auditInput gathers the task's runs, and analyses its reference if it has one.
func auditInput(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider) (audit.Input, error) {
	in, prober := audit.Input{Task: pack.Task}, stage.NewProber(provider)
	reference, err := pack.Reference()
	if errors.Is(err, model.ErrNoReference) {
		return in, nil
	} else if err != nil {
		return in, err
	}
	if in.Reference, err = runner.RunEvidence(pack, pack.Runs, reference, prober); err != nil {
		return in, err
	}
	if err := addStops(&in, pack, reference); err != nil {
		return in, err
	}
	drafting := suggest.Input{
		Start: in.Reference.Before, End: in.Reference.State, Instruction: suggest.Instruction(pack.Task), Task: pack.Task, Prober: prober,
	}
	names, err := pack.Runs.Names()
	if err != nil {
		return in, err
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == model.ReferenceRun }) {
		run, err := pack.Runs.Load(name)
		if err != nil {
			return in, err
		}
		if run.Expect == "" && name != model.ResavedRun {
			continue
		}
		evidence, err := runner.RunEvidence(pack, pack.Runs, run, prober)
		if err != nil {
			return in, err
		}
		switch {
		case name == model.ResavedRun && run.Basis == reference.Basis:
			drafting.Resaved = evidence.State
		case name == model.SavedAgainRun && run.Note != savedAgainNote(reference):
			continue // of a reference that has been replaced
		case run.Expect == model.VerdictPass:
			drafting.Others, in.SavedOnce = append(drafting.Others, evidence), in.SavedOnce || name == model.SavedAgainRun
		}
		if run.Expect != "" {
			in.Runs = append(in.Runs, audit.Run{Name: name, Expect: run.Expect, Evidence: evidence})
		}
	}
	in.Analysis, err = suggest.Analyse(ctx, drafting)
	return in, err
}

// addStops gives the audit the states that the reference passed through.
func addStops(in *audit.Input, pack *model.TaskPack, reference *model.Run) error {
	seen := map[model.Hash]bool{"": true, reference.Start: true, reference.Last(): true}
	for i, step := range reference.Steps {
		if seen[step.State] {
			continue
		}
		state, err := pack.Runs.State(step.State)
		if err != nil {
			return fmt.Errorf("the reference after step %d: %w", i+1, err)
		}
		seen[step.State], in.Stops = true, append(in.Stops, audit.Stop{Steps: i + 1, State: state})
	}
	for phase := range pack.Task.Phases {
		state, err := pack.Runs.State(reference.PhaseEnd(phase))
		if err != nil {
			return fmt.Errorf("the reference after phase %d: %w", phase+1, err)
		}
		in.PhaseEnds = append(in.PhaseEnds, state)
	}
	return nil
}

// FixFinding adds the check that catches a finding's survivors.
func FixFinding(doc *Document, finding *audit.Finding) error {
	if finding.Change == nil {
		return errors.New("no check has been drafted for this finding")
	}
	return Accept(doc, finding.Change)
}

// Waive accepts a finding, with a reason that is kept in the task.
func Waive(doc *Document, finding *audit.Finding, reason string) error {
	switch reason = strings.TrimSpace(reason); {
	case !finding.Waivable():
		return errors.New("this finding cannot be waived: the evaluator does not work until it is mended")
	case reason == "":
		return errors.New("a waiver needs a reason")
	}
	return doc.Edit("Waive a finding", func(task *model.Task) { waive(task, finding.ID, reason) })
}

// Unwaive takes back the waiver of the finding with this id.
func Unwaive(doc *Document, id string) error {
	return doc.Edit("Take back a waiver", func(task *model.Task) { unwaive(task, id) })
}

func waive(task *model.Task, id, reason string) {
	unwaive(task, id)
	task.Waivers = append(task.Waivers, model.Waiver{Finding: id, Reason: reason})
}

func unwaive(task *model.Task, ids ...string) {
	task.Waivers = slices.DeleteFunc(task.Waivers, func(w model.Waiver) bool { return slices.Contains(ids, w.Finding) })
}
