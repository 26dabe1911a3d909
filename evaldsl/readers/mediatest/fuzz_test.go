package mediatest_test

import (
	"bytes"
	"image"
	"io"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/readers/audio"
	"deskstudio/evaldsl/readers/kdenlive"
	"deskstudio/evaldsl/readers/mediatest"
	"deskstudio/evaldsl/readers/raster"
	"deskstudio/evaldsl/readers/svg"
	"deskstudio/evaldsl/readers/xcf"
)

// fuzz checks that a parser does not panic, and gives the same facts each time.
func fuzz[Document any](f *testing.F, parse func([]byte) (Document, error), extensions ...string) {
	for name, content := range mediatest.Files(f) {
		if slices.Contains(extensions, path.Ext(name)) {
			f.Add([]byte(content))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, err := parse(bytes.Clone(data)); err == nil {
			second, _ := parse(bytes.Clone(data))
			assert.Empty(t, slices.Collect(facts.Diff(first, second, facts.Options{Incidental: true})))
		}
	})
}

func decodeAudio(data []byte) (*audio.Audio, error) {
	return audio.Decode(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

func FuzzSVG(f *testing.F)      { fuzz(f, svg.Parse, ".svg") }
func FuzzXCF(f *testing.F)      { fuzz(f, xcf.Parse, ".xcf") }
func FuzzKdenlive(f *testing.F) { fuzz(f, kdenlive.Parse, ".kdenlive") }
func FuzzAudio(f *testing.F)    { fuzz(f, decodeAudio, ".wav", ".flac", ".mp3") }

func FuzzImage(f *testing.F) {
	fuzz(f, func(data []byte) (*raster.Image, error) {
		if config, _, _ := image.DecodeConfig(bytes.NewReader(data)); config.Width*config.Height > 1<<20 {
			return nil, image.ErrFormat // only slow
		}
		return raster.Decode(data)
	}, ".png", ".jpg")
}
