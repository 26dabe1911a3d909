package audio

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/mewkiz/flac"

	"deskstudio/evaldsl/documents/sound"
)

func (doc *Audio) readFLAC(file *io.SectionReader) (*sound.Builder, error) {
	doc.readComments(file)
	stream, err := flac.New(bufio.NewReaderSize(file, 64<<10))
	if err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	channels := int(stream.Info.NChannels)
	doc.Encoding, doc.Bits = "flac", int(stream.Info.BitsPerSample)
	b, err := sound.NewBuilder(int(stream.Info.SampleRate), channels)
	if err != nil {
		return nil, err
	}
	var samples []float32
	for scale := 2 / float32(int64(1)<<doc.Bits); ; {
		frame, err := stream.ParseNext()
		switch {
		case errors.Is(err, io.EOF) && uint64(b.Frames()) >= stream.Info.NSamples:
			return b, nil
		case err != nil:
			return nil, fmt.Errorf("is damaged: %w", err)
		case len(frame.Subframes) != channels:
			return nil, errors.New("is damaged: its number of channels changes")
		}
		samples = append(samples[:0], make([]float32, channels*int(frame.BlockSize))...)
		for c, subframe := range frame.Subframes {
			for i, v := range subframe.Samples[:min(len(subframe.Samples), int(frame.BlockSize))] {
				samples[i*channels+c] = float32(v) * scale
			}
		}
		if err := b.Add(samples); err != nil {
			return nil, err
		}
	}
}
