package sidebyside

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
