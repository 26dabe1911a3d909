package workspace

import (
	"context"
	"errors"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// StartColumn names the column of the untouched desktop.
const StartColumn = "start"

// Column is the checks' verdicts on one run, or on the untouched desktop.
type Column struct {
	Name      string
	Expect    model.Verdict // empty where nobody has said
	Judgement model.Judgement
	// Stale says that the setup, an asset or the finish has changed since the states were captured.
	// Desk.Refresh captures them again.
	Stale bool
}

// AsExpected reports whether the evaluator judges this column as it should.
func (c Column) AsExpected() bool {
	return c.Judgement.Verdict != model.VerdictError && (c.Expect == "" || c.Expect == c.Judgement.Verdict)
}

// Matrix judges the untouched desktop and each stored run. A task without runs has no columns.
// The provider is used only by checks that run a command.
func Matrix(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider) ([]Column, error) {
	names, err := pack.Runs.Names()
	if err != nil {
		return nil, err
	}
	program, _ := evaldsl.Compile(pack.Task) // a check that does not compile is judged as an error
	prober := stage.NewProber(provider)
	basis, _ := stage.Basis(pack) // with an asset missing, every run is stale

	var columns []Column
	for _, name := range referenceFirst(names) {
		column := Column{Name: name}
		var evidence evaldsl.Evidence
		run, err := pack.Runs.Load(name)
		if err == nil {
			column.Expect, column.Stale = run.Expect, run.Basis != "" && run.Basis != basis
			evidence, err = runner.RunEvidence(pack, pack.Runs, run, prober)
		}
		if name == model.ReferenceRun {
			column.Expect = model.VerdictPass
		}
		if err != nil {
			column.Judgement = model.Judgement{Verdict: model.VerdictError, Reason: err.Error()}
			columns = append(columns, column)
			continue
		}
		if len(columns) == 0 {
			untouched := evidence
			untouched.State, untouched.Messages = evidence.Before, nil
			untouched.Phases, untouched.GaveUp = nil, false
			columns = append(columns, Column{
				Name: StartColumn, Expect: model.VerdictFail, Judgement: program.Judge(ctx, untouched), Stale: column.Stale,
			})
		}
		column.Judgement = program.Judge(ctx, evidence)
		columns = append(columns, column)
	}
	return columns, ctx.Err()
}

// Check judges a state. The checks' `before` and `reference` are those of the task's reference run.
func Check(ctx context.Context, pack *model.TaskPack, state model.State, provider vmctl.Provider) (model.Judgement, error) {
	program, problems := evaldsl.Compile(pack.Task)
	if len(problems) > 0 {
		return model.Judgement{}, pack.Source.Locate(problems)
	}
	evidence, err := evidenceFor(pack, state, provider)
	if err != nil {
		return model.Judgement{}, err
	}
	return program.Judge(ctx, evidence), ctx.Err()
}

// Eval gives the value of an expression on a state. With a pack, which may be nil, it has the task's
// let names, `before` and `reference`.
func Eval(ctx context.Context, pack *model.TaskPack, state model.State, provider vmctl.Provider, expression string) (any, error) {
	task, evidence := &model.Task{}, evaldsl.Evidence{State: state, Prober: stage.NewProber(provider)}
	if pack != nil {
		var err error
		if evidence, err = evidenceFor(pack, state, provider); err != nil {
			return nil, err
		}
		task = pack.Task
	}
	program, _ := evaldsl.Compile(task)
	return program.Eval(ctx, expression, evidence)
}

func evidenceFor(pack *model.TaskPack, state model.State, provider vmctl.Provider) (evaldsl.Evidence, error) {
	prober := stage.NewProber(provider)
	reference, err := pack.Reference()
	if errors.Is(err, model.ErrNoReference) {
		return evaldsl.Evidence{State: state, Prober: prober, Files: pack.Files}, nil
	} else if err != nil {
		return evaldsl.Evidence{}, err
	}
	evidence, err := runner.RunEvidence(pack, pack.Runs, reference, prober)
	// A state by itself has no phases, and nobody who gave up: the reference's must not count for it.
	evidence.State, evidence.Phases, evidence.GaveUp = state, nil, false
	return evidence, err
}
