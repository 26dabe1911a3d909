//go:build linux

package e2e

import (
	"image"
	"image/color"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"deskstudio/ui/theme"
)

// Look is something to find on the screen: a label or an icon, in any colours.
type Look struct {
	name     string
	stencils []stencil
	area     image.Rectangle
}

// Label is a text, or its first words, in any of the theme's sizes and weights.
// Text inside an entry is not found, since Fyne draws it stretched by a fraction of a pixel.
func Label(text string) Look {
	look := Look{name: "“" + text + "”", area: image.Rectangle{Max: ScreenSize}}
	for _, size := range []fyne.ThemeSizeName{theme.SizeBody, theme.SizeCaption, theme.SizeTitle, theme.SizeHeading} {
		for _, style := range []fyne.TextStyle{{}, {Bold: true}} {
			look.stencils = append(look.stencils, drawStencil(func() fyne.CanvasObject {
				return &canvas.Text{Text: text, Color: color.White, TextSize: theme.Size(size), TextStyle: style}
			}))
		}
	}
	return look
}

// Icon is an icon, side pixels wide.
func Icon(icon theme.Icon, side float32) Look {
	drawn := drawStencil(func() fyne.CanvasObject {
		picture := canvas.NewImageFromResource(icon.In(theme.Text))
		picture.SetMinSize(fyne.NewSquareSize(side))
		return picture
	})
	return Look{name: "the icon " + string(icon), stencils: []stencil{drawn}, area: image.Rectangle{Max: ScreenSize}}
}

// In looks only in an area of the screen.
func (l Look) In(area image.Rectangle) Look {
	l.area = area
	return l
}

// find gives the first place in reading order.
func (l Look) find(screen *image.RGBA) (first image.Rectangle, found bool) {
	levels := gray(screen)
	for _, s := range l.stencils {
		if at, ok := s.find(levels, l.area); ok && (!found || at.Min.Y < first.Min.Y) {
			first, found = at, true
		}
	}
	return first, found
}

var (
	drawing sync.Mutex
	drawApp = sync.OnceFunc(func() { test.NewApp().Settings().SetTheme(theme.New(theme.Dark)) })
)

// drawStencil draws with the rasteriser and the fonts that the window uses.
func drawStencil(build func() fyne.CanvasObject) stencil {
	const margin = 4
	drawing.Lock()
	defer drawing.Unlock()
	drawApp()
	object := build()
	object.Resize(object.MinSize())
	object.Move(fyne.NewSquareOffsetPos(margin))
	paper := software.NewCanvas()
	paper.SetPadded(false)
	paper.SetContent(container.NewStack(canvas.NewRectangle(color.Black), container.NewWithoutLayout(object)))
	paper.Resize(object.MinSize().AddWidthHeight(2*margin, 2*margin))
	return newStencil(paper.Capture())
}
