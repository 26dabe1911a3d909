package lint

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/workspace"
	"deskstudio/workspace/needs"
)

const (
	head  = "format: 1\nid: t\nlevel: L1\nphases: [{say: Write notes.txt.}]\n"
	check = "checks:\n  - name: Written\n    expr: "
	clean = head + check + `exists("~/notes.txt")` + "\n"
)

func writeTask(t *testing.T, dir, text string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(dir, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(dir, model.TaskFile), []byte(text), 0o644))
	return dir
}

func rulesOf(findings []Finding) (rules []string) {
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	return rules
}

func TestEachRuleFindsItsFaultAndItsFixMendsIt(t *testing.T) {
	desktop := needs.NewDesktop(desktoptest.Sandbox(t))
	defer desktop.Close()
	lint := func(dir string) []Finding {
		findings, err := All(t.Context(), []string{dir}, desktop, nil)
		require.NoError(t, err)
		return findings
	}
	assert.Empty(t, lint(writeTask(t, t.TempDir(), clean+"setup: [{run: 'cd /tmp; absent-tool 2>/dev/null || true'}]")))

	fixed := 0
	for rule, text := range map[string]string{
		"invalid":              head + check + "nothing(1)",
		"missing-level":        "format: 1\nid: t\nphases: [{say: Write notes.txt.}]\n" + check + `exists("~/notes.txt")`,
		"missing-asset":        clean + "setup: [{copy: {from: assets/a, to: ~/a}}]",
		"needs-network":        clean + "setup: [{copy: {from: assets/a, to: ~/a, url: 'https://example.com/a'}}]",
		"missing-program":      clean + "setup: [{run: 'mkdir a && absent-tool a'}]",
		"unknown-app":          clean + "apps: [abacus]",
		"fixed-sleep":          clean + "setup: [{mkdir: ~/a}, {sleep: 3s}]",
		"download-without-url": clean + `setup: [{foreign: '{"type": "download"}'}]`,
		"missing-reference":    head + check + `file("~/notes.txt").text == reference.file("~/notes.txt").text`,
		"untranslated":         head + check + `untranslated("a metric")`,
		"unmentioned-path":     head + check + `exists("~/other.txt")`,
	} {
		dir := writeTask(t, filepath.Join(t.TempDir(), "L2_notes"), text)
		findings := lint(dir)
		require.Equal(t, []string{rule}, rulesOf(findings))
		assert.Positive(t, findings[0].Line, rule)
		if fix := findings[0].Fix; fix != nil {
			doc, err := workspace.OpenDocument(dir)
			require.NoError(t, err)
			require.NoError(t, doc.Edit(fix.Title, fix.Apply))
			require.NoError(t, doc.Close())
			assert.Empty(t, lint(dir), rule)
			fixed++
		}
	}
	assert.Equal(t, 2, fixed)
}

func TestBothHoldersOfAnIDAreFlagged(t *testing.T) {
	root := t.TempDir()
	paths := []string{writeTask(t, filepath.Join(root, "a"), clean), writeTask(t, filepath.Join(root, "b"), clean)}
	findings, err := All(t.Context(), append(slices.Clone(paths), writeTask(t, filepath.Join(root, "c"), "id: [")), nil, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"duplicate-id", "duplicate-id", "invalid"}, rulesOf(findings))
	assert.Contains(t, findings[0].Message, paths[1])
}
