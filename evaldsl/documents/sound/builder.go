package sound

import (
	"fmt"
	"math"
)

// MaxSeconds bounds the length of a sound times its channels.
const MaxSeconds = 12 * 3600

const (
	blocksPerSecond   = 500
	excerptsPerSecond = 25
	maxExcerpts       = 1024
)

// Builder takes samples in order, and keeps what the measures need.
type Builder struct {
	rate, blockSize int
	frames          int
	channels        [][]block
	excerpts        excerpts
}

// NewBuilder starts a sound.
func NewBuilder(rate, channels int) (*Builder, error) {
	if rate < 1000 || rate > 768_000 || channels < 1 || channels > 32 {
		return nil, fmt.Errorf("has %d channels at %d Hz, and the limits are 32 channels and 1 to 768 kHz", channels, rate)
	}
	return &Builder{
		rate: rate, blockSize: rate / blocksPerSecond, channels: make([][]block, channels),
		excerpts: excerpts{rate: rate, size: rate / excerptsPerSecond, every: 1},
	}, nil
}

// Frames is how many samples each channel has so far.
func (b *Builder) Frames() int { return b.frames }

// Fits refuses a length, in frames, that is past the limit.
func (b *Builder) Fits(frames int) error {
	if frames > MaxSeconds*min(b.rate, 48_000)/len(b.channels) {
		return fmt.Errorf("is too long: the limit is %d hours of mono, or %d of stereo, at up to 48 kHz", MaxSeconds/3600, MaxSeconds/7200)
	}
	return nil
}

// Add takes whole frames of interleaved samples from -1 to 1.
func (b *Builder) Add(samples []float32) error {
	n := len(b.channels)
	if err := b.Fits(b.frames + len(samples)/n); err != nil {
		return err
	}
	b.excerpts.add(samples, n, b.frames)
	for len(samples) >= n {
		filled := b.frames % b.blockSize
		count := min(b.blockSize-filled, len(samples)/n)
		run := samples[:count*n]
		for c := range b.channels {
			if filled == 0 {
				b.channels[c] = append(b.channels[c], block{})
			}
			var squares float32
			var peak uint32 // the bits of positive floats are in their order
			for i := c; i < len(run); i += n {
				squares += run[i] * run[i]
				peak = max(peak, math.Float32bits(run[i])&^(1<<31))
			}
			last := &b.channels[c][len(b.channels[c])-1]
			last.power, last.peak = last.power+squares/float32(b.blockSize), max(last.peak, math.Float32frombits(peak))
		}
		b.frames, samples = b.frames+count, samples[count*n:]
	}
	return nil
}

// Sound ends the sound.
func (b *Builder) Sound() *Sound {
	rate := float64(b.rate)
	return soundOf(&signal{seconds: float64(b.frames) / rate, step: float64(b.blockSize) / rate, channels: b.channels, excerpts: &b.excerpts}, b.rate)
}

// excerpts is evenly spaced runs of the mono mix, from which the spectrum is taken. A short sound is kept whole.
type excerpts struct {
	rate, size int
	every      int // one run in this many is kept
	runs       [][]float32
}

func (e *excerpts) add(samples []float32, channels, frame int) {
	for len(samples) >= channels {
		index, filled := frame/e.size, frame%e.size
		count := min(e.size-filled, len(samples)/channels)
		if filled == 0 && index%e.every == 0 {
			if len(e.runs) == maxExcerpts {
				for i := range maxExcerpts / 2 {
					e.runs[i] = e.runs[2*i]
				}
				e.runs, e.every = e.runs[:maxExcerpts/2], 2*e.every
			}
			e.runs = append(e.runs, make([]float32, e.size))
		}
		if index%e.every == 0 {
			mix(e.runs[len(e.runs)-1][filled:filled+count], samples, channels)
		}
		frame, samples = frame+count, samples[count*channels:]
	}
}

func mix(mono, samples []float32, channels int) {
	if channels == 1 {
		copy(mono, samples)
		return
	}
	for i := range mono {
		var sum float32
		for _, v := range samples[i*channels:][:channels] {
			sum += v
		}
		mono[i] = sum / float32(channels)
	}
}
