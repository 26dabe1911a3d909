// Package sound is the sound of an audio file, a track or a video, and what can be measured on it.
// It keeps levels and excerpts, not samples, so an hour takes tens of megabytes. It imports facts and fingerprint only.
package sound

import (
	"fmt"
	"math"

	"deskstudio/evaldsl/documents/fingerprint"
	"deskstudio/evaldsl/facts"
)

// Floor is the level of silence, in dB.
const Floor = -120

// The fingerprint is the levels of the first and last channel in printSlices slices each, then printBands of the spectrum.
const (
	printSlices = 48
	printBands  = 16
)

// Sound is a stretch of audio. Every measure follows an edit of its fingerprint or duration.
type Sound struct {
	Duration    float64 `expr:"duration" fact:"tol=0.06" help:"The length in seconds."`
	Rate        int     `expr:"rate" help:"The samples a second."`
	Channels    int     `expr:"channels" help:"1 for mono, 2 for stereo."`
	Fingerprint string  `expr:"fingerprint" fact:"tol=6" help:"The level over time, left and right, and the spectrum, in hex. It stands for the samples when documents are compared; in a check, use likeness."`

	_ facts.Method `expr:"likeness" help:"likeness(other): from 0 to 1, how alike two sounds are in length, level over time and pitch. Dither, resampling and good compression stay above 0.97; a shift, a fade or 1 dB of gain does not."`
	_ facts.Method `expr:"rms" help:"The RMS level of the whole, over all channels, in dB below full scale. Silence is -120."`
	_ facts.Method `expr:"peak" help:"The highest sample, in dB below full scale."`
	_ facts.Method `expr:"level" help:"level(from, to): the RMS level in dB between two times in seconds."`
	_ facts.Method `expr:"levels" help:"levels(n): the RMS level in dB of each of n equal slices."`
	_ facts.Method `expr:"part" help:"part(from, to): the sound between two times in seconds."`
	_ facts.Method `expr:"channel" help:"channel(i): one channel as a sound; 0 is the left. Its pitch is that of the mix."`
	_ facts.Method `expr:"fades_in" help:"fades_in(seconds): whether the level rises gradually from near silence over the first seconds."`
	_ facts.Method `expr:"fades_out" help:"fades_out(seconds): whether the level falls gradually to near silence over the last seconds."`
	_ facts.Method `expr:"silent" help:"Whether the whole is below -60 dB."`
	_ facts.Method `expr:"silences" help:"Each stretch of a quarter of a second or more that stays below -50 dB."`
	_ facts.Method `expr:"pitch" help:"The strongest frequency in Hz, or 0 for silence."`

	original *signal
	print    string
}

// block is one channel over a short time.
type block struct{ power, peak float32 }

// signal is what is kept of the samples.
type signal struct {
	seconds  float64
	step     float64   // the seconds of a block
	channels [][]block // of equal lengths
	start    float64   // of this part, on the clock of its excerpts
	excerpts *excerpts // nil where the spectrum is not known
}

func soundOf(s *signal, rate int) *Sound {
	measures := make([]byte, 0, 2*printSlices+printBands)
	for _, side := range s.sides() {
		for _, power := range side.slices(printSlices) {
			measures = append(measures, uint8(min(255, 255*loudness(power)+0.5)))
		}
	}
	spectrum := s.bands(0, s.seconds, printBands)
	for _, power := range spectrum {
		measures = append(measures, uint8(min(255, 128*math.Sqrt(power)+0.5)))
	}
	text := fingerprint.Encode(measures)
	return &Sound{Duration: s.seconds, Rate: rate, Channels: len(s.channels), Fingerprint: text, original: s, print: text}
}

// current is the signal as the facts have it: rebuilt from the fingerprint once that has been edited.
func (s *Sound) current() *signal {
	if s.original != nil && s.print == s.Fingerprint {
		if s.Duration == s.original.seconds {
			return s.original
		}
		cut := *s.original
		cut.seconds = max(s.Duration, 0)
		return &cut
	}
	measures := fingerprint.Decode(s.Fingerprint, 2*printSlices+printBands)
	rebuilt := &signal{seconds: max(s.Duration, 0), step: max(s.Duration, 1e-3) / printSlices}
	for side := range min(max(s.Channels, 1), 2) {
		blocks := make([]block, printSlices)
		for i := range blocks {
			amplitude := float32(math.Pow(float64(measures[side*printSlices+i])/255, 2))
			blocks[i] = block{amplitude * amplitude, amplitude}
		}
		rebuilt.channels = append(rebuilt.channels, blocks)
	}
	return rebuilt
}

func (s *signal) channel(i int) *signal {
	one := *s
	one.channels = s.channels[i : i+1]
	return &one
}

func (s *signal) sides() [2]*signal {
	return [2]*signal{s.channel(0), s.channel(min(1, len(s.channels)-1))}
}

// between lets a window end a little late, as one that was written for a round length does.
func (s *signal) between(from, to float64) (*signal, error) {
	const late = 0.1
	if !(from >= 0 && from < to && from < s.seconds && to <= s.seconds+late) {
		return nil, fmt.Errorf("%g s to %g s is not inside the sound, which lasts %.3f s", from, to, s.seconds)
	}
	part := &signal{seconds: min(to, s.seconds) - from, step: s.step, start: s.start + from, excerpts: s.excerpts}
	for _, blocks := range s.channels {
		first := min(int(from/s.step+0.5), len(blocks))
		part.channels = append(part.channels, blocks[first:min(max(int(to/s.step+0.5), first+1), len(blocks))])
	}
	return part, nil
}

// Part is the sound between two times.
func (s *Sound) Part(from, to float64) (*Sound, error) {
	part, err := s.current().between(from, to)
	if err != nil {
		return nil, err
	}
	return soundOf(part, s.Rate), nil
}

// Channel is one channel alone.
func (s *Sound) Channel(i int) (*Sound, error) {
	whole := s.current()
	if i < 0 || i >= len(whole.channels) {
		return nil, fmt.Errorf("there is no channel %d: the sound has %d, counted from 0", i, len(whole.channels))
	}
	return soundOf(whole.channel(i), s.Rate), nil
}

// Weight is roughly the bytes that the sound holds.
func (s *Sound) Weight() int64 {
	return int64(s.Duration*blocksPerSecond*8)*int64(s.Channels) + int64(min(s.Duration, maxExcerpts/excerptsPerSecond)*4)*int64(s.Rate)
}
