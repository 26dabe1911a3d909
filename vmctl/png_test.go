package vmctl

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func decodePNG(t *testing.T, data []byte) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return copyOf(decoded)
}

func copyOf(img image.Image) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(out, out.Rect, img, img.Bounds().Min, draw.Src)
	return out
}

func TestEncodePNGKeepsEveryPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, 700, 300))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for range 150 {
		x, y := random.IntN(700), random.IntN(300)
		area := image.Rect(x, y, x+1+random.IntN(700-x), y+1+random.IntN(300-y))
		fill := color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 0xff}
		crop := img.SubImage(area.Inset(-random.IntN(100))).(*image.RGBA)
		draw.Draw(img, area, image.NewUniform(fill), image.Point{}, draw.Src)

		data, err := EncodePNG(crop)
		require.NoError(t, err)
		require.True(t, bytes.Equal(copyOf(crop).Pix, decodePNG(t, data).Pix), "%v", crop.Rect)
		again, err := EncodePNG(copyOf(crop))
		require.NoError(t, err)
		require.Equal(t, data, again)
	}
}

func TestEncodePNGKeepsTransparency(t *testing.T) {
	for x := range 7 {
		img := image.NewRGBA(image.Rect(0, 0, 7, 2))
		draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
		img.SetRGBA(x, 1, color.RGBA{})
		data, err := EncodePNG(img)
		require.NoError(t, err)
		require.Equal(t, img.Pix, decodePNG(t, data).Pix)
	}
}

func TestEncodePNGRefusesAnEmptyPicture(t *testing.T) {
	_, err := EncodePNG(&image.RGBA{})
	require.ErrorContains(t, err, "empty")
}
