// Package lang is the check language: expr's syntax, with absence, numbers and limits as a verdict needs them.
//
// One pass over expr's syntax tree types each node and rewrites it into a call that applies those rules and records
// the node's value. expr then compiles and runs the result. The package knows no reader; it imports model, fault and facts.
package lang

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/parser"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// Side is the state that something is read from. As a set, it is the states that a value depends on.
type Side uint8

// The sides.
const (
	Judged Side = 1 << iota
	Before
	Reference
)

var sides = map[string]Side{"before": Before, "reference": Reference}

// Function is something that expressions call by name.
type Function struct {
	Name    string
	Params  string // as help shows them: "a, b, tolerance"
	Help    string
	Example string // a whole check
	// Do is a Go function that returns a value, or a value and an error. Its first parameter may be a *Call.
	// An argument for a parameter of type Address is not read: the function is told where it points.
	Do       any
	Returns  reflect.Type // where Do is declared to return any
	Reads    bool         // it reads a state, so before. and reference. apply to it
	Document bool         // it is a reader: an Address can start with it
	Against  Side         // the state with which it compares an Address
	Method   bool         // a.f(b) calls it as f(a, b), where a has no such method of its own
	Date     bool         // it gives the task's date, which is known without running
}

// Call is what a Function knows about one call of it.
type Call struct {
	Context context.Context
	Side    Side
	Host    any // as given to NewRun

	frame      *frame
	mismatches []model.Mismatch
}

// Note adds a part to the explanation of a check that does not pass.
func (c *Call) Note(expr, value string) {
	c.frame.notes = append(c.frame.notes, model.Part{Expr: expr, Value: value})
}

// Mismatch adds a comparison to the explanation of a check that does not pass. An empty expr is the first argument.
func (c *Call) Mismatch(expr, expected, actual string) {
	c.mismatches = append(c.mismatches, model.Mismatch{Expr: expr, Expected: expected, Actual: actual})
}

// Use is one place where an expression reads a state.
type Use struct {
	Function string
	Side     Side
	Arg      string // its first argument, or "" where that is only known at run time
}

// Scope is the functions and let names that expressions can use. It is safe for concurrent use.
type Scope struct {
	functions map[string]*Function
	lets      map[string]*binding
	macros    map[string]*macro
	date      string
}

// Definitions is what a task adds to the language.
type Definitions struct {
	Let       []model.Binding
	Functions []model.Binding // each named with its parameters
	// Shared are functions from outside the task. Its own names hide them, and a fault in one shows only where it is used.
	Shared []model.Binding
	Date   string // what today() gives
}

type binding struct {
	source    string
	compiling bool
	compiled  *Expression
	problems  model.Problems
}

// NewScope compiles the let names and functions, which may use each other in any order.
func NewScope(functions []*Function, own Definitions) (*Scope, model.Problems) {
	s := &Scope{functions: map[string]*Function{}, lets: map[string]*binding{}, macros: map[string]*macro{}, date: own.Date}
	for _, f := range functions {
		s.functions[f.Name] = f
	}
	var problems model.Problems
	var accepted []string
	for _, let := range own.Let {
		if why := s.refuse(let.Name); why != "" {
			problems = append(problems, model.Problem{Field: "let." + let.Name, Message: why, Fix: "choose another name"})
			continue
		}
		s.lets[let.Name] = &binding{source: let.Expr}
		accepted = append(accepted, let.Name)
	}
	problems = append(problems, s.define(own.Functions, own.Shared)...)
	for _, name := range accepted {
		problems = append(problems, InField("let."+name, s.resolve(name).problems)...)
	}
	return s, problems
}

// InField says which field of the task the problems are in.
func InField(field string, problems model.Problems) model.Problems {
	problems = slices.Clone(problems)
	for i := range problems {
		problems[i].Field = field
	}
	return problems
}

// refuse says why name cannot be declared, if it cannot.
func (s *Scope) refuse(name string) string {
	switch {
	case s.lets[name] != nil || s.macros[name] != nil:
		return fmt.Sprintf("%q is already defined", name)
	case s.functions[name] != nil:
		return fmt.Sprintf("%q is reserved: it is a function of the language", name)
	}
	return reserved(name)
}

// reserved says why name can stand for nothing else, even inside one expression.
func reserved(name string) string {
	_, isBuiltin := builtin.Index[name]
	switch {
	case isBuiltin:
		return fmt.Sprintf("%q is reserved: it is a function of the language", name)
	case sides[name] != 0 || strings.HasPrefix(name, "$"):
		return fmt.Sprintf("%q is reserved", name)
	}
	if tree, err := parser.Parse(name); err == nil {
		if id, ok := tree.Node.(*ast.IdentifierNode); ok && id.Value == name {
			return ""
		}
	}
	return fmt.Sprintf("%q is reserved or is not a name: use letters, digits and _", name)
}

// resolve compiles a let name on first use. All are resolved by the time NewScope returns.
func (s *Scope) resolve(name string) *binding {
	b := s.lets[name]
	if b.compiled == nil && b.problems == nil && !b.compiling {
		b.compiling = true
		b.compiled, b.problems = s.Compile(b.source)
		b.compiling = false
	}
	return b
}

// Uses lists what the let names read.
func (s *Scope) Uses() []Use {
	var uses []Use
	for _, b := range s.lets {
		if b.compiled != nil {
			uses = append(uses, b.compiled.Uses...)
		}
	}
	return uses
}

// names lists everything that can stand alone or be called, sorted.
func (s *Scope) names() []string {
	names := append(Builtins(), "before", "reference")
	for name := range s.functions {
		names = append(names, name)
	}
	for name := range s.lets {
		names = append(names, name)
	}
	names = slices.AppendSeq(names, maps.Keys(s.macros))
	slices.Sort(names)
	return names
}

func (f *Function) signature() (fn *facts.Func, takesCall bool) {
	given := 0
	if t := reflect.TypeOf(f.Do); t.NumIn() > 0 && t.In(0) == reflect.TypeFor[*Call]() {
		given = 1
	}
	fn = facts.NewFunc(f.Do, given)
	if f.Returns != nil {
		fn.Result = facts.Shown(f.Returns)
	}
	return fn, given == 1
}

// Result is the type of what the function gives.
func (f *Function) Result() reflect.Type {
	fn, _ := f.signature()
	return fn.Result
}
