package setup

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
	s := openOff(t, blankTask)
	var added []string
	open := func(shows string) {
		openBrowser(s.Shell, func(paths []string) { added = paths })
		s.Await(shows)
	}
	tap := func(rows ...int) {
		for _, row := range rows {
			kittest.All[*widget.List](s.Window)[0].Select(row)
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
	s.Fill(s.Entries()[0], "~/nowhere")
	s.Keys("return")
	s.Await("no such file or directory")
	s.Fill(s.Entries()[0], "~/data/.hidden")
	s.Keys("return")
	s.Await("chosen")
	s.Keys("return")
	assert.Equal(t, []string{filepath.Join(data, ".hidden")}, added)

	open("a.txt")
	s.Tap("Add this whole folder")
	assert.Equal(t, []string{data}, added)
}
