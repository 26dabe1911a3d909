package theme

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	stock "fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"
)

// luminance is WCAG 2's relative luminance.
func luminance(c color.Color) float64 {
	linear := func(v uint32) float64 {
		if f := float64(v) / 0xffff; f > 0.04045 {
			return math.Pow((f+0.055)/1.055, 2.4)
		}
		return float64(v) / 0xffff / 12.92
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestTextIsReadableOnEverySurface(t *testing.T) {
	for _, mode := range []Mode{Light, Dark} {
		readable := func(ink, surface fyne.ThemeColorName) {
			a, b := luminance(New(mode).Color(ink, 0))+0.05, luminance(New(mode).Color(surface, 0))+0.05
			assert.GreaterOrEqual(t, max(a/b, b/a), 4.5, "%s on %s, %s", ink, surface, mode)
		}
		for _, surface := range []fyne.ThemeColorName{Chrome, Sunken, Content, Header, Raised, Control} {
			for _, ink := range []fyne.ThemeColorName{Text, Muted, Accent, Success, Warning, Danger} {
				readable(ink, surface)
			}
		}
		readable(OnAccent, Accent)
		readable(OnAccent, Danger)
	}
}

func TestModeFollowsTheSystemUntilChosen(t *testing.T) {
	app := test.NewTempApp(t)
	assert.Equal(t, System, Saved(app))
	assert.Equal(t, New(Light).Color(Content, 0), New(System).Color(Content, stock.VariantLight))
	assert.Equal(t, New(Dark).Color(Content, 0), New(System).Color(Content, stock.VariantDark))

	Apply(app, Dark)
	assert.Equal(t, Dark, Saved(app))
	assert.Equal(t, New(Dark).Color(Content, 0), app.Settings().Theme().Color(Content, stock.VariantLight))
}

func TestIconsTakeTheThemesColours(t *testing.T) {
	Apply(test.NewTempApp(t), Light)
	assert.Contains(t, string(IconPass.In(Success).Content()), `fill="#147a48"`)
	assert.Contains(t, string(IconPass.Content()), `fill="#1c1e27"`)
	assert.NotEqual(t, IconPass.Name(), IconFail.Name())
}
