package liveview

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func mouseAt(x, y float32, button desktop.MouseButton) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, y)}, Button: button}
}

func (f *fixture) click(x, y float32, button desktop.MouseButton) {
	f.MouseDown(mouseAt(x, y, button))
	f.MouseUp(mouseAt(x, y, button))
}

func TestAClickOnAScaledDesktopLandsOnItsPixel(t *testing.T) {
	f := newFixture(t, 1280, 720)
	f.click(640, 360, desktop.MouseButtonPrimary)
	assert.Equal(t, "960,540:1 960,540:0", f.sent())
	assert.True(t, f.HasKeyboard())
	f.click(0, 0, desktop.MouseButtonSecondary)
	f.click(0, 0, desktop.MouseButtonTertiary)
	assert.Equal(t, "0,0:4 0,0:0 0,0:2 0,0:0", f.sent())
}

func TestTheLetterboxTakesNoClicks(t *testing.T) {
	f := newFixture(t, 960, 740)
	f.click(480, 99, desktop.MouseButtonPrimary)
	f.click(480, 640, desktop.MouseButtonPrimary)
	assert.Empty(t, f.sent())
	f.click(480, 100, desktop.MouseButtonPrimary)
	assert.Equal(t, "960,0:1 960,0:0", f.sent())
}

func TestGuestPixelsMapThereAndBack(t *testing.T) {
	f := newFixture(t, 100, 100)
	for _, size := range []fyne.Size{{Width: 901.5, Height: 777}, {Width: 3000, Height: 1400}, {Width: 333, Height: 90}} {
		f.Resize(size)
		for x := range 1920 {
			pixel := image.Pt(x, x%1080)
			got, inside := f.ToGuest(f.FromGuest(pixel))
			require.True(t, inside)
			require.Equal(t, pixel, got)
		}
	}
}

func TestAReleaseOutsideIsNotLost(t *testing.T) {
	f := newFixture(t, 960, 540)
	f.MouseDown(mouseAt(10, 10, desktop.MouseButtonPrimary))
	f.MouseOut()
	f.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(2000, -50)}})
	f.DragEnd()
	assert.Equal(t, "20,20:1 1919,0:1 1919,0:0", f.sent())

	f.MouseDown(mouseAt(10, 10, desktop.MouseButtonSecondary))
	f.MouseOut()
	assert.Equal(t, "20,20:4 20,20:0", f.sent())
}

func TestTheWheelTurnsByWholeNotches(t *testing.T) {
	f := newFixture(t, 960, 540)
	turn := func(x, y float32) {
		f.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(x*wheelNotch(), y*wheelNotch())})
	}
	turn(0, -0.5)
	assert.Empty(t, f.sent())
	turn(0, -1.5)
	assert.Equal(t, "0,0:16 0,0:0 0,0:16 0,0:0", f.sent())
	turn(1, 0)
	assert.Equal(t, "0,0:32 0,0:0", f.sent())
}

func TestAReadOnlyViewTakesNothing(t *testing.T) {
	f := newFixture(t, 960, 540)
	f.OnInput = nil
	fyne.CurrentApp().Clipboard().SetContent("private")
	f.click(10, 10, desktop.MouseButtonPrimary)
	assert.Nil(t, f.window.Canvas().Focused())
	f.window.Canvas().Focus(f.View)
	f.TypedRune('a')
	assert.False(t, f.HasKeyboard())
	assert.False(t, f.AcceptsTab())
	assert.Empty(t, f.guest.offered)
}
