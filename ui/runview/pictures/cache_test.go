package pictures_test

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/runview/pictures"
	"deskstudio/ui/runview/runtest"
)

func TestLoadShrinksAndCropsButNeverEnlarges(t *testing.T) {
	store := model.OpenStore(t.TempDir())
	hash := runtest.Picture(t, store, 800, 400, runtest.AfterColor)
	whole := image.Rect(0, 0, 800, 400)
	for name, c := range map[string]struct {
		crop, shows image.Rectangle
		fit, size   image.Point
	}{
		"shrunk":            {fit: image.Pt(100, 100), shows: whole, size: image.Pt(100, 50)},
		"small enough":      {fit: image.Pt(2000, 2000), shows: whole, size: image.Pt(800, 400)},
		"crop over an edge": {crop: image.Rect(700, 300, 900, 500), fit: image.Pt(50, 50), shows: image.Rect(700, 300, 800, 400), size: image.Pt(50, 50)},
		"crop outside":      {crop: image.Rect(900, 0, 950, 50), fit: image.Pt(8, 8), shows: whole, size: image.Pt(8, 4)},
	} {
		got, err := pictures.NewCache(1<<30).Load(t.Context(), store, pictures.Request{Hash: hash, Crop: c.crop, Fit: c.fit})
		require.NoError(t, err, name)
		assert.Equal(t, c.shows, got.Shows, name)
		assert.Equal(t, c.size, got.Pixels.Rect.Size(), name)
		assert.Equal(t, runtest.AfterColor, got.Pixels.RGBAAt(1, 1), name)
	}
}

func TestACropMovesToWhereTwoPicturesDifferMost(t *testing.T) {
	store := model.OpenStore(t.TempDir())
	before := runtest.Picture(t, store, 800, 400, color.Black)
	changed := image.NewGray(image.Rect(0, 0, 800, 400))
	large := image.Rect(600, 300, 660, 330)
	for _, part := range []image.Rectangle{image.Rect(10, 10, 14, 30), large} {
		draw.Draw(changed, part, image.White, image.Point{}, draw.Src)
	}
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, changed))
	after, err := store.PutBytes(data.Bytes())
	require.NoError(t, err)

	crop := image.Rect(0, 0, 200, 120)
	shows := func(hash, unlike model.Hash) image.Rectangle {
		got, err := pictures.NewCache(1<<20).Load(t.Context(), store, pictures.Request{Hash: hash, Unlike: unlike, Crop: crop, Fit: crop.Size()})
		require.NoError(t, err)
		return got.Shows
	}
	assert.True(t, large.In(shows(after, before)))
	assert.Equal(t, shows(after, before), shows(before, after))
	assert.Equal(t, crop, shows(after, after))
}

func TestCacheKeepsTheLatestUnderItsCap(t *testing.T) {
	const each = 20 * 20 * 4
	store, cache := model.OpenStore(t.TempDir()), pictures.NewCache(3*each)
	var requests []pictures.Request
	for i := range 8 {
		requests = append(requests, pictures.Request{Hash: runtest.Picture(t, store, 20, 20, color.Gray{Y: uint8(i)}), Fit: image.Pt(20, 20)})
		_, err := cache.Load(t.Context(), store, requests[i])
		require.NoError(t, err)
	}
	assert.Equal(t, 3*each, cache.Bytes())
	for i, request := range requests {
		_, kept := cache.Peek(request)
		assert.Equal(t, i >= 5, kept, "picture %d", i)
	}
}

func TestLoadFailsOnWhatIsAbsentDamagedOrCancelled(t *testing.T) {
	store, cache, fit := model.OpenStore(t.TempDir()), pictures.NewCache(1<<20), image.Pt(10, 10)
	damaged, err := store.PutBytes([]byte("not a picture"))
	require.NoError(t, err)
	for _, hash := range []model.Hash{"", model.HashOf([]byte("absent")), damaged} {
		_, err := cache.Load(t.Context(), store, pictures.Request{Hash: hash, Fit: fit})
		assert.Error(t, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = cache.Load(ctx, store, pictures.Request{Hash: runtest.Picture(t, store, 5, 5, color.White), Fit: fit})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Zero(t, cache.Bytes())
}

func BenchmarkThumbnail(b *testing.B) {
	store := model.OpenStore(b.TempDir())
	request := pictures.Request{Hash: runtest.Picture(b, store, 1920, 1080, color.White), Crop: image.Rect(0, 0, 312, 186), Fit: image.Pt(104, 62)}
	for b.Loop() {
		_, err := pictures.NewCache(1<<20).Load(b.Context(), store, request)
		require.NoError(b, err)
	}
}
