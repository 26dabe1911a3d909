package mediatest_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/readers/audio"
	"deskstudio/evaldsl/readers/raster"
)

func asset(b *testing.B, name string) []byte {
	if os.Getenv("STUDIO_CORPUS") == "" {
		b.Skip("STUDIO_CORPUS is not set")
	}
	data, err := os.ReadFile(filepath.Join(os.Getenv("STUDIO_CORPUS"), "deskcraft", "assets", name))
	require.NoError(b, err)
	return data
}

func BenchmarkRMSOfAWAV(b *testing.B) {
	data := asset(b, "wav/fade_test.wav")
	for b.Loop() {
		doc, err := decodeAudio(data)
		require.NoError(b, err)
		require.Less(b, doc.RMS(), 0.0)
	}
}

// A judgement decodes equal files once, and different files each.
func BenchmarkSSIMOfAJPEG(b *testing.B) {
	data := asset(b, "jpg/product_perfume_965989.jpg")
	for _, files := range []int{1, 2} {
		b.Run(fmt.Sprint("decoding ", files), func(b *testing.B) {
			for b.Loop() {
				docs := make([]*raster.Image, files)
				for i := range docs {
					var err error
					docs[i], err = raster.Decode(data)
					require.NoError(b, err)
				}
				ssim, err := docs[0].SSIM(docs[files-1])
				require.NoError(b, err)
				require.InDelta(b, 1, ssim, 1e-9)
			}
		})
	}
}

// sawtooth is an endless stereo WAV of 16 bits at 44.1 kHz.
type sawtooth struct{ header []byte }

func (s sawtooth) ReadAt(p []byte, offset int64) (int, error) {
	for i := range p {
		p[i] = byte(offset + int64(i))
	}
	copy(p, s.header[min(offset, int64(len(s.header))):])
	return len(p), nil
}

func BenchmarkLongSound(b *testing.B) {
	for _, minutes := range []int{6, 60} {
		size := minutes * 60 * 44100 * 4
		header := binary.LittleEndian.AppendUint32([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x44\xac\x00\x00\x10\xb1\x02\x00\x04\x00\x10\x00data"), uint32(size))
		b.Run(fmt.Sprint(minutes, " minutes"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				doc, err := audio.Decode(io.NewSectionReader(sawtooth{header}, 0, int64(len(header)+size)))
				require.NoError(b, err)
				require.Equal(b, 1.0, doc.Likeness(doc))
			}
		})
	}
}

func BenchmarkLargePicture(b *testing.B) {
	for _, megapixels := range []int{5, 50} {
		b.Run(fmt.Sprint(megapixels, " megapixels"), func(b *testing.B) {
			m := image.NewYCbCr(image.Rect(0, 0, 5000, 200*megapixels), image.YCbCrSubsampleRatio420)
			for i := range m.Y {
				m.Y[i] = byte(i / 7)
			}
			var file bytes.Buffer
			require.NoError(b, jpeg.Encode(&file, m, nil))
			b.ReportAllocs()
			for b.Loop() {
				doc, err := raster.Decode(file.Bytes())
				require.NoError(b, err)
				require.Equal(b, 1.0, doc.Likeness(doc))
			}
		})
	}
}
