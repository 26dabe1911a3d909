package kit

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func within(width int) func(string) bool {
	return func(s string) bool { return utf8.RuneCountInString(s) <= width }
}

func TestBreakLines(t *testing.T) {
	assert.Equal(t, []string{"freeze the", "header row"}, breakLines("freeze the header row", 5, within(10)))
	assert.Equal(t, []string{"freeze", "the hea…"}, breakLines("freeze the header row", 2, within(8)))
	assert.Equal(t, []string{"冻结标", "题行"}, breakLines("冻结标题行", 5, within(3)))
	assert.Equal(t, []string{"a", "", "b"}, breakLines("a\n\nb\n", 5, within(3)))
	assert.Equal(t, []string{"a b"}, breakLines("a\nb", 1, within(3)))
	assert.Equal(t, []string{"xxx…"}, breakLines(strings.Repeat("x", 1<<20), 1, within(4)))
}

func TestLinesFitAndLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("ab é你\n")), 0, 80, -1).Draw(t, "text")
		fits := within(rapid.IntRange(1, 20).Draw(t, "width"))
		lines := breakLines(text, 200, fits)
		for _, line := range lines {
			require.True(t, fits(line), line)
		}
		require.Equal(t, strings.Join(strings.Fields(text), ""), strings.Join(strings.Fields(strings.Join(lines, " ")), ""))
	})
}
