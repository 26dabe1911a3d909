package sidebyside

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func TestEachLineOfADiffIsThatOfItsNumberAndTheRestAreAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var before, after []string
		for i := range random.IntN(40) {
			line := []string{"", "@@ x", "+++ after", "-", fmt.Sprint(i), fmt.Sprint(i)}[random.IntN(6)]
			if random.IntN(12) > 0 {
				before = append(before, line+"\n")
			}
			if random.IntN(12) > 0 {
				after = append(after, line+"\n")
			}
		}
		rows := pairLines([]byte(strings.Join(before, "")), []byte(strings.Join(after, "")))
		for _, row := range rows {
			for side, line := range map[*[]string]Line{&before: row.Before, &after: row.After} {
				if line.Number > 0 {
					require.Equal(t, (*side)[line.Number-1], line.Text+"\n")
					if row.Changed {
						(*side)[line.Number-1] = ""
					}
				}
			}
		}
		require.Equal(t, strings.Join(before, ""), strings.Join(after, ""))
	}
}

func TestAMissingLineEndIsShown(t *testing.T) {
	assert.Equal(t, []LinePair{{Before: Line{1, "a"}, After: Line{1, "a" + NoLineEnd}, Changed: true}}, pairLines([]byte("a\n"), []byte("a")))
}

func fixture(t *testing.T, name string) []byte {
	data, err := os.ReadFile("../../evaldsl/readers/" + name)
	require.NoError(t, err)
	if strings.HasSuffix(name, ".gz") {
		unzipped, err := gzip.NewReader(bytes.NewReader(data))
		require.NoError(t, err)
		data, err = io.ReadAll(unzipped)
		require.NoError(t, err)
	}
	return data
}

// compare compares two versions of a file, of which nil is none.
func compare(t *testing.T, name string, before, after []byte) *Comparison {
	store := model.OpenStore(t.TempDir())
	state := func(data []byte) *model.Snapshot {
		entries := []model.Entry{{Path: model.Home, Kind: model.KindDir, Mode: 0o755}}
		if data != nil {
			hash, err := store.PutBytes(data)
			require.NoError(t, err)
			entries = append(entries, model.Entry{Path: model.Home + "/" + name, Kind: model.KindFile, Mode: 0o644, Size: int64(len(data)), Hash: hash})
		}
		return model.NewSnapshot(store, "sandbox", model.Extent{Roots: []string{model.Home}}, entries)
	}
	was, is := state(before), state(after)
	files := Files(was, is)
	require.Len(t, files, 1)
	c, err := Compare(t.Context(), was, is, files[0], nil)
	require.NoError(t, err)
	return c
}

func TestEachKindOfFileGetsItsForms(t *testing.T) {
	table := compare(t, "a.csv", []byte("a,b\n1,2\n"), []byte("a,b\n1,3\n"))
	assert.Equal(t, "B2", table.Grids[0].First.String())
	assert.Len(t, table.Grids[0].Changed, 1)

	text := compare(t, "a.docx", nil, fixture(t, "officetest/testdata/bees.docx"))
	assert.NotEmpty(t, text.Lines)
	assert.Greater(t, len(text.Facts), 10)

	project := compare(t, "a.aup3", nil, fixture(t, "mediatest/testdata/mix.aup3.gz"))
	assert.Len(t, project.Sounds[0].After.Levels, waveSlices)

	canvas := compare(t, "a.xcf", fixture(t, "mediatest/testdata/indexed.xcf"), fixture(t, "mediatest/testdata/half.xcf"))
	require.NotNil(t, canvas.Pictures, canvas.Notes)
	assert.Positive(t, canvas.Pictures.Share)

	ruined := compare(t, "a.ods", fixture(t, "officetest/testdata/hives.ods"), []byte("no workbook"))
	assert.Contains(t, ruined.Notes[0], "plain text")
	assert.Empty(t, ruined.Grids[0].After)
}
