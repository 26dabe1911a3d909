package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/ui/author/scope/scopetest"
	"deskstudio/ui/kit/kittest"
	"deskstudio/workspace"
)

type editor struct{ opened, released []string }

func (e *editor) Open(dir string) { e.opened = append(e.opened, filepath.Base(dir)) }

func (e *editor) Release(dir string, then func()) {
	e.released = append(e.released, filepath.Base(dir))
	then()
}

func write(t testing.TB, ws *workspace.Workspace, id string) string {
	return scopetest.Write(t, ws, id, strings.Replace(scopetest.Note, "id: note", "id: "+id, 1)+scopetest.NoteCheck)
}

func open(t testing.TB, ids ...string) (*kittest.Window, *View, *editor) {
	ws, e := scopetest.Workspace(t), &editor{}
	for _, id := range ids {
		write(t, ws, id)
	}
	w := kittest.New(t)
	v := New(w, ws, e)
	w.SetContent(v.Content())
	v.Show()
	w.Until("the list", func() bool { return !v.listing.Loading() })
	return w, v, e
}

func TestCreateFromATemplate(t *testing.T) {
	w, v, e := open(t)
	w.Tap("Create the first task")
	w.Type("a/b")
	w.Tap("Calc")
	w.Keys("return")
	w.Until("the refusal", func() bool { return !w.Buttons("Create")[0].Disabled() })
	assert.Empty(t, e.opened)

	w.Keys("backspace")
	w.Keys("backspace")
	w.Type("-totals")
	w.Keys("return")
	w.Await("1 task")
	assert.Equal(t, []string{"a-totals"}, e.opened)
	assert.Equal(t, []string{"calc"}, v.all[0].Apps)
}

func TestSearchAndOpenByKeyboard(t *testing.T) {
	w, _, e := open(t, "calc-a", "calc-b", "gimp-a")
	w.Keys("ctrl+f")
	w.Type("calc")
	assert.Contains(t, w.Text(), "2 of 3 tasks")
	w.Keys("down")
	w.Keys("return")
	assert.Equal(t, []string{"calc-b"}, e.opened)

	w.Type("x")
	w.Keys("return")
	assert.Len(t, e.opened, 1, "a task that the search hides is not opened")
	w.Tap("Clear the search")
	assert.Contains(t, w.Text(), "gimp-a")
}

func TestDoubleClickOpens(t *testing.T) {
	w, v, e := open(t, "a", "b")
	second := kittest.All[*row](w)[1]
	test.Tap(second)
	assert.Equal(t, "b", v.detail.id.Text)
	assert.Empty(t, e.opened)
	second.tapped = time.Now().Add(time.Hour) // however slow the machine, the next click is in time
	test.Tap(second)
	assert.Equal(t, []string{"b"}, e.opened)
}

func TestDuplicateDeleteAndUndo(t *testing.T) {
	w, v, e := open(t, "a")
	copied := filepath.Join(v.workspace.Dir(), "a-copy")
	w.Keys("ctrl+d")
	w.Until("the copy", func() bool { return v.detail.id.Text == "a-copy" })

	for _, undo := range []func(){func() { w.Tap("Undo") }, func() { w.Keys("ctrl+z") }} {
		w.Keys("delete")
		w.Until("the deletion", func() bool { return len(v.deleted) == 1 && len(v.all) == 1 })
		assert.NoDirExists(t, copied)
		undo()
		w.Until("the task", func() bool { return v.detail.id.Text == "a-copy" })
		assert.DirExists(t, copied)
	}
	assert.Equal(t, []string{"a-copy", "a-copy"}, e.released)
}

func TestFollowsTheDiskAndShowsProblemsWithLines(t *testing.T) {
	w, v, _ := open(t, "a")
	w.Await("The note says done")
	dir := scopetest.Write(t, v.workspace, "a", scopetest.Note+"levels: L2\n")
	w.Await("line 8")
	assert.Contains(t, w.Text(), "1 problem")

	require.NoError(t, os.RemoveAll(dir))
	w.Await("No tasks yet")
}

func many(v *View) {
	v.all = make([]workspace.Summary, 10_000)
	for i := range v.all {
		v.all[i] = workspace.Summary{Dir: filepath.Join(v.workspace.Dir(), fmt.Sprint(i)), ID: fmt.Sprint("task-", i), Level: "L2"}
	}
}

func TestOnlyVisibleRowsAreMade(t *testing.T) {
	w, v, _ := open(t)
	many(v)
	v.filter()
	v.choose(9_999)
	assert.Contains(t, w.Text(), "task-9998")
	assert.Less(t, len(kittest.All[*row](w)), 30)
}

func BenchmarkFilterTenThousandTasks(b *testing.B) {
	_, v, _ := open(b)
	many(v)
	for b.Loop() {
		v.filter()
	}
}
