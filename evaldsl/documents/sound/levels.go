package sound

import (
	"fmt"
	"math"
	"slices"
)

func decibels(power float64) float64 { return max(Floor, 10*math.Log10(power)) }

// loudness is the root of the amplitude: nearer to hearing than the amplitude is, and unlike dB, calm near silence.
func loudness(power float64) float64 { return math.Sqrt(math.Sqrt(power)) }

// power is the mean square between two times. What lies past the end is silence.
func (s *signal) power(from, to float64) float64 {
	first := max(0, int(from/s.step+0.5))
	last := max(int(to/s.step+0.5), first+1)
	sum, end := 0.0, int(math.Ceil(s.seconds/s.step))
	for _, blocks := range s.channels {
		for _, b := range blocks[min(first, len(blocks), end):min(last, len(blocks), end)] {
			sum += float64(b.power)
		}
	}
	return sum / float64((last-first)*len(s.channels))
}

func (s *signal) slices(n int) []float64 {
	powers, width := make([]float64, n), s.seconds/float64(n)
	for i := range powers {
		powers[i] = s.power(float64(i)*width, float64(i+1)*width)
	}
	return powers
}

// RMS is the level of the whole.
func (s *Sound) RMS() float64 { return decibels(s.current().slices(1)[0]) }

// Silent reports whether there is nothing to hear.
func (s *Sound) Silent() bool { return s.RMS() < -60 && s.Peak() < -40 }

// Peak is the level of the highest sample.
func (s *Sound) Peak() float64 {
	var peak float32
	for _, blocks := range s.current().channels {
		for _, b := range blocks {
			peak = max(peak, b.peak)
		}
	}
	return decibels(float64(peak) * float64(peak))
}

// Level is the level between two times.
func (s *Sound) Level(from, to float64) (float64, error) {
	part, err := s.current().between(from, to)
	if err != nil {
		return 0, err
	}
	return decibels(part.slices(1)[0]), nil
}

// Levels is the level of each of n slices.
func (s *Sound) Levels(n int) ([]float64, error) {
	if n < 1 || n > 100_000 {
		return nil, fmt.Errorf("the slices must number from 1 to 100,000, not %d", n)
	}
	levels := s.current().slices(n)
	for i := range levels {
		levels[i] = decibels(levels[i])
	}
	return levels, nil
}

// FadesIn reports whether the sound starts with a fade.
func (s *Sound) FadesIn(seconds float64) (bool, error) {
	part, err := s.current().between(0, seconds)
	return err == nil && rises(part.slices(5)), err
}

// FadesOut reports whether the sound ends with a fade.
func (s *Sound) FadesOut(seconds float64) (bool, error) {
	part, err := s.current().between(s.Duration-seconds, s.Duration)
	if err != nil {
		return false, err
	}
	powers := part.slices(5)
	slices.Reverse(powers)
	return rises(powers), nil
}

// rises tells a fade from a steady sound, a late start and a much shorter fade, and allows for music's own swell.
// The fifths of a straight fade lie 18, 9.5, 5 and 2 dB below the last.
func rises(powers []float64) bool {
	var db [5]float64
	for i, power := range powers {
		db[i] = decibels(power)
		if i > 0 && db[i] < db[i-1]-3 {
			return false
		}
	}
	top := max(db[3], db[4])
	between := func(level float64) bool { return level < top-1.5 && level > top-30 }
	return top > -60 && db[0] < top-9 && db[2] < top-1 && (between(db[1]) && between(db[2]) || between(db[2]) && between(db[3]))
}

// Stretch is a span of time.
type Stretch struct {
	Start    float64 `expr:"start" help:"When it starts, in seconds."`
	End      float64 `expr:"end" help:"When it ends, in seconds."`
	Duration float64 `expr:"duration" help:"How long it lasts, in seconds."`
}

// Silences lists the pauses.
func (s *Sound) Silences() []*Stretch {
	const perSecond, shortest, quiet = 100, 25, -50
	whole, found := s.current(), []*Stretch{}
	steps, start := int(min(whole.seconds, MaxSeconds)*perSecond+0.5), 0
	for i := 0; i <= steps; i++ {
		if i < steps && decibels(whole.power(float64(i)/perSecond, float64(i+1)/perSecond)) < quiet {
			continue
		}
		if i-start >= shortest {
			found = append(found, &Stretch{float64(start) / perSecond, float64(i) / perSecond, float64(i-start) / perSecond})
		}
		start = i + 1
	}
	return found
}
