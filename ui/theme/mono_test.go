package theme_test

import (
	"image"
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"

	"deskstudio/ui/theme"
)

func TestAnUnderscoreShowsInMonospace(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(theme.New(theme.Dark))
	for _, size := range []fyne.ThemeSizeName{theme.SizeCaption, theme.SizeBody} {
		draw := func(text string) image.Image {
			paper := software.NewCanvas()
			paper.SetContent(&canvas.Text{Text: text, Color: color.White, TextSize: theme.Size(size), TextStyle: fyne.TextStyle{Monospace: true}})
			return paper.Capture()
		}
		assert.False(t, assert.ObjectsAreEqual(draw("a b"), draw("a_b")), size)
	}
}
