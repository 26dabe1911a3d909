package lang

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/checker/nature"
	exprcompiler "github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// maxSites bounds an expression after its chained comparisons and addresses have been written out.
const maxSites = 20_000

// Expression is a compiled expression. It is safe for concurrent use.
type Expression struct {
	Type reflect.Type
	Uses []Use

	source  *source
	root    term
	sites   []*site
	program *vm.Program
}

// Compile checks an expression's names and types, and reports every problem in it.
func (s *Scope) Compile(text string) (*Expression, model.Problems) { return s.compile(text, false) }

// CompileCondition is Compile for an expression that must give true or false.
func (s *Scope) CompileCondition(text string) (*Expression, model.Problems) {
	return s.compile(text, true)
}

func (s *Scope) compile(text string, condition bool) (*Expression, model.Problems) {
	if strings.TrimSpace(text) == "" {
		return nil, model.Problems{{Message: "the expression is empty"}}
	}
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, model.Problems{syntaxProblem(text, err)}
	}
	c := &compiler{scope: s, source: &source{text: text, root: tree.Node}}
	root := c.lower(tree.Node)
	if root.site != nil {
		root.site.shown = false
	}
	if condition {
		root = c.boolean(root)
	}
	if c.nodes > maxSites {
		return nil, model.Problems{{Message: "the expression is too large", Fix: "move parts of it to let names"}}
	}
	if c.problems != nil {
		return nil, c.problems
	}
	config := &conf.Config{ShortCircuit: true, Functions: conf.FunctionsTable{
		dispatcher: &builtin.Function{Name: dispatcher, Func: dispatch},
	}}
	program, err := exprcompiler.Compile(&parser.Tree{Node: root.node, Source: tree.Source}, config)
	if err != nil {
		return nil, model.Problems{syntaxProblem(text, err)}
	}
	return &Expression{Type: root.typ, Uses: c.uses, source: c.source, root: root, sites: c.sites, program: program}, nil
}

func syntaxProblem(text string, err error) model.Problem {
	p := model.Problem{Message: err.Error(), Source: text}
	if at, ok := errors.AsType[*file.Error](err); ok {
		p.Message, p.From, p.To = at.Message, at.From, max(at.To, at.From+1)
	}
	switch {
	case strings.Contains(p.Message, "EOF"):
		p.Message = "the expression ends too early"
	case p.Message == "literal not terminated":
		p.Message = "the text has no closing quote"
	case strings.Contains(p.Message, `Operator("=")`):
		p.Message, p.Fix = "unexpected =", "compare with =="
	}
	return p
}

// term is a node that has been typed and rewritten.
type term struct {
	node   ast.Node     // what expr compiles
	from   ast.Node     // what the author wrote
	typ    reflect.Type // any where it is only known at run time
	origin Side
	varies bool    // it is more than literals
	text   *string // its value, if that is text known without running
	site   *site   // that computes it, if one does
	open   bool    // its value may be gone
}

var (
	anyType   = reflect.TypeFor[any]()
	boolType  = reflect.TypeFor[bool]()
	intType   = reflect.TypeFor[int]()
	floatType = reflect.TypeFor[float64]()
)

func (t term) kind() facts.Kind { return facts.KindOfType(t.typ) }

// may reports whether the term can be of one of the kinds at run time.
func (t term) may(kinds ...facts.Kind) bool {
	for _, kind := range kinds {
		if t.kind() == kind {
			return true
		}
	}
	return t.kind() == facts.KindAny
}

type compiler struct {
	scope    *Scope
	source   *source
	locals   []*local
	loops    []loop
	sites    []*site
	uses     []Use
	nodes    int
	declared int  // locals so far, to give each a name of its own
	against  Side // of the function whose arguments are being lowered
	aside    bool // a comparison here is not one that the check asks to be true
	problems model.Problems
}

// problem reports a fault in node, and gives a term that causes no further ones.
func (c *compiler) problem(node ast.Node, fix, format string, args ...any) term {
	if c.nodes > maxSites {
		return term{node: &ast.NilNode{}, from: node, typ: anyType}
	}
	from, to := c.source.span(node)
	c.problems = append(c.problems, model.Problem{
		Message: fmt.Sprintf(format, args...), Fix: fix, Source: c.source.text, From: from, To: to,
	})
	return term{node: &ast.NilNode{}, from: node, typ: anyType}
}

// unknown reports a name that is none of the candidates, and offers the nearest.
func (c *compiler) unknown(node ast.Node, message, name string, candidates []string) term {
	if near := facts.Nearest(name, candidates); near != "" {
		return c.problem(node, "", "%s; did you mean %s?", message, near)
	}
	return c.problem(node, "there are: "+strings.Join(candidates, ", "), "%s", message)
}

// joined is a term for node that depends on all that its operands do.
func joined(from, node ast.Node, typ reflect.Type, operands ...term) term {
	t := term{from: from, node: node, typ: typ}
	for _, operand := range operands {
		t.origin, t.varies = t.origin|operand.origin, t.varies || operand.varies
	}
	if node != nil {
		node.SetNature(nature.Nature{Nil: true}) // keeps expr from dereferencing, and so copying, a document
	}
	return t
}

// apply is a term whose value do computes from those of the operands.
func (c *compiler) apply(from ast.Node, typ reflect.Type, do operation, operands ...term) term {
	call := &ast.CallNode{Callee: &ast.IdentifierNode{Value: dispatcher}}
	t := joined(from, call, typ, operands...)
	t.site = &site{id: len(c.sites), source: c.source, node: from, origin: t.origin, do: do, shown: t.varies}
	c.sites = append(c.sites, t.site)
	call.Arguments = []ast.Node{&ast.ConstantNode{Value: t.site}, &ast.IdentifierNode{Value: "$env"}}
	for _, operand := range operands {
		call.Arguments = append(call.Arguments, operand.node)
		t.site.operands = append(t.site.operands, operand.origin)
	}
	t.site.mark(call)
	return t
}

// guard is apply for a step that the author did not write, and so is not shown.
func (c *compiler) guard(operand term, typ reflect.Type, do operation) term {
	t := c.apply(operand.from, typ, do, operand)
	t.site.shown = false
	return t
}

// reading marks the term as depending on a state, a let name or a loop.
func (t term) reading(origin Side) term {
	t.origin, t.varies = t.origin|origin, true
	t.site.origin, t.site.shown = t.origin, true
	return t
}
