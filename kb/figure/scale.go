package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// IsFinite reports whether v is neither NaN nor infinite, and so can be drawn.
func IsFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// A Scale maps the range of the values passed to Include onto [0, 1].
type Scale struct {
	Lo, Hi       float64
	IsLog        bool
	HasValues    bool
	HasFractions bool                 // some included value is not an integer
	Unit         string               // the suffix of a label
	FormatTick   func(float64) string // overrides the label format, if not nil
}

// CanPlot reports whether v is finite and, on a logarithmic scale, positive.
func (s Scale) CanPlot(v float64) bool { return IsFinite(v) && (!s.IsLog || v > 0) }

// Include extends the range to contain v, unless v cannot be plotted.
func (s *Scale) Include(v float64) {
	if !s.CanPlot(v) {
		return
	}
	if !s.HasValues {
		s.Lo, s.Hi = v, v
		s.HasValues = true
	}
	s.Lo, s.Hi = min(s.Lo, v), max(s.Hi, v)
	s.HasFractions = s.HasFractions || v != math.Trunc(v)
}

// HalfWidth returns (Hi - Lo) / 2, which is finite even if Hi - Lo overflows.
func (s Scale) HalfWidth() float64 { return s.Hi/2 - s.Lo/2 }

// IsDegenerate reports whether Lo and Hi are too close to place ticks between them.
func (s Scale) IsDegenerate() bool { return s.HalfWidth() <= max(1e-300, math.Abs(s.Hi)*1e-11) }

// Normalize maps v to [0, 1], with clamping. It returns 0.5 on a degenerate scale.
func (s Scale) Normalize(v float64) float64 {
	if s.IsDegenerate() {
		return 0.5
	}
	if s.IsLog {
		v, s.Lo, s.Hi = math.Log(v), math.Log(s.Lo), math.Log(s.Hi)
	}
	return max(0, min(1, (v/2-s.Lo/2)/s.HalfWidth()))
}

// Quantize returns the index of the nearest to v of count evenly spaced positions from Lo to
// Hi.
func (s Scale) Quantize(v float64, count int) int {
	return int(math.Round(s.Normalize(v) * float64(count-1)))
}

// ComputeTicks returns round tick values in ascending order, which divide the range into at
// most about maxSteps steps.
func (s Scale) ComputeTicks(maxSteps int) []float64 {
	switch {
	case !s.HasValues:
		return nil
	case s.IsDegenerate() && s.HasFractions:
		return []float64{roundSignificant(s.Lo, 6)}
	case s.IsDegenerate():
		return []float64{s.Lo}
	case s.IsLog && s.Hi/s.Lo >= 100:
		lo, hi := math.Log10(s.Lo), math.Log10(s.Hi)
		powers := listMultiples(math.Ceil((hi-lo)/float64(maxSteps)-epsilon), lo, hi)
		for i, p := range powers {
			powers[i] = math.Pow10(int(p))
		}
		return powers
	}
	ticks := listMultiples(chooseTickStep(s.HalfWidth()/float64(maxSteps)*2, s.HasFractions), s.Lo, s.Hi)
	return slices.DeleteFunc(ticks, func(v float64) bool { return !s.CanPlot(v) })
}

const epsilon = 1e-9 // rounding tolerance: 0.3 / 0.1 is slightly less than 3

// listMultiples returns the multiples of step in [lo, hi].
func listMultiples(step, lo, hi float64) []float64 {
	var values []float64
	for k := math.Ceil(lo/step - epsilon); k <= hi/step+epsilon; k++ {
		values = append(values, k*step)
	}
	return values
}

// chooseTickStep returns the smallest of 1, 2, 2.5 or 5 times a power of ten that is at least
// minStep. The step is an integer unless allowFractions is true.
func chooseTickStep(minStep float64, allowFractions bool) float64 {
	if !allowFractions {
		minStep = max(minStep, 1)
	}
	power := math.Pow10(int(math.Floor(math.Log10(minStep))))
	for _, m := range []float64{1, 2, 2.5, 5} {
		if step := m * power; step >= minStep && (allowFractions || step != 2.5) {
			return step
		}
	}
	return 10 * power
}

// FormatLabel formats v as a short axis label, such as 0.25, 2026, 10k or 1e-6.
func (s Scale) FormatLabel(v float64) string {
	if s.FormatTick != nil {
		return s.FormatTick(v)
	}
	return s.formatCompact(v) + s.Unit
}

// formatCompact formats v without the unit, using an exponent for extreme magnitudes and an SI
// suffix on a large scale.
func (s Scale) formatCompact(v float64) string {
	magnitude := math.Abs(v)
	switch {
	case v == 0:
		return "0"
	case magnitude < 1e-4 || magnitude >= 1e15:
		return strings.NewReplacer("e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(roundSignificant(v, 13), 'e', -1, 64))
	}
	text := strconv.FormatFloat(roundSignificant(v, 13), 'f', -1, 64)
	if magnitude < 1e3 || max(-s.Lo, s.Hi) < 1e4 {
		return text
	}
	thousands := 1
	for magnitude >= math.Pow10(3*thousands+3) {
		thousands++
	}
	abbreviated := strconv.FormatFloat(roundSignificant(v/math.Pow10(3*thousands), 13), 'f', -1, 64) + " kMGT"[thousands:thousands+1]
	if len(abbreviated) <= len(text) {
		return abbreviated
	}
	return text
}

// FormatEndpoint formats v, an end of the scale, with enough digits to distinguish it from the
// other end.
func (s Scale) FormatEndpoint(v float64) string {
	digits := 4
	if !s.IsDegenerate() && v != 0 {
		digits += max(0, int(math.Log10(math.Abs(v)/s.HalfWidth())))
	}
	return s.FormatLabel(roundSignificant(v, digits))
}

// roundSignificant rounds v to the given number of significant digits.
func roundSignificant(v float64, digits int) float64 {
	r, err := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	if err != nil { // rounding overflowed float64
		return v
	}
	return r
}
