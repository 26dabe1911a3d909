package vmctl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseKeysReadsCommonSpellings(t *testing.T) {
	for text, want := range map[string][]Keysym{
		"ctrl+s":            {KeyCtrl, 's'},
		"Control_L + S":     {KeyCtrl, 's'},
		"ControlLeft+KeyS":  {KeyCtrl, 's'},
		"S":                 {'S'},
		"Super":             {KeySuper},
		"win+d":             {KeySuper, 'd'},
		"Meta+ArrowLeft":    {KeySuper, KeyLeft},
		"Page_Down":         {KeyPageDown},
		"page down":         {KeyPageDown},
		"RETURN":            {KeyEnter},
		"\n":                {KeyEnter},
		" ":                 {' '},
		"alt+F4":            {KeyAlt, 0xffc1},
		"+":                 {'+'},
		"ctrl++":            {KeyCtrl, '+'},
		"ctrl+plus":         {KeyCtrl, '+'},
		"ctrl+shift+_":      {KeyCtrl, KeyShift, '_'},
		"ctrl+bracketright": {KeyCtrl, ']'},
		"KP_5":              {0xffb5},
		"é":                 {0xe9},
		"ж":                 {0x1000436},
	} {
		got, err := ParseKeys(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestParseKeysRefusesByName(t *testing.T) {
	for text, want := range map[string]string{
		"hyperspace":      `unknown key "hyperspace"`,
		"ctrl+hyperspace": `unknown key "hyperspace"`,
		"f99":             `unknown key "f99"`,
		"\xff":            "unknown key",
		"ctrl+":           "missing",
		"":                "no key",
	} {
		_, err := ParseKeys(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestEveryKeyIsReadBackFromItsName(t *testing.T) {
	for _, start := range []Keysym{1, 0xfe00, unicodeKeys + 0x100, unicodeKeys + 0x2000} {
		for key := start; key < start+0x200; key++ {
			name := KeyName(key)
			got, err := ParseKeys(name)
			require.NoError(t, err, name)
			require.Equal(t, []Keysym{key}, got, name)
		}
	}
}

func TestNoNameMeansTwoKeys(t *testing.T) {
	for _, row := range keyNames {
		for name := range strings.FieldsSeq(row.names) {
			got, err := ParseKeys(name)
			require.NoError(t, err)
			assert.Equal(t, []Keysym{row.key}, got, name)
		}
	}
}

func FuzzParseKeys(f *testing.F) {
	for _, seed := range []string{"ctrl+s", "ctrl++", " + ", "0xff0d", "é+\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		keys, err := ParseKeys(text)
		require.Equal(t, err == nil, len(keys) > 0)
		for _, key := range keys {
			again, err := ParseKeys(KeyName(key))
			require.NoError(t, err)
			require.Equal(t, []Keysym{key}, again)
		}
	})
}
