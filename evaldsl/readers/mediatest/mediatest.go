// Package mediatest holds small files that GIMP, Inkscape, Audacity, Kdenlive, Blender, SoX, ffmpeg and ImageMagick saved,
// for tests and for the examples of the reference. It imports none of ours.
package mediatest

import (
	"bytes"
	"compress/gzip"
	"embed"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

//go:embed testdata/*.*
var saved embed.FS

// Files gives each file's content by its name. In the home, they are what the media readers' examples read.
func Files(t testing.TB) map[string]string {
	t.Helper()
	entries, err := saved.ReadDir("testdata")
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := saved.ReadFile("testdata/" + entry.Name())
		require.NoError(t, err)
		name, packed := strings.CutSuffix(entry.Name(), ".gz")
		if packed {
			stream, err := gzip.NewReader(bytes.NewReader(data))
			require.NoError(t, err)
			data, err = io.ReadAll(stream)
			require.NoError(t, err)
		}
		files[name] = string(data)
	}
	return files
}
