package jsonc_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/readers/jsonc"
)

func TestParseAcceptsWhatEditorsSave(t *testing.T) {
	for _, text := range []string{"[1, 2.5]", "\ufeff/* [ */ [1,\r\n2.5,] // end", "\xff\xfe[\x001\x00,\x002\x00.\x005\x00]\x00"} {
		value, err := jsonc.Parse([]byte(text))
		require.NoError(t, err)
		assert.Equal(t, []any{1, 2.5}, value)
	}
}

func TestParseRefuses(t *testing.T) {
	for text, reason := range map[string]string{"": "not valid", "{}\n{}": "line 2", `/*"*/` + strings.Repeat("[", 1_000_000): "nested"} {
		_, err := jsonc.Parse([]byte(text))
		assert.ErrorContains(t, err, reason)
	}
}
