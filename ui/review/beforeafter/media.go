package beforeafter

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace/sidebyside"
)

func fitted(m image.Image) *canvas.Image {
	return &canvas.Image{Image: m, FillMode: canvas.ImageFillContain, ScaleMode: canvas.ImageScaleFastest}
}

func sizeCaption(side string, size image.Point) string {
	if size.X == 0 {
		return side + ": none"
	}
	return fmt.Sprintf("%s: %d × %d", side, size.X, size.Y)
}

func pictures(p *sidebyside.Pictures) fyne.CanvasObject {
	return halves(sizeCaption("Before", p.BeforeSize), sizeCaption("After", p.AfterSize),
		framed(theme.Sunken, kit.Pad(8, 8, fitted(p.Before))), framed(theme.Sunken, kit.Pad(8, 8, fitted(p.After))))
}

// overlaid lays one picture on the other, with a slider between them and the differing pixels marked on request.
func overlaid(p *sidebyside.Pictures) fyne.CanvasObject {
	before, after, marks := fitted(p.Before), fitted(p.After), fitted(p.Difference)
	slider := widget.NewSlider(0, 1)
	slider.Step, slider.Value = 0.02, 0.5
	slider.OnChanged = func(at float64) {
		// The lower one fades too, or it would show through where the upper one is clear.
		before.Translucency, after.Translucency = max(2*at-1, 0), 1-at
		before.Refresh()
		after.Refresh()
	}
	after.Translucency, marks.Hidden = 0.5, true
	mark := kit.NewButton("Mark what differs", theme.IconSearch, nil).As(kit.Quiet)
	mark.OnTapped = func() {
		kit.SetVisible(marks, marks.Hidden)
		mark.Set(map[bool]string{true: "Mark what differs", false: "Hide the marks"}[marks.Hidden], theme.IconSearch, kit.Quiet)
	}
	return kit.Column(4, kit.Grow(framed(theme.Sunken, kit.Pad(8, 8, container.NewStack(before, after, marks)))),
		kit.Line(theme.Gap, kit.Caption(sizeCaption("Before", p.BeforeSize)), kit.Grow(kit.Rounded(theme.MutedWash, slider)), kit.Caption(sizeCaption("After", p.AfterSize)),
			kit.NewChip(fmt.Sprintf("%.3g%% differs", 100*p.Share), theme.Accent), mark))
}

// waveforms puts each sound before above its sound after, all on one scale of time and one of level.
func waveforms(sounds []sidebyside.Sounds) fyne.CanvasObject {
	seconds, loudest := 0.001, 0.001
	for _, s := range sounds {
		for _, wave := range []sidebyside.Wave{s.Before, s.After} {
			seconds = max(seconds, wave.Seconds)
			for _, level := range wave.Levels {
				loudest = max(loudest, level)
			}
		}
	}
	lane := func(title string, wave sidebyside.Wave, color fyne.ThemeColorName) fyne.CanvasObject {
		length := fmt.Sprintf("%.2f s", wave.Seconds)
		if wave.Levels == nil {
			length = "none"
		}
		raster := canvas.NewRaster(func(width, height int) image.Image { return drawWave(wave, seconds, loudest, width, height, color) })
		return kit.Column(4, kit.Line(theme.Gap, kit.Grow(kit.Caption(title).Bold().Clip()), kit.Caption(length)),
			framed(theme.Sunken, kit.Sized(0, 100, kit.Pad(0, 4, raster))))
	}
	page := kit.Column(12)
	for _, s := range sounds {
		page.Add(lane(s.Name+", before", s.Before, theme.Muted))
		page.Add(lane(s.Name+", after", s.After, theme.Accent))
	}
	page.Add(kit.Caption(fmt.Sprintf("The RMS level over %.2f s. The full height is %.1f dB.", seconds, 20*math.Log10(loudest))))
	return container.NewVScroll(page)
}

func drawWave(wave sidebyside.Wave, seconds, loudest float64, width, height int, color fyne.ThemeColorName) image.Image {
	m, ink := image.NewRGBA(image.Rect(0, 0, width, height)), image.NewUniform(theme.Color(color))
	for x := range width {
		at := float64(x) / float64(width) * seconds
		if at >= wave.Seconds {
			break
		}
		level := wave.Levels[min(int(at/wave.Seconds*float64(len(wave.Levels))), len(wave.Levels)-1)]
		reach := int(level / loudest * float64(height) / 2)
		draw.Draw(m, image.Rect(x, height/2-reach, x+1, height/2+reach+1), ink, image.Point{}, draw.Src)
	}
	return m
}
