package liveview

import (
	"image"
	"image/color"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

var (
	red   = color.RGBA{0xff, 0, 0, 0xff}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
	black = color.RGBA{0, 0, 0, 0xff}
)

// colourAt paints the window until it is up to date, and gives one of its pixels.
func (f *fixture) colourAt(x, y int) color.Color {
	for range 2 {
		synctest.Wait()
		f.window.Canvas().Capture()
	}
	synctest.Wait()
	return color.RGBAModel.Convert(f.window.Canvas().Capture().At(x, y))
}

func TestTheViewFollowsTheGuestAndItsSize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 192, 108)
		assert.Equal(t, white, f.colourAt(5, 50))
		f.guest.fill(image.Rect(0, 500, 60, 510), red)
		assert.Equal(t, red, f.colourAt(5, 50))
		assert.Equal(t, white, f.colourAt(6, 50))

		f.guest.resize(600, 600)
		assert.Equal(t, white, f.colourAt(42, 50))
		assert.NotEqual(t, white, f.colourAt(41, 50))

		f.window.Resize(fyne.NewSize(200, 200))
		assert.Equal(t, white, f.colourAt(0, 199))
		f.SetScreen(nil)
		assert.NotEqual(t, white, f.colourAt(100, 100))
	})
}

func TestTheViewShowsThatItHasTheKeyboard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 192, 108)
		f.window.Canvas().Focus(f.View)
		assert.NotEqual(t, white, f.colourAt(0, 50))
		f.window.Canvas().Unfocus()
		assert.Equal(t, white, f.colourAt(0, 50))
	})
}

func TestAViewThatIsNotPaintedDoesNoWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 192, 108)
		f.colourAt(0, 0)
		before := f.guest.copies
		for x := range 20 {
			f.guest.fill(image.Rect(10*x, 0, 10*x+10, 10), red)
			synctest.Wait()
		}
		assert.Equal(t, before+1, f.guest.copies)
		assert.Equal(t, red, f.colourAt(19, 0))
	})
}

func TestABlinkingCaretIsHeldLit(t *testing.T) {
	for phase := range 2 {
		synctest.Test(t, func(t *testing.T) {
			f, caret := newFixture(t, 192, 108), image.Rect(10, 10, 11, 25)
			f.guest.resize(192, 108)
			blink := func(times int) {
				for i := range times {
					f.guest.fill(caret, []color.Color{black, white}[(i+phase)%2])
					f.colourAt(0, 0)
					time.Sleep(500 * time.Millisecond)
				}
			}
			blink(6)
			before := f.guest.copies
			blink(6)
			assert.Equal(t, before, f.guest.copies)
			assert.Equal(t, black, f.colourAt(10, 10))

			f.guest.fill(caret, white) // and no more blinks
			time.Sleep(2 * blinkPatience)
			assert.Equal(t, white, f.colourAt(10, 10))
		})
	}
}
