package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"deskstudio/model"
	"deskstudio/workspace"
)

// ledger is a workbook of ten columns, with a column of formulas beside them if it is done.
// The stamp gives it other bytes, so that no cache knows it.
func ledger(b *testing.B, rows, stamp int, done bool) home {
	book := excelize.NewFile()
	sheet, err := book.NewStreamWriter("Sheet1")
	require.NoError(b, err)
	for row := 1; row <= rows; row++ {
		cells := []any{fmt.Sprint("order ", row), row % 13, row % 7, stamp, 4, 5.5, 6, 7, 8, 9}
		if done {
			cells = append(cells, excelize.Cell{Formula: fmt.Sprintf("B%d*C%d", row, row), Value: row % 13 * (row % 7)})
		}
		require.NoError(b, sheet.SetRow(fmt.Sprint("A", row), cells))
	}
	require.NoError(b, sheet.Flush())
	data, err := book.WriteToBuffer()
	require.NoError(b, err)
	return home{"ledger.xlsx": data.String()}
}

func benchmarkSizes(b *testing.B, run func(b *testing.B, from workspace.Folders, dir string)) {
	for name, rows := range map[string]int{"500 cells": 50, "200000 cells": 20_000} {
		b.Run(name, func(b *testing.B) {
			for i := range b.N {
				b.StopTimer()
				stamp := os.Getpid() + i + len(b.Name())*b.N<<20
				from := workspace.Folders{
					Before: ledger(b, rows, stamp, false).folder(b), After: ledger(b, rows, stamp, true).folder(b),
					Instruction: "Fill column K with formulas for B times C.",
				}
				run(b, from, filepath.Join(b.TempDir(), "task"))
			}
		})
	}
}

func BenchmarkSuggest(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, from workspace.Folders, dir string) {
		b.StartTimer()
		_, err := workspace.DraftTask(b.Context(), from, nil, dir)
		require.NoError(b, err)
	})
}

// BenchmarkAudit finds the two workbooks already parsed, as the window does.
func BenchmarkAudit(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, from workspace.Folders, dir string) {
		_, err := workspace.DraftTask(b.Context(), from, nil, dir)
		require.NoError(b, err)
		pack, err := model.OpenTask(dir)
		require.NoError(b, err)
		b.StartTimer()
		require.Empty(b, audited(b, pack).Findings)
	})
}
