package archive

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

func FuzzArchive(f *testing.F) {
	names, err := filepath.Glob("testdata/site.*")
	require.NoError(f, err)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		entry := model.Entry{Path: "/a", Kind: model.KindFile, Size: int64(len(data))}
		format, items, err := unpack(&reader.Input{State: unpacked{entry, data}, Arg: entry.Path, Entry: entry})
		if err == nil {
			assert.NotContains(t, build(format, items, nil).Folders(), ".")
		}
	})
}
