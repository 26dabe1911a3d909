package model

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func writeTree(t testing.TB, dir string, files map[string]string) {
	for name, text := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

func readFS(t *testing.T, files fs.FS, name string) string {
	data, err := fs.ReadFile(files, name)
	require.NoError(t, err)
	return string(data)
}

func readState(t *testing.T, state State, path string) string {
	content, err := state.Open(path)
	require.NoError(t, err)
	defer content.Close()
	data, err := io.ReadAll(content)
	require.NoError(t, err)
	return string(data)
}

func put(t testing.TB, store *Store, text string) Hash {
	h, err := store.PutBytes([]byte(text))
	require.NoError(t, err)
	return h
}

// putState saves a state whose one file, ~/a, holds text.
func putState(t testing.TB, store *Store, text string) Hash {
	files := []Entry{{Path: Home + "/a", Kind: KindFile, Mode: 0o644, Size: int64(len(text)), Hash: put(t, store, text)}}
	h, err := NewSnapshot(store, "sandbox", Extent{Roots: []string{Home}}, files).Save()
	require.NoError(t, err)
	return h
}
