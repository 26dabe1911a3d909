// Package audio reads WAV, FLAC and MP3 files as a stream. It imports reader and sound.
package audio

import (
	"errors"
	"io"

	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/reader"
)

// Audio is a sound file.
type Audio struct {
	Format   string            `expr:"format" help:"What the content is, whatever the name says: wav, flac or mp3."`
	Encoding string            `expr:"encoding" help:"How samples are stored: pcm, float, ulaw, alaw, flac or mp3."`
	Bits     int               `expr:"bits" help:"The bits of a sample; 0 for MP3."`
	Bitrate  int               `expr:"bitrate" fact:"incidental" help:"An MP3's mean kilobits a second; otherwise 0."`
	Tags     map[string]string `expr:"tags" fact:"sparse" help:"Those of title, artist, album, date, genre and track that are set."`
	Comment  string            `expr:"comment" fact:"incidental" help:"The comment tag, in which programs often sign their work."`
	sound.Sound
}

var errCutShort = errors.New("is cut short")

// Reader is audio(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "audio", Format: "a WAV, FLAC or MP3 sound", Extensions: []string{".wav", ".flac", ".mp3"},
		Detect:  func(in *reader.Input) bool { return formatOf(in.Head()) != "" },
		Help:    "A WAV, FLAC or MP3 file. For other formats, use video(path).sound.",
		Example: `audio("~/tone.wav").duration > 1 and audio("~/tone.wav").level(0, 1) > -30`,
	}, func(in *reader.Input) (*Audio, error) {
		doc, err := Decode(io.NewSectionReader(in, 0, in.Entry.Size))
		if err == nil {
			in.Weight += doc.Weight()
		}
		return doc, err
	})
}

func formatOf(head []byte) string {
	switch text := string(head); {
	case len(text) < 12:
		return ""
	case text[:4] == "RIFF" && text[8:12] == "WAVE":
		return "wav"
	case text[:4] == "fLaC":
		return "flac"
	case text[:3] == "ID3" && head[3] <= 4, frameAt(head).size > 0:
		return "mp3"
	}
	return ""
}

// Decode reads a whole sound.
func Decode(file *io.SectionReader) (*Audio, error) {
	head := make([]byte, 12)
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, errCutShort
	}
	doc := &Audio{Format: formatOf(head), Tags: map[string]string{}}
	read := map[string]func(*io.SectionReader) (*sound.Builder, error){"wav": doc.readWAV, "flac": doc.readFLAC, "mp3": doc.readMP3}[doc.Format]
	if read == nil {
		return nil, errors.New("is not a WAV, FLAC or MP3 sound")
	}
	samples, err := read(file)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errCutShort
	} else if err != nil {
		return nil, err
	}
	doc.Sound = *samples.Sound()
	return doc, nil
}
