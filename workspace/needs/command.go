package needs

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"deskstudio/model"
)

// need is something that a command uses, with a shell test for it. The test is ours; the name is only its argument.
type need struct{ name, test string }

func programTest(program string) string {
	var tests []string
	for alternative := range strings.SplitSeq(program, "|") {
		tests = append(tests, "command -v -- "+model.ShellWord(alternative))
	}
	return strings.Join(tests, " || ")
}

var pythonImport = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:from\s+(\w+)[\w.]*\s+import|import\s+(\w+(?:\s*,\s*\w+)*))`)
})

// commandNeeds lists the programs and Python modules without which the command is sure to fail.
func commandNeeds(command string) []need {
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil
	}
	var needs []need
	var defined []string
	syntax.Walk(script, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			defined = append(defined, node.Name.Value)
		case *syntax.IfClause:
			return false
		case *syntax.BinaryCmd:
			return node.Op != syntax.OrStmt
		case *syntax.Stmt:
			// Whoever silences a command's errors expects that it may fail.
			return !slices.ContainsFunc(node.Redirs, func(r *syntax.Redirect) bool { return r.N != nil && r.Word.Lit() == "/dev/null" })
		case *syntax.CallExpr:
			if len(node.Args) == 0 {
				break
			}
			// A relative path may be made by the task.
			if name := node.Args[0].Lit(); name != "" && !slices.Contains(defined, name) && !strings.HasPrefix(name, ".") {
				needs = append(needs, need{name, programTest(name)})
				if strings.HasPrefix(name, "python") {
					needs = append(needs, moduleNeeds(name, command[node.Pos().Offset():node.End().Offset()])...)
				}
			}
		}
		return true
	})
	return needs
}

func moduleNeeds(python, call string) (needs []need) {
	if !slices.Contains([]string{"python", "python3"}, python) {
		return nil
	}
	const find = `import importlib.util, sys; sys.exit(importlib.util.find_spec(sys.argv[1]) is None)`
	for _, match := range pythonImport().FindAllStringSubmatch(call, -1) {
		for module := range strings.SplitSeq(match[1]+match[2], ",") {
			module = strings.TrimSpace(module)
			needs = append(needs, need{"the Python module " + module, python + " -c " + model.ShellWord(find) + " " + module})
		}
	}
	return needs
}
