package prove

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/author/scope/scopetest"
	"deskstudio/ui/kit/kittest"
	"deskstudio/vmctl/desktoptest"
)

// open gives the note task with checks, and a reference that ends with text in the note unless that is empty.
func open(t *testing.T, checks, text string) (*kittest.Window, *scope.Scope) {
	ws := scopetest.Workspace(t)
	dir := scopetest.Write(t, ws, "note", scopetest.Note+checks)
	if text != "" {
		scopetest.Record(t, dir, model.ReferenceRun, model.VerdictPass, text)
	}
	w, s := scopetest.Open(t, ws, dir, desktoptest.Sandbox(t), New)
	w.Until("the results", func() bool { return !s.Results.Pending() })
	return w, s
}

func bundlePath(s *scope.Scope) string {
	return filepath.Join(s.Workspace.BundleDir(), "note"+model.BundleSuffix)
}

func TestWhatIsMissingLeadsToItsStage(t *testing.T) {
	w, s := open(t, "", "")
	var went []string
	s.GoTo = func(stage string) { went = append(went, stage) }
	assert.Contains(t, w.Text(), "The task has no checks")
	assert.Contains(t, w.Text(), "There is no reference run.")
	w.Tap("Go to Checks")
	w.Tap("Go to Record")
	assert.Equal(t, []string{scope.Checks, scope.Record}, went)
}

func TestAnEvaluatorThatDoesNotWorkGivesNoBundle(t *testing.T) {
	for says, task := range map[string]struct{ checks, reference string }{
		"The checks pass the untouched desktop.":                {"checks:\n  - {name: A, expr: exists(\"~/note.txt\")}\n", "done"},
		"The checks fail the run reference, which should pass.": {scopetest.NoteCheck, "dome"},
	} {
		w, s := open(t, task.checks, task.reference)
		assert.Contains(t, w.Text(), says)
		assert.Contains(t, w.Text(), "not as expected")
		w.Tap("Build bundle")
		w.Await("No bundle was built")
		assert.NoFileExists(t, bundlePath(s))
	}
}

func TestAFailedReferenceOpensOnItsParts(t *testing.T) {
	w, _ := open(t, scopetest.NoteCheck, "dome")
	assert.Contains(t, w.Text(), "Actual\n\"dome\"")
}

func TestBuildAndTryTheBundle(t *testing.T) {
	w, s := open(t, scopetest.NoteCheck, "done")
	w.Await("No findings")
	assert.Contains(t, w.Text(), "Nothing stands in the way")
	w.Keys("f6")
	w.Await("Fail, as it should")
	assert.Contains(t, w.Text(), "Built and proven")
	assert.FileExists(t, bundlePath(s))

	// The stored states say done, but the reference's one step does not write the note.
	w.Tap("Replay the bundle")
	w.Await("Fail, but it should pass")

	require.NoError(t, s.Doc.Edit("Edit", func(task *model.Task) { task.Phases[0].Say += " Thanks." }))
	w.Await("The task has changed since")
	assert.NotContains(t, w.Text(), "as it should", "a verdict on an older task")
}
