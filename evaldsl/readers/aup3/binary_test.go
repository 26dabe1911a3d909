package aup3

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/formats/sqlite"
	"deskstudio/evaldsl/readers/mediatest"
)

func record(t testing.TB) []byte {
	image, err := sqlite.NewImage([]byte(mediatest.Files(t)["mix.aup3"]), nil)
	require.NoError(t, err)
	db, err := image.Open(t.Context())
	require.NoError(t, err)
	defer db.Close()
	result, err := db.Query(t.Context(), "SELECT dict, doc FROM project")
	require.NoError(t, err)
	return bytes.Join([][]byte{result.Rows[0].Blob(0), result.Rows[0].Blob(1)}, nil)
}

func TestARecordThatIsCutAnywhereIsRefused(t *testing.T) {
	whole := record(t)
	for n := 0; n < len(whole); n += 7 {
		_, err := decodeXML(whole[:n])
		require.Error(t, err, n)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	_, err := decodeXML(bytes.Repeat([]byte{fieldStart, 0, 0}, 1_000_000))
	assert.ErrorContains(t, err, "too deeply nested")
}

func FuzzBinaryXML(f *testing.F) {
	f.Add(record(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if root, err := decodeXML(data); err == nil {
			assert.GreaterOrEqual(t, projectOf(root, nil).Duration(), 0.0)
			for track := range root.All("wavetrack") {
				for _, p := range piecesOf(track, 8000) {
					assert.Less(t, p.from, p.to)
				}
			}
		}
	})
}
