package evaldsl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/lang"
	"deskstudio/templates"
)

func TestEachAppHasSnippetsThatCompile(t *testing.T) {
	var apps []string
	for _, snippet := range templates.Snippets() {
		_, problems := evaldsl.Compile(taskOf(snippet.Expr))
		assert.NoError(t, problems.Err(), "%s: %s", snippet.App, snippet.Name)
		apps = append(apps, snippet.App)
	}
	assert.Subset(t, apps, []string{
		"writer", "calc", "impress", "chrome", "vscode", "gimp", "inkscape", "kdenlive", "audacity", "blender", templates.SystemApp,
	})
}

func TestEachOfExprsFunctionsHasAnExampleThatPasses(t *testing.T) {
	var names []string
	var cases []verdictCase
	for _, f := range lang.BuiltinHelp() {
		names, cases = append(names, f.Name), append(cases, verdictCase{f.Example, pass, ""})
	}
	assert.ElementsMatch(t, lang.Builtins(), names)
	judgeAll(t, evaldsl.Evidence{}, cases)
}
