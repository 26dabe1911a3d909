// Package evaldsl compiles a task's checks and judges states with them. Judging is a pure function of the Evidence.
//
// Below it, lang is the language, facts the generic view of documents, reader what a format implements, and
// readers/ the formats. It imports model and its own sub-packages only.
package evaldsl

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
	"deskstudio/model"
)

// Fault is why an expression has no value: its Verdict is fail or error.
type Fault = fault.Fault

// Program is a task's let names and checks, compiled. It is safe for concurrent use.
type Program struct {
	scope      *lang.Scope
	checks     []check
	uses       []lang.Use
	private    []model.PrivateFile
	phases     int
	infeasible bool
}

type check struct {
	model.Check
	expression *lang.Expression // nil when it did not compile
	problems   model.Problems
}

// Compile checks the task's functions, let names, checks, triggers and wait steps. The program is never nil:
// a check that did not compile is judged as an error.
func Compile(task *model.Task) (*Program, model.Problems) {
	scope, problems := lang.NewScope(functions(), lang.Definitions{Let: task.Let, Functions: task.Functions, Shared: task.Shared, Date: task.Date})
	p := &Program{scope: scope, uses: scope.Uses(), phases: len(task.Phases), infeasible: task.Infeasible, private: task.Private}
	condition := func(source, field string, i int) (*lang.Expression, model.Problems) {
		expression, found := scope.CompileCondition(source)
		problems = append(problems, lang.InField(fmt.Sprintf(field, i), found)...)
		if expression != nil {
			p.uses = append(p.uses, expression.Uses...)
		}
		return expression, found
	}
	waits := func(field string, steps []model.SetupStep) {
		for i, step := range steps {
			if step.Kind == model.SetupWait {
				_, _ = condition(step.Expr, field, i)
			}
		}
	}
	for i, c := range task.Checks {
		expression, found := condition(c.Expr, "checks[%d].expr", i)
		p.checks = append(p.checks, check{c, expression, found})
	}
	for i, phase := range task.Phases {
		if phase.Until.Kind == model.When {
			_, _ = condition(phase.Until.Expr, "phases[%d].until", i)
		}
	}
	waits("setup[%d]", task.Setup)
	waits("finish[%d]", task.Finish)
	return p, problems
}

func (p *Program) newRun(ctx context.Context, evidence Evidence) *lang.Run {
	return lang.NewRun(ctx, newSession(evidence.withPrivate(p.private)), lang.DefaultLimits())
}

// evaluate runs an expression. Whatever a reader made of being cancelled, the outcome is then an error.
func evaluate(ctx context.Context, run *lang.Run, expression *lang.Expression) lang.Result {
	result := run.Eval(expression)
	if err := ctx.Err(); err != nil {
		result.Value, result.Fault = nil, &Fault{Verdict: model.VerdictError, Reason: "judging was stopped: " + err.Error(), Cause: err}
	}
	return result
}

// Eval gives the value of one more expression, which can use the task's let names.
// The error is model.Problems when it does not compile, and otherwise a *Fault.
func (p *Program) Eval(ctx context.Context, source string, evidence Evidence) (any, error) {
	expression, problems := p.scope.Compile(source)
	if problems != nil {
		return nil, problems
	}
	result := evaluate(ctx, p.newRun(ctx, evidence), expression)
	if result.Fault != nil {
		return nil, result.Fault
	}
	return result.Value, nil
}

// Holds reports whether a condition is true. What would fail a check, such as an absence or a file that is
// half written, is false; what would be an error is one.
func (p *Program) Holds(ctx context.Context, source string, evidence Evidence) (bool, error) {
	expression, problems := p.scope.CompileCondition(source)
	if problems != nil {
		return false, problems
	}
	result := evaluate(ctx, p.newRun(ctx, evidence), expression)
	if result.Fault != nil && result.Fault.Verdict == model.VerdictError {
		return false, result.Fault
	}
	return result.Value == true, nil
}

// TypeOf is the type of an expression, without running it. facts.Fields lists what can follow it.
func (p *Program) TypeOf(source string) (reflect.Type, model.Problems) {
	expression, problems := p.scope.Compile(source)
	if problems != nil {
		return nil, problems
	}
	return expression.Type, nil
}

// Macros lists the task's functions and those that it has from its workspace.
func (p *Program) Macros() []model.Binding { return p.scope.Macros() }

// JSON writes a value of the language on one line. A document gives its facts under their own names.
func JSON(value any) ([]byte, error) {
	plain, err := facts.Plain(value)
	if err != nil {
		verdict := model.VerdictFail
		if fault.IsUndecided(err) {
			verdict = model.VerdictError
		}
		return nil, &Fault{Verdict: verdict, Reason: err.Error(), Cause: err}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(plain); err != nil {
		return nil, errors.Join(errors.New("the value has no JSON form"), err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}
