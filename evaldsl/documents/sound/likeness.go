package sound

import (
	"math"
	"slices"

	"deskstudio/evaldsl/documents/fingerprint"
)

// Audible is a sound, or a document that is one.
type Audible interface{ sound() *Sound }

func (s *Sound) sound() *Sound { return s }

// What can just be told apart.
const (
	noticedSeconds  = 0.1
	noticedAtOnce   = 0.15 // of the loudest moment's loudness
	noticedGain     = 0.8  // dB
	noticedSpectrum = 0.25 // as the Hellinger distance of the bands
)

// Likeness goes by the worst moment as well as the whole, so that a short fade is not averaged away.
func (s *Sound) Likeness(other Audible) float64 {
	a, b := s.current(), other.sound().current()
	distances := []float64{math.Abs(a.seconds-b.seconds) / noticedSeconds, spectralDistance(a, b) / noticedSpectrum}
	for i, left := range a.sides() {
		right := b.sides()[i]
		gain := max(-60, decibels(left.slices(1)[0])) - max(-60, decibels(right.slices(1)[0]))
		distances = append(distances, math.Abs(gain)/noticedGain, envelopeDistance(left, right)/noticedAtOnce)
	}
	return fingerprint.Likeness(distances...)
}

// envelopeDistance is how far one level strays from the other's at about the same time.
func envelopeDistance(a, b *signal) float64 {
	const quietest = 0.1 // the loudness of -40 dB
	seconds := min(a.seconds, b.seconds, MaxSeconds)
	step := max(0.03, a.step, b.step)
	envelope := func(s *signal) []float64 {
		levels := make([]float64, max(1, int(seconds/step)-1))
		for i := range levels {
			levels[i] = loudness(s.power(float64(i)*step, float64(i+2)*step))
		}
		return levels
	}
	x, y := envelope(a), envelope(b)
	stray := func(level float64, near []float64) float64 {
		return max(0, level-slices.Max(near), slices.Min(near)-level)
	}
	worst := 0.0
	for i := range x {
		from, to := max(0, i-1), min(len(x), i+2)
		worst = max(worst, stray(x[i], y[from:to]), stray(y[i], x[from:to]))
	}
	return worst / max(quietest, slices.Max(x), slices.Max(y))
}

// spectralDistance is the mean distance of the spectra over the sounds' length, weighted by their power.
func spectralDistance(a, b *signal) float64 {
	const bands = 48
	seconds := min(a.seconds, b.seconds)
	parts := min(max(int(seconds/0.5), 1), 16)
	var sum, weights float64
	for i := range parts {
		from, to := seconds*float64(i)/float64(parts), seconds*float64(i+1)/float64(parts)
		x, y, squares := a.bands(from, to, bands), b.bands(from, to, bands), 0.0
		for band := range x {
			squares += math.Pow(math.Sqrt(x[band])-math.Sqrt(y[band]), 2) / 2
		}
		weight := a.power(from, to) + b.power(from, to)
		sum, weights = sum+weight*squares, weights+weight
	}
	if weights == 0 {
		return 0
	}
	return math.Sqrt(sum / weights)
}
