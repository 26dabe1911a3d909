package css

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestEverySpellingOfAColourIsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, g, b := rapid.Byte().Draw(t, "r"), rapid.Byte().Draw(t, "g"), rapid.Byte().Draw(t, "b")
		for _, form := range []string{"#%02x%02x%02x", "#%02X%02X%02Xff", "rgb(%d,%d,%d)", "RGBA( %d, %d, %d, 1 )", "rgb(%d %d %d / 100%%)"} {
			assert.Equal(t, fmt.Sprintf("color: #%02X%02X%02X", r, g, b), ParseStyle("color:"+fmt.Sprintf(form, r, g, b)).String())
		}
	})
}

func TestFourSidesSurviveTheirShorthand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"0", "1px", "auto"}), 1, 4).Draw(t, "sides")
		long := ParseStyle("margin:" + strings.Join(parts, " "))
		short, _ := long.shorthand("margin")
		assert.Equal(t, long, ParseStyle("margin:"+short))
	})
}

func TestNamesOfTheAuthorsOwnAreKept(t *testing.T) {
	assert.Equal(t, `--Accent: #FF0000; animation-name: Red; background-image: url("A b.png"); color: var(--Accent); content: "red"`,
		ParseStyle(`--Accent:red;animation-name:Red;background-image:URL( 'A b.png' );color:var(--Accent);content:'red'`).String())
}

func FuzzSheet(f *testing.F) {
	f.Add(`@import url(a.css); a>b[c=d]:before,e{margin:0 1px!important;&:hover{border:1px solid hsl(1 2% 3%/.5)}} @media (x:1){@font-face{a:b}}`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Parse(text)
		style := ParseStyle(text)
		for property := range style.Keys() {
			assert.True(t, style.Has(property))
		}
		style.Has("border")
	})
}
