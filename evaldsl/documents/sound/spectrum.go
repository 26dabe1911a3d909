package sound

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
)

// The bands lie between these frequencies, which any rate from 8 kHz up can hold.
const lowest, highest = 50, 3600

// spectrum is the power in each bin between two times, and a bin's width in Hz. It is nil where nothing is known.
// An excerpt lasts as long at any rate, so the bins of any two sounds agree.
func (s *signal) spectrum(from, to float64) (powers []float64, hertz float64) {
	const enough = 32
	e := s.excerpts
	if e == nil {
		return nil, 0
	}
	apart := float64(e.size*e.every) / float64(e.rate)
	first := min(int((s.start+from)/apart+0.5), len(e.runs))
	runs := e.runs[first:min(max(int((s.start+to)/apart+0.5), first+1), len(e.runs))]
	fft, samples := fourier.NewFFT(e.size), make([]float64, e.size)
	taper := window.Hann(slices.Repeat([]float64{1}, e.size))
	bins := make([]complex128, e.size/2+1)
	powers = make([]float64, len(bins))
	for i, n := 0, min(len(runs), enough); i < n; i++ {
		for j, v := range runs[(2*i+1)*len(runs)/(2*n)] {
			samples[j] = float64(v) * taper[j]
		}
		for j, c := range fft.Coefficients(bins, samples) {
			powers[j] += real(c)*real(c) + imag(c)*imag(c)
		}
	}
	return powers, float64(e.rate) / float64(e.size)
}

// bands shares the power among n overlapping bands of equal musical width. They sum to 1, or to 0 in silence.
func (s *signal) bands(from, to float64, n int) []float64 {
	bands, total := make([]float64, n), 0.0
	if decibels(s.power(from, to)) < -60 {
		return bands
	}
	powers, hertz := s.spectrum(from, to)
	for bin := 1; bin < len(powers); bin++ {
		place := float64(n-1) * min(1, max(0, math.Log(float64(bin)*hertz/lowest)/math.Log(highest/lowest)))
		below := min(int(place), n-2)
		bands[below] += powers[bin] * (float64(below+1) - place)
		bands[below+1] += powers[bin] * (place - float64(below))
		total += powers[bin]
	}
	for i := 0; i < n && total > 0; i++ {
		bands[i] /= total
	}
	return bands
}

// Pitch is the strongest frequency, placed between its bins by a parabola.
func (s *Sound) Pitch() float64 {
	whole := s.current()
	powers, hertz := whole.spectrum(0, whole.seconds)
	if len(powers) < 3 || s.Silent() {
		return 0
	}
	inner := powers[1 : len(powers)-1]
	bin := 1 + slices.Index(inner, slices.Max(inner))
	if bin == 0 {
		return 0
	}
	a, b, c := math.Log(powers[bin-1]), math.Log(powers[bin]), math.Log(powers[bin+1])
	offset := (a - c) / (2 * (a - 2*b + c))
	if !(math.Abs(offset) <= 1) {
		offset = 0
	}
	return math.Round((float64(bin)+offset)*hertz*10) / 10
}
