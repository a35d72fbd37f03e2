package series

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// FindDominantPeriod returns the period, in items, of the highest peak in the periodogram of
// values, which must have at least two items. It is at least 2.
func FindDominantPeriod(values []float64) float64 {
	spectrum := make([]complex128, 1<<bits.Len(uint(2*len(values)-1))) // zero padding halves the bin width
	mean := Mean(values)
	for i, v := range values {
		spectrum[i] = complex(v-mean, 0)
	}
	transformInPlace(spectrum)
	getPower := func(bin int) float64 { return real(spectrum[bin] * cmplx.Conj(spectrum[bin])) }
	peak := 1
	for bin := 2; bin <= len(spectrum)/2; bin++ {
		if getPower(bin) > getPower(peak) {
			peak = bin
		}
	}
	before, at, after := cmplx.Abs(spectrum[peak-1]), cmplx.Abs(spectrum[peak]), cmplx.Abs(spectrum[peak+1])
	offset := 0.0
	if curvature := 2*at - before - after; curvature > 0 {
		offset = (after - before) / (2 * curvature) // the vertex of the parabola through the three bins
	}
	return max(2, float64(len(spectrum))/(float64(peak)+offset))
}

// transformInPlace computes the discrete Fourier transform of values, whose length must be a power
// of two, by the radix-2 Cooley-Tukey algorithm.
func transformInPlace(values []complex128) {
	shift := bits.LeadingZeros(uint(len(values))) + 1
	for i := range values {
		if reversed := int(bits.Reverse(uint(i)) >> shift); reversed > i {
			values[i], values[reversed] = values[reversed], values[i]
		}
	}
	for half := 1; half < len(values); half *= 2 {
		rotation := cmplx.Rect(1, -math.Pi/float64(half))
		for start := 0; start < len(values); start += 2 * half {
			twiddle := complex(1, 0)
			for i := start; i < start+half; i++ {
				term := twiddle * values[i+half]
				values[i], values[i+half] = values[i]+term, values[i]-term
				twiddle *= rotation
			}
		}
	}
}

// MeasureAmplitude returns the amplitude of the Fourier component of values, less their mean, that
// has the given period. values must not be empty, and period must be at least 2.
func MeasureAmplitude(values []float64, period float64) float64 {
	mean := Mean(values)
	rotation := cmplx.Rect(1, 2*math.Pi/period)
	phasor := complex(1, 0)
	var component complex128
	for _, v := range values {
		component += complex(v-mean, 0) * phasor
		phasor *= rotation
	}
	amplitude := cmplx.Abs(component) / float64(len(values))
	if period == 2 { // the Nyquist frequency has no negative counterpart
		return amplitude
	}
	return 2 * amplitude
}
