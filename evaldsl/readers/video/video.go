// Package video reads a video, or any file that ffmpeg knows, through the desktop's ffprobe and ffmpeg.
// It imports model, facts, reader, outside, audio, raster and the picture and sound documents.
package video

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"strings"

	"deskstudio/evaldsl/documents/fingerprint"
	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/audio"
	"deskstudio/evaldsl/readers/outside"
	"deskstudio/evaldsl/readers/raster"
	"deskstudio/model"
)

// Video is a file of moving pictures, sound, or both.
type Video struct {
	Format      string                   `expr:"format" help:"The container, whatever the name says: mp4, mov, webm, matroska, avi, ogg and so on."`
	Duration    float64                  `expr:"duration" fact:"tol=0.15" help:"The length in seconds."`
	Codec       string                   `expr:"codec" help:"The picture's codec, such as h264 or vp9; empty with no picture."`
	Width       int                      `expr:"width" help:"The width in pixels, as it is shown."`
	Height      int                      `expr:"height" help:"The height in pixels, as it is shown."`
	FPS         float64                  `expr:"fps" fact:"tol=0.01" help:"The frames a second."`
	AudioCodec  string                   `expr:"audio_codec" help:"The sound's codec, such as aac; empty with no sound."`
	Fingerprint string                   `expr:"fingerprint" fact:"tol=10" help:"Coarse colours of evenly spaced frames, in hex. It stands for the picture when documents are compared; in a check, use likeness."`
	Sound       facts.Lazy[*sound.Sound] `expr:"sound" help:"The first sound track, measured at 16 kHz in mono or stereo; nil with none."`
	Streams     []*Stream                `expr:"streams" fact:"incidental" help:"Every stream, in the file's order."`
	Subtitles   int                      `expr:"subtitles" fact:"sparse" help:"How many subtitle streams there are."`
	Bitrate     int                      `expr:"bitrate" fact:"incidental" help:"The kilobits a second of the whole."`
	Tags        map[string]string        `expr:"tags" fact:"incidental" help:"The container's tags, by lower-case name."`

	_ facts.Method `expr:"likeness" help:"likeness(other): from 0 to 1, how alike two videos are in length, in 16 evenly spaced frames whatever their sizes, and in sound. Another encoding stays above 0.97."`
	_ facts.Method `expr:"frame" help:"frame(seconds): the frame at that time, as a picture of full size."`
	_ facts.Method `expr:"samples" help:"Small copies of 16 evenly spaced frames, as pictures."`

	in      reader.Input // a Path reader's document lasts for one judgement, and so may keep it
	sampled []*picture.Picture
	print   string
}

// Stream is one stream of a file.
type Stream struct {
	Type        string `expr:"type" help:"video, audio, subtitle or data."`
	Codec       string `expr:"codec" help:"As ffprobe names it."`
	Profile     string `expr:"profile" help:"The codec's profile, such as High."`
	Width       int    `expr:"width" help:"The stored width in pixels."`
	Height      int    `expr:"height" help:"The stored height in pixels."`
	PixelFormat string `expr:"pixel_format" help:"Such as yuv420p."`
	Frames      int    `expr:"frames" help:"How many frames, or packets of sound, it has."`
	Rate        int    `expr:"rate" help:"A sound's samples a second."`
	Channels    int    `expr:"channels" help:"A sound's channels."`
	Language    string `expr:"language" help:"Its language tag."`
}

var ffmpeg = outside.Program{Name: "ffmpeg", Package: "ffmpeg"}

// Reader is video(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "video", Format: "a video", Subject: reader.Path, Detect: detect,
		Extensions: []string{".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".ogv", ".mpg", ".m4a", ".ogg", ".opus"},
		Help:       "A video, or any other file that the desktop's ffmpeg reads, such as Ogg sound or an EXR image.",
		Example:    `video("~/bars.mp4").codec == "h264" and video("~/bars.mp4").frame(0.5).colors.brightness > 10`,
		Readings: func(path string) []model.ReadingKey {
			return []model.ReadingKey{outside.Key(surveyCommand(path)), outside.Key(soundCommand(path))}
		},
	}, read)
}

func detect(in *reader.Input) bool {
	head := string(in.Head())
	for _, signature := range []string{"\x1a\x45\xdf\xa3", "OggS", "\x00\x00\x01\xba", "FLV\x01", "\x30\x26\xb2\x75", "\x76\x2f\x31\x01"} {
		if strings.HasPrefix(head, signature) {
			return true
		}
	}
	return len(head) >= 12 && (head[4:8] == "ftyp" || head[4:8] == "moov" || head[:4] == "RIFF" && head[8:12] == "AVI ")
}

func (v *Video) readSound(stream *Stream) (*sound.Sound, error) {
	return remembered(&v.in, soundCommand(v.in.Arg), func(output []byte) (*sound.Sound, error) {
		doc, err := audio.Decode(io.NewSectionReader(bytes.NewReader(output), 0, int64(len(output))))
		if err != nil {
			return nil, fmt.Errorf("its sound %w", err)
		}
		doc.Rate, doc.Channels = stream.Rate, stream.Channels
		return &doc.Sound, nil
	})
}

// Frame is the picture at a time.
func (v *Video) Frame(ctx context.Context, seconds float64) (*picture.Picture, error) {
	if v.Codec == "" || !(seconds >= 0 && seconds <= v.Duration) {
		return nil, fmt.Errorf("there is no frame at %g s: the video has %g s and the codec %q", seconds, v.Duration, v.Codec)
	}
	if v.Fingerprint != v.print {
		small := *v.Samples()[min(int(seconds/max(v.Duration, 1e-3)*sampleCount), sampleCount-1)]
		small.Width, small.Height = v.Width, v.Height
		return &small, nil
	}
	in := v.in
	in.Context = ctx
	return remembered(&in, frameCommand(in.Arg, seconds, v.FPS), func(output []byte) (*picture.Picture, error) {
		if len(output) == 0 {
			return nil, fmt.Errorf("there is no frame at %g s: the picture has ended", seconds)
		}
		doc, err := raster.Decode(output)
		if err != nil {
			return nil, err
		}
		return &doc.Picture, nil
	})
}

// Samples is the sampled frames as the facts have them: the fingerprint's own once that has been edited.
func (v *Video) Samples() []*picture.Picture {
	if v.Fingerprint == v.print {
		return v.sampled
	}
	return pictures(fingerprint.Decode(v.Fingerprint, sampleCount*printSide*printSide*3), printSide)
}

// pictures cuts a run of square RGB frames.
func pictures(rgb []byte, side int) (frames []*picture.Picture) {
	for ; len(rgb) >= 3*side*side; rgb = rgb[3*side*side:] {
		m := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			copy(m.Pix[4*i:], rgb[3*i:3*i+3])
			m.Pix[4*i+3] = 255
		}
		frames = append(frames, picture.New(m))
	}
	return frames
}

// Likeness is the least of the likenesses of the lengths, the frames and the sounds.
func (v *Video) Likeness(other *Video) (float64, error) {
	const noticedSeconds, lossy = 0.2, 1.5 // video is compressed harder than a still picture
	likeness := fingerprint.Likeness(math.Abs(v.Duration-other.Duration) / noticedSeconds)
	a, b := v.Samples(), other.Samples()
	if len(a) != len(b) {
		return 0, nil
	}
	for i := range a {
		likeness = min(likeness, fingerprint.Likeness(picture.Distance(a[i], b[i])/lossy))
	}
	first, err := v.Sound.Get()
	if err != nil {
		return 0, err
	}
	second, err := other.Sound.Get()
	switch {
	case err != nil:
		return 0, err
	case first != nil && second != nil:
		return min(likeness, first.Likeness(second)), nil
	case first != nil && !first.Silent() || second != nil && !second.Silent():
		return 0, nil
	}
	return likeness, nil
}
