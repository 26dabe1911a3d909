package lang

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/model"
)

// Run evaluates expressions on one body of evidence, and remembers the let names. It is for one goroutine.
type Run struct {
	ctx    context.Context
	host   any
	limits Limits
	lets   map[*Expression]Result
}

// NewRun starts a run. Functions get host in their Call.
func NewRun(ctx context.Context, host any, limits Limits) *Run {
	return &Run{ctx: ctx, host: host, limits: limits, lets: map[*Expression]Result{}}
}

// Result is an expression's value, or why it has none.
type Result struct {
	Value any
	Fault *fault.Fault
	frame *frame
}

// Eval runs the expression.
func (r *Run) Eval(e *Expression) Result {
	f := &frame{run: r, expression: e, values: make([]recorded, len(e.sites)), deadline: time.Now().Add(r.limits.Time)}
	machine := vm.VM{MemoryBudget: uint(r.limits.Items)}
	value, err := machine.Run(e.program, f)
	if err == nil {
		return Result{Value: value, frame: f}
	}
	if known, ok := errors.AsType[*fault.Fault](err); ok {
		return Result{Fault: known, frame: f}
	}
	at := &site{source: e.source, node: e.source.root, origin: e.root.origin}
	if panicked, ok := errors.AsType[*file.Error](err); ok {
		if err = errors.New(panicked.Message); panicked.From < 0 {
			at = e.sites[-1-panicked.From]
		}
	}
	return Result{Fault: at.fault(err), frame: f}
}

// dispatcher names the one function that rewritten expressions call.
const dispatcher = "$"

// operation computes a node's value from those of its operands. It must not keep args.
type operation func(f *frame, args []any) (any, error)

// site is one rewritten node.
type site struct {
	id       int
	source   *source
	node     ast.Node
	do       operation
	origin   Side     // of a fault here
	operands []Side   // of a fault in one operand
	asks     bool     // an absence here was asked about on purpose
	shown    bool     // its value helps to explain a failure
	loop     string   // the builtin whose current item it records, if it does
	subject  ast.Node // what its faults are said about: "x has no key"
	bare     bool     // its faults name their subject themselves

	actual   ast.Node // the operand that a comparison is about
	operator string   // of a comparison, as it reads with that operand first
	swapped  bool     // that operand is the second
	aside    bool     // it is no fault of a check that this comparison is false
}

// mark lets a panic of expr's machine inside node be traced to the site.
func (s *site) mark(node ast.Node) { node.SetLocation(file.Location{From: -1 - s.id}) }

func dispatch(args ...any) (any, error) {
	s, f := args[0].(*site), args[1].(*frame)
	if err := f.step(); err != nil {
		return nil, s.fault(err)
	}
	value, err := s.do(f, args[2:])
	if err != nil {
		if !s.asks || !fault.IsAbsent(err) {
			return nil, s.fault(err)
		}
		value = gone{}
	}
	r := &f.values[s.id]
	if r.value, r.set = value, true; s.operator != "" {
		r.operands = [2]any(args[2:])
	}
	return value, nil
}

// fault gives err its verdict: the agent answers for the judged state, and for nothing else.
func (s *site) fault(err error) *fault.Fault {
	if known, ok := errors.AsType[*fault.Fault](err); ok {
		return known
	}
	origin := s.origin
	if operand, ok := errors.AsType[*operandError](err); ok && s.operands[operand.index] != 0 {
		origin = s.operands[operand.index]
	} else if argument, ok := errors.AsType[*facts.ArgumentError](err); ok && s.operands[argument.Index] != 0 {
		origin = s.operands[argument.Index]
	}
	f := &fault.Fault{Verdict: model.VerdictFail, Cause: err}
	if fault.IsUndecided(err) || origin != 0 && origin&Judged == 0 {
		f.Verdict = model.VerdictError
	}
	_, missing := errors.AsType[*facts.Missing](err)
	switch {
	case s.bare && s.origin == Judged:
		f.Reason = err.Error()
	case s.subject != nil && missing:
		f.Reason = s.source.quote(s.subject) + " " + err.Error()
	default:
		f.Reason = fmt.Sprintf("%s: %v", s.source.quote(s.node), err)
	}
	return f
}

// frame is one evaluation of one expression.
type frame struct {
	run        *Run
	expression *Expression
	values     []recorded // the latest of each site
	notes      []model.Part
	computed   map[*facts.Field]computed

	steps, items int
	deadline     time.Time
}

type recorded struct {
	value any
	set   bool

	operands   [2]any           // of a comparison
	mismatches []model.Mismatch // that a function has reported
	excused    bool             // another side of an or was true
}

func (f *frame) let(e *Expression) (any, error) {
	result, done := f.run.lets[e]
	if !done {
		defer f.offClock()()
		result = f.run.Eval(e)
		f.run.lets[e] = result
	}
	if result.Fault != nil {
		return nil, result.Fault
	}
	return result.Value, nil
}

// computed is the latest answer of a document's method.
type computed struct {
	owner, value any
	args         []any
}

// field reads a member of a struct. A method that a loop asks the same thing again and again runs once.
func (f *frame) field(field *facts.Field, owner any, args []any) (any, error) {
	if owner == nil {
		return nil, &facts.Missing{Key: field.Name}
	}
	if field.Func == nil {
		return field.Read(f.run.ctx, owner)
	}
	sameScalar := func(a, b any) bool { return facts.KindOf(a) < facts.KindList && a == b }
	if last := f.computed[field]; last.owner == owner && slices.EqualFunc(last.args, args, sameScalar) {
		return last.value, nil
	}
	value, err := field.Read(f.run.ctx, owner, args...)
	if err != nil {
		return nil, err
	}
	if f.computed == nil {
		f.computed = map[*facts.Field]computed{}
	}
	f.computed[field] = computed{owner, value, slices.Clone(args)}
	return value, nil
}
