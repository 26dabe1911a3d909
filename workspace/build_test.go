package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl/desktoptest"
)

const noteCheck = `file("~/Documents/note.txt").text == "done"`

func TestBundleIsProvenAndTheSameEachTime(t *testing.T) {
	doc := openDocument(t, noteTask)
	noteRun(t, doc.store, model.ReferenceRun, model.VerdictPass, "done")
	first, err := Build(t.Context(), doc.Pack(), nil, t.TempDir())
	require.NoError(t, err)
	assert.True(t, first.Proven)
	assert.Equal(t, first.Hash, model.HashOf([]byte(read(t, first.Path))))

	clone := filepath.Join(t.TempDir(), "clone")
	require.NoError(t, os.CopyFS(clone, os.DirFS(doc.Dir())))
	for _, path := range []string{clone, first.Path} {
		pack, err := model.OpenTask(path)
		require.NoError(t, err)
		again, err := Build(t.Context(), pack, nil, t.TempDir())
		require.NoError(t, err)
		assert.Equal(t, first.Hash, again.Hash, path)
		require.NoError(t, pack.Close())
	}
}

func TestUnsoundEvaluatorBuildsNoBundle(t *testing.T) {
	withCheck := func(expr string) string { return strings.Replace(noteTask, noteCheck, expr, 1) }
	for want, text := range map[string]string{
		"check":                                 strings.Split(noteTask, "checks:")[0],
		"the checks pass the untouched desktop": withCheck(`exists("~/Documents/note.txt")`),
		"the checks fail the run reference":     withCheck(`file("~/Documents/note.txt").text == "other"`),
		"the checks pass the run wrong":         withCheck(`file("~/Documents/note.txt").text != "to do"`),
		"cannot be judged":                      withCheck(`live("true").code == 0`),
		"assets/absent.txt":                     strings.Replace(noteTask, "assets/note.txt", "assets/absent.txt", 1),
	} {
		doc := openDocument(t, text)
		noteRun(t, doc.store, model.ReferenceRun, model.VerdictPass, "done")
		noteRun(t, doc.store, "wrong", model.VerdictFail, "dome")
		out := t.TempDir()
		_, err := Build(t.Context(), doc.Pack(), desktoptest.Sandbox(t), out)
		assert.ErrorAs(t, err, new(model.Problems), want)
		assert.ErrorContains(t, err, want)
		assert.NoFileExists(t, filepath.Join(out, "note"+model.BundleSuffix))
	}
}

func TestTaskWithoutRunsIsTriedOnAnUntouchedDesktop(t *testing.T) {
	built, err := Build(t.Context(), openDocument(t, noteTask).Pack(), desktoptest.Sandbox(t), t.TempDir())
	require.NoError(t, err)
	assert.False(t, built.Proven)

	savedForIt := noteTask + "finish:\n  - write: {to: ~/Documents/note.txt, text: done}\n"
	doc := openDocument(t, savedForIt)
	noteRun(t, doc.store, model.ReferenceRun, model.VerdictPass, "done")
	_, err = Build(t.Context(), doc.Pack(), desktoptest.Sandbox(t), t.TempDir())
	assert.ErrorContains(t, err, "the checks pass the untouched desktop")
}

func TestRunGoesStaleWhenAnAssetChanges(t *testing.T) {
	doc := openDocument(t, noteTask)
	run := noteRun(t, doc.store, model.ReferenceRun, model.VerdictPass, "done")
	var err error
	run.Basis, err = stage.Basis(doc.Pack())
	require.NoError(t, err)
	require.NoError(t, doc.store.Save(run))
	stale := func() bool {
		columns, err := Matrix(t.Context(), doc.Pack(), nil)
		require.NoError(t, err)
		require.Len(t, columns, 2)
		return columns[1].Stale
	}
	assert.False(t, stale())

	write(t, filepath.Join(doc.Dir(), "assets", "note.txt"), "done")
	assert.True(t, stale())
	_, err = Build(t.Context(), doc.Pack(), desktoptest.Sandbox(t), t.TempDir())
	assert.ErrorContains(t, err, "the checks pass the untouched desktop")
}
