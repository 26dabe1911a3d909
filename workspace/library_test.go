package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/templates"
)

func emptyWorkspace(t testing.TB) *Workspace {
	t.Helper()
	w, err := Open(t.TempDir())
	require.NoError(t, err)
	return w
}

func ids(t *testing.T, w *Workspace, query string) (ids []string) {
	t.Helper()
	all, err := w.List(t.Context())
	require.NoError(t, err)
	for _, s := range Search(all, query) {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestNoTemplateBuildsAsItIs(t *testing.T) {
	w := emptyWorkspace(t)
	require.NotEmpty(t, templates.Tasks())
	for _, template := range templates.Tasks() {
		assert.NotEmpty(t, template.Description, template.Name)
		dir, err := w.Create("my "+template.Name, template.Name)
		require.NoError(t, err)
		pack, err := model.OpenTask(dir)
		require.NoError(t, err)
		assert.Equal(t, "my-"+template.Name, pack.Task.ID)
		_, err = Build(t.Context(), pack, nil, w.BundleDir())
		assert.ErrorAs(t, err, new(model.Problems), template.Name)
		require.NoError(t, pack.Close())
	}
}

func TestNothingIsCreatedOverWhatExists(t *testing.T) {
	w := emptyWorkspace(t)
	taskIn(t, filepath.Join(w.Dir(), "calc", "elsewhere"), noteTask)
	_, err := w.Create("note", "blank")
	assert.ErrorContains(t, err, "already a task with the id note")
	_, err = w.Create("calc", "blank")
	assert.ErrorContains(t, err, "already exists")
	_, err = w.Create("../out", "blank")
	assert.Error(t, err)
	assert.Equal(t, []string{"note"}, ids(t, w, ""))
}

func TestDuplicateSearchDeleteAndUndo(t *testing.T) {
	w := emptyWorkspace(t)
	dir := taskIn(t, filepath.Join(w.Dir(), "os", "note"), noteTask)
	noteRun(t, model.OpenRuns(filepath.Join(dir, model.RunsDir)), model.ReferenceRun, model.VerdictPass, "done")
	copied, err := w.Duplicate(dir)
	require.NoError(t, err)
	_, err = w.Duplicate(dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"note", "note-copy", "note-copy-2"}, ids(t, w, "l1 REPLACE"))
	assert.Equal(t, []string{"note-copy-2"}, ids(t, w, "copy-2"))
	assert.True(t, model.OpenRuns(filepath.Join(copied, model.RunsDir)).Has(model.ReferenceRun))

	undo, err := w.Delete(copied)
	require.NoError(t, err)
	assert.Equal(t, []string{"note", "note-copy-2"}, ids(t, w, ""))
	require.NoError(t, undo())
	assert.Equal(t, "to do", read(t, copied, "assets", "note.txt"))

	_, err = w.Delete(filepath.Dir(w.Dir()))
	assert.Error(t, err)
}

func TestWatchSeesNewFoldersAndEdits(t *testing.T) {
	w := emptyWorkspace(t)
	var mu sync.Mutex
	var seen []string
	require.NoError(t, w.Watch(t.Context(), func(dirs []string) {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, dirs...)
	}))
	saw := func(dir string) func() bool {
		return func() bool {
			mu.Lock()
			defer mu.Unlock()
			return slices.Contains(seen, dir)
		}
	}
	elsewhere := t.TempDir()
	taskIn(t, filepath.Join(elsewhere, "os", "note"), noteTask)
	require.NoError(t, os.Rename(filepath.Join(elsewhere, "os"), filepath.Join(w.Dir(), "os")))
	eventually(t, "the new folder", saw(filepath.Join(w.Dir(), "os")))
	assert.Equal(t, []string{"note"}, ids(t, w, ""))

	dir := filepath.Join(w.Dir(), "os", "note")
	write(t, filepath.Join(dir, model.TaskFile), strings.Replace(noteTask, "id: note", "id: memo", 1))
	eventually(t, "the edit", saw(dir))
	assert.Equal(t, []string{"memo"}, ids(t, w, ""))
}

func BenchmarkList(b *testing.B) {
	dir := b.TempDir()
	for i := range 10_000 {
		task := filepath.Join(dir, fmt.Sprint(i%20), fmt.Sprint(i))
		require.NoError(b, os.MkdirAll(task, 0o755))
		require.NoError(b, os.WriteFile(filepath.Join(task, model.TaskFile), []byte(noteTask), 0o644))
	}
	for b.Loop() {
		w, err := Open(dir)
		require.NoError(b, err)
		all, err := w.List(b.Context())
		require.NoError(b, err)
		require.Len(b, all, 10_000)
	}
}
