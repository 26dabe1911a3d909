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
	scope  *lang.Scope
	checks []check
	uses   []lang.Use
}

type check struct {
	name       string
	expression *lang.Expression // nil when it did not compile
	problems   model.Problems
}

// Compile checks the task's let names, checks and wait steps. The program is never nil:
// a check that did not compile is judged as an error.
func Compile(task *model.Task) (*Program, model.Problems) {
	scope, problems := lang.NewScope(functions(), task.Let)
	p := &Program{scope: scope, uses: scope.Uses()}
	for i, c := range task.Checks {
		expression, found := scope.CompileCondition(c.Expr)
		problems = append(problems, lang.InField(fmt.Sprintf("checks[%d].expr", i), found)...)
		p.checks = append(p.checks, check{c.Name, expression, found})
		if expression != nil {
			p.uses = append(p.uses, expression.Uses...)
		}
	}
	problems = append(problems, p.compileWaits("setup", task.Setup)...)
	return p, append(problems, p.compileWaits("finish", task.Finish)...)
}

func (p *Program) compileWaits(field string, steps []model.SetupStep) (problems model.Problems) {
	for i, step := range steps {
		if step.Kind != model.SetupWait {
			continue
		}
		expression, found := p.scope.CompileCondition(step.Expr)
		problems = append(problems, lang.InField(fmt.Sprintf("%s[%d]", field, i), found)...)
		if expression != nil {
			p.uses = append(p.uses, expression.Uses...)
		}
	}
	return problems
}

func newRun(ctx context.Context, evidence Evidence) *lang.Run {
	return lang.NewRun(ctx, newSession(evidence), lang.DefaultLimits())
}

// Eval gives the value of one more expression, which can use the task's let names.
// The error is model.Problems when it does not compile, and otherwise a *Fault.
func (p *Program) Eval(ctx context.Context, source string, evidence Evidence) (any, error) {
	expression, problems := p.scope.Compile(source)
	if problems != nil {
		return nil, problems
	}
	result := newRun(ctx, evidence).Eval(expression)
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
	result := newRun(ctx, evidence).Eval(expression)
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
