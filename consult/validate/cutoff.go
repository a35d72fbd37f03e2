package validate

import (
	"strconv"

	"idss/kb/value"
)

// maxCutoffDecimals is the most decimal places that value.Round accepts.
const maxCutoffDecimals = 300

// findThreshold returns a value that approves exactly the rows of the bands up to bandIndex, and the
// format that displays it without rounding. A number has the fewest decimal places that do so, but no
// fewer than its fact declares.
func (r *Result) findThreshold(bandIndex int) (value.Value, value.FormatSpec) {
	spec, lastApproved := r.fact.FormatSpec, r.getScore(r.bands[bandIndex].Max)
	if !isNumeric(r.fact) {
		return lastApproved, spec
	}
	if !spec.HasDecimals {
		spec.HasDecimals, spec.Decimals = true, 0
	}
	percentDecimals := 0
	if spec.IsPercent() {
		percentDecimals = 2
	}
	for ; spec.Decimals+percentDecimals <= maxCutoffDecimals; spec.Decimals++ {
		threshold := r.roundTowardsRisk(lastApproved, spec.Decimals+percentDecimals)
		if bandIndex == len(r.bands)-1 || !r.isApproved(r.getScore(r.bands[bandIndex+1].Min), threshold) {
			return threshold, spec
		}
	}
	spec.HasDecimals = false
	return lastApproved, spec
}

// isApproved reports whether score is at least as safe as threshold.
func (r *Result) isApproved(score, threshold value.Value) bool {
	if r.isHigherRiskier {
		return value.Compare(score, threshold) <= 0
	}
	return value.Compare(score, threshold) >= 0
}

// roundTowardsRisk returns the safest number with decimalCount decimal places that approves score.
func (r *Result) roundTowardsRisk(score value.Value, decimalCount int) value.Value {
	rounded := value.Round.Apply(convertToExact(score), value.Int(int64(decimalCount)))
	switch {
	case r.isApproved(score, rounded):
		return rounded
	case r.isHigherRiskier:
		return value.Add(rounded, value.PowerOfTen(-decimalCount))
	}
	return value.Sub(rounded, value.PowerOfTen(-decimalCount))
}

// convertToExact returns a floating-point score as the shortest decimal that identifies it, so that
// scaling it adds no rounding error. It returns any other score unchanged.
func convertToExact(score value.Value) value.Value {
	if score.IsExact() {
		return score
	}
	spec := value.FormatSpec{Type: value.Type{Kind: value.Number}}
	exact, err := spec.Parse(strconv.FormatFloat(score.Float64(), 'e', -1, 64), false)
	if err != nil {
		return score
	}
	return exact
}
