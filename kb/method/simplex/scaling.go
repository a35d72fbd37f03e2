package simplex

import "math"

// A scaling converts between a program and an equivalent one whose numbers are near 1. Each factor is
// a power of two, so the conversion is exact.
type scaling struct {
	units    []float64 // by variable: the unscaled value of a scaled 1
	costUnit float64
}

// A magnitudeRange is the least and the greatest of some nonzero magnitudes.
type magnitudeRange struct{ least, greatest float64 }

func (r *magnitudeRange) include(x float64) {
	x = math.Abs(x)
	if x == 0 || math.IsInf(x, 0) {
		return
	}
	if r.least == 0 || x < r.least {
		r.least = x
	}
	r.greatest = max(r.greatest, x)
}

// getCenter returns the power of two nearest to the range's geometric mean, or 1 if it is empty.
func (r magnitudeRange) getCenter() float64 {
	if r.greatest == 0 {
		return 1
	}
	return math.Exp2(math.Round((math.Log2(r.least) + math.Log2(r.greatest)) / 2))
}

// computeScaling centers the magnitudes of each row and each column in turn, and then those of the
// rows' bounds and of the costs.
func computeScaling(problem Problem) scaling {
	const passCount = 4
	columnCount := len(problem.Costs)
	units := make([]float64, len(problem.Lower))
	for variable := range units {
		units[variable] = 1
	}
	for range passCount {
		columnRanges := make([]magnitudeRange, columnCount)
		for i, row := range problem.Rows {
			var rowRange magnitudeRange
			for _, entry := range row {
				rowRange.include(entry.Value * units[entry.Index])
			}
			units[columnCount+i] = rowRange.getCenter()
			for _, entry := range row {
				columnRanges[entry.Index].include(entry.Value / units[columnCount+i])
			}
		}
		for column, columnRange := range columnRanges {
			units[column] = 1 / columnRange.getCenter()
		}
	}
	var bounds, costs magnitudeRange
	for logical := columnCount; logical < len(units); logical++ {
		bounds.include(problem.Lower[logical] / units[logical])
		bounds.include(problem.Upper[logical] / units[logical])
	}
	for variable := range units {
		units[variable] *= bounds.getCenter()
	}
	for column, cost := range problem.Costs {
		costs.include(cost * units[column])
	}
	return scaling{units, costs.getCenter()}
}

// GetUnits returns the typical magnitudes of a variable and of its cost, to which the tolerances are
// proportional.
func (s *Solver) GetUnits() (valueUnit, costUnit float64) {
	var units magnitudeRange
	for _, unit := range s.scaling.units {
		units.include(unit)
	}
	return units.getCenter(), s.scaling.costUnit / units.getCenter()
}

// GetScaleFactor returns the magnitude of variable to which its tolerance is proportional.
func (s *Solver) GetScaleFactor(variable int) float64 { return s.scaling.units[variable] }
