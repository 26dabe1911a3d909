package desktop

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var variants = map[string]any{
	"uint32 300": 300, "-1": -1, "byte 0x10": 16, "1.25": 1.25, "1.0e+20": 1e20, "true": true, "@ms nothing": nil, "@mi just 3": 3,
	"uint64 18446744073709551615": 18446744073709551615.0,
	`'a\nb \u200b 你'`:             "a\nb \u200b 你", `"it's"`: "it's", `'300'`: "300", `b'ab\001'`: "ab\x01", `' a '`: " a ",
	"@as []": []any{}, "(1,)": []any{1}, "[('xkb', 'us'), ('ibus', 'a,b')]": []any{[]any{"xkb", "us"}, []any{"ibus", "a,b"}},
	"{'a': <uint16 1>, 'b': <@a{sv} {}>}": map[string]any{"a": 1, "b": map[string]any{}},
}

func TestVariantsKeepTheirTypes(t *testing.T) {
	for text, want := range variants {
		got, err := ParseVariant(text + "\n")
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "[1", "'a", "1 2", "uint32", "{1}", strings.Repeat("[", 1_000_000)} {
		_, err := ParseVariant(text)
		assert.Error(t, err, "%.20s", text)
	}
}

func FuzzVariant(f *testing.F) {
	for text := range variants {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if value, err := ParseVariant(text); err != nil {
			assert.Nil(t, value)
		}
	})
}
