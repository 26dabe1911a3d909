package evaldsl_test

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
)

// fixtures is a home with every reader's fixtures, under the names that the examples use.
func fixtures(t *testing.T) evaldsl.Evidence {
	files := map[string]string{
		"notes.txt": "all\ndone\n", "settings.json": `{"theme": "dark", "scale": 1.3}`, "prices.csv": "Item,Price\nInk,19\n",
	}
	require.NoError(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Base(filepath.Dir(path)) != "testdata" {
			return err
		}
		data, err := os.ReadFile(path)
		files[entry.Name()] = string(data)
		if name, packed := strings.CutSuffix(entry.Name(), ".gz"); packed {
			plain, err := gzip.NewReader(strings.NewReader(string(data)))
			require.NoError(t, err)
			data, err = io.ReadAll(plain)
			require.NoError(t, err)
			files[name] = string(data)
		}
		return err
	}))
	for name, fixture := range map[string]string{
		"orders.xlsx": "calc.xlsx", "report.docx": "bees.docx", "report.odt": "bees.odt",
	} {
		files[name] = files[fixture]
	}
	state := stateOf(t, files)
	return evaldsl.Evidence{State: state, Before: state, Reference: state}
}

func TestEachExamplePasses(t *testing.T) {
	inASandbox := []string{"run", "live", "video", "ocr", "blend"} // workspace has their test
	files, desktop := fixtures(t), systemExamples(t)
	for _, f := range evaldsl.Functions() {
		if slices.Contains(inASandbox, f.Name) {
			continue
		}
		if got := judge(t, files, f.Example); got.Verdict != pass {
			assert.Equal(t, pass, judge(t, desktop, f.Example).Verdict, "%s: %s", f.Example, got.Reason)
		}
	}
}
