// Package tasktest makes task folders for the runner's tests. It may import model.
package tasktest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"deskstudio/model"
)

// Write makes a task's folder. The text is all of task.yaml but its format and id, and files are by slash path.
func Write(t testing.TB, id, text string, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), id)
	write := func(name, content string) {
		name = filepath.Join(dir, filepath.FromSlash(name))
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
	}
	write(model.TaskFile, fmt.Sprintf("format: 1\nid: %s\n%s", id, text))
	for name, content := range files {
		write(name, content)
	}
	return dir
}

// Open opens a task until the test ends.
func Open(t testing.TB, path string) *model.TaskPack {
	t.Helper()
	pack, err := model.OpenTask(path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, pack.Close()) })
	return pack
}

// Workbook is an xlsx file whose Sheet1 has the given number of rows, with numbers in columns B to F.
func Workbook(t testing.TB, rows int) string {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	sheet, err := book.NewStreamWriter("Sheet1")
	require.NoError(t, err)
	for row := 1; row <= rows; row++ {
		require.NoError(t, sheet.SetRow(fmt.Sprint("B", row), []any{row, 2 * row, 3 * row, 5 * row, 7 * row}))
	}
	require.NoError(t, sheet.Flush())
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.String()
}

// Repeats is how often to try something that could fail by chance: once, or many times under STUDIO_LONG.
func Repeats(many int) int {
	if os.Getenv("STUDIO_LONG") == "1" {
		return many
	}
	return 1
}
