package match

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var (
	paper, ink, accent = color.Gray{Y: 250}, color.Gray{Y: 46}, color.RGBA{R: 53, G: 132, B: 228, A: 255}
	labelArea          = image.Rect(195, 184, 291, 206)
)

type style struct {
	paper, ink color.Color
	hinting    font.Hinting
	nudge      fixed.Int26_6
}

var plain = style{paper: paper, ink: ink, hinting: font.HintingFull}

func blank() *image.RGBA {
	screen := image.NewRGBA(image.Rect(0, 0, 640, 400))
	fill(screen, screen.Rect, paper)
	return screen
}

func fill(screen *image.RGBA, area image.Rectangle, c color.Color) *image.RGBA {
	draw.Draw(screen, area, image.NewUniform(c), image.Point{}, draw.Src)
	return screen
}

// label draws a menu's item at labelArea, moved by a shift.
func label(t testing.TB, screen *image.RGBA, text string, shift image.Point, s style) *image.RGBA {
	parsed, err := opentype.Parse(goregular.TTF)
	require.NoError(t, err)
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 10, DPI: 96, Hinting: s.hinting})
	require.NoError(t, err)
	fill(screen, image.Rect(150, 186, 400, 208).Add(shift), s.paper)
	dot := fixed.P(200+shift.X, 200+shift.Y)
	dot.X += s.nudge
	(&font.Drawer{Dst: screen, Src: image.NewUniform(s.ink), Face: face, Dot: dot}).DrawString(text)
	return screen
}

func patternOf(t testing.TB, text string) *Pattern {
	return New(label(t, blank(), text, image.Point{}, plain).SubImage(labelArea))
}

func TestLikeness(t *testing.T) {
	const text = "Insert Rows"
	shown := func(s style) *image.RGBA { return label(t, blank(), text, image.Point{}, s) }
	for name, c := range map[string]struct {
		screen *image.RGBA
		want   Likeness
	}{
		"unchanged":          {shown(plain), Same},
		"with a caret":       {fill(shown(plain), image.Rect(230, 186, 231, 204), ink), Same},
		"highlighted":        {shown(style{paper: accent, ink: color.White, hinting: font.HintingFull}), Similar},
		"not hinted":         {shown(style{paper: paper, ink: ink}), Similar},
		"half a pixel along": {shown(style{paper: paper, ink: ink, hinting: font.HintingFull, nudge: 32}), Similar},
		"disabled":           {shown(style{paper: paper, ink: color.Gray{Y: 150}, hinting: font.HintingFull}), Faded},
		"not there":          {blank(), Different},
	} {
		assert.Equal(t, c.want, patternOf(t, text).At(c.screen, labelArea.Min), name)
	}
	assert.Equal(t, Different, patternOf(t, text).At(shown(plain), image.Pt(600, 390)), "off the screen")
}

func TestOtherWordsAreDifferent(t *testing.T) {
	words := []string{"Cut", "Copy", "Paste", "OK", "Cancel", "Close", "Save", "Save As...", "Insert Rows", "Insert Cells", "Delete Rows", "Rows Above", "Rows Below", "Yes", "No", "Sheet1", "Sheet2"}
	for _, want := range words {
		pattern := patternOf(t, want)
		for _, other := range words {
			if other != want {
				assert.Equal(t, Different, pattern.At(label(t, blank(), other, image.Point{}, plain), labelArea.Min), "%s for %s", other, want)
			}
		}
	}
}

func TestABlankAreaIsNotOneOfAnotherColour(t *testing.T) {
	pattern := New(blank().SubImage(labelArea))
	assert.False(t, pattern.Distinct())
	assert.Equal(t, Same, pattern.At(blank(), labelArea.Min))
	assert.Equal(t, Different, pattern.At(fill(blank(), labelArea.Inset(-20), ink), labelArea.Min))
}

func TestFindFollowsOnlyWhatIsUnique(t *testing.T) {
	pattern, shift := patternOf(t, "Insert Rows"), image.Pt(-37, 75)
	screen := label(t, label(t, blank(), "Delete Rows", image.Point{}, plain), "Insert Rows", shift, style{paper: paper, ink: ink})
	at, likeness := pattern.Find(screen, labelArea.Min, 160)
	assert.Equal(t, Similar, likeness)
	assert.InDelta(t, labelArea.Min.X+shift.X, at.X, 2)
	assert.Equal(t, labelArea.Min.Y+shift.Y, at.Y)

	_, likeness = pattern.Find(screen, labelArea.Min, 40)
	assert.Equal(t, Different, likeness, "out of reach")
	_, likeness = pattern.Find(label(t, screen, "Insert Rows", image.Pt(0, -50), style{paper: paper, ink: ink}), labelArea.Min, 160)
	assert.Equal(t, Different, likeness, "one of two")
}

func BenchmarkFind(b *testing.B) {
	pattern, screen := patternOf(b, "Insert Rows"), label(b, blank(), "Insert Rows", image.Pt(30, 30), plain)
	for b.Loop() {
		pattern.Find(screen, labelArea.Min, 160)
	}
}
