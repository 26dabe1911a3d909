package hostfiles

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
)

func TestBrowserPicksSeveralFilesATypedPathOrAFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	data := filepath.Join(home, "data")
	require.NoError(t, os.Mkdir(data, 0o755))
	for _, name := range []string{"a.txt", "b.txt", "c.txt", ".hidden"} {
		require.NoError(t, os.WriteFile(filepath.Join(data, name), nil, 0o644))
	}
	s := kittest.New(t)
	var added []string
	open := func(shows string) {
		Pick(s, "Add files", func(paths []string) { added = paths })
		s.Await(shows)
	}
	fill := func(text string) {
		entry := kittest.All[*kit.Entry](s)[0]
		entry.Focus()
		entry.SetText(text)
	}
	tap := func(rows ...int) {
		for _, row := range rows {
			kittest.All[*widget.List](s)[0].Select(row)
		}
	}

	open("data\n")
	tap(0)
	s.Await("a.txt")
	assert.NotContains(t, s.Text(), ".hidden")
	tap(0, 1, 2, 1)
	s.Tap("Add to task")
	assert.Equal(t, []string{filepath.Join(data, "a.txt"), filepath.Join(data, "c.txt")}, added)

	open("a.txt") // where it was left
	fill("~/nowhere")
	s.Keys("return")
	s.Await("no such file or directory")
	fill("~/data/.hidden")
	s.Keys("return")
	s.Await("chosen")
	s.Keys("return")
	assert.Equal(t, []string{filepath.Join(data, ".hidden")}, added)

	open("a.txt")
	s.Tap("Add this whole folder")
	assert.Equal(t, []string{data}, added)
}
