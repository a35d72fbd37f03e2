package check

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"idss/kb"
	"idss/kb/value"
)

// The typical values of numbers about which a base gives no hint.
const (
	typicalAmount   = 10_000
	typicalFraction = 0.1
	typicalNumber   = 10
)

// daysBetweenDates separates the typical answers to successive date questions, which therefore
// stay in the order in which they are declared.
const daysBetweenDates = 3 * 365

var firstTypicalDate = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

// TypicalValues caches a plausible answer to each question of a base.
type TypicalValues struct {
	base   *kb.Base
	byFact map[*kb.Fact]value.Value
	// byUnit holds the sorted magnitudes that the base states for the questions of each unit.
	byUnit map[value.LocalizedText][]float64
}

// NewTypicalValues returns the typical answers for base.
func NewTypicalValues(base *kb.Base) *TypicalValues {
	t := &TypicalValues{base: base, byFact: map[*kb.Fact]value.Value{}, byUnit: map[value.LocalizedText][]float64{}}
	date := firstTypicalDate
	for _, fact := range base.Facts {
		if !fact.IsAsked || fact.IsMetadata {
			continue
		}
		if fact.Type.Kind == value.Date {
			t.byFact[fact], _ = fact.Domain.FindNearest(value.DateFromTime(date))
			date = date.AddDate(0, 0, daysBetweenDates)
		}
		if magnitude, isStated := t.findStatedMagnitude(fact); isStated && fact.Unit != (value.LocalizedText{}) {
			t.byUnit[fact.Unit] = append(t.byUnit[fact.Unit], magnitude)
		}
	}
	for _, magnitudes := range t.byUnit {
		slices.Sort(magnitudes)
	}
	return t
}

// listConstants returns the sorted constants that the base compares fact with.
func (t *TypicalValues) listConstants(fact *kb.Fact) []value.Value {
	if comparands := t.base.FindComparands(fact); comparands != nil {
		return comparands.Constants
	}
	return nil
}

// findStatedMagnitude returns the median non-zero constant of the number fact, or else the middle
// of its bounds.
func (t *TypicalValues) findStatedMagnitude(fact *kb.Fact) (magnitude float64, isStated bool) {
	if fact.Type.Kind != value.Number || len(fact.Domain.Intervals) == 0 {
		return 0, false
	}
	constants := slices.DeleteFunc(slices.Clone(t.listConstants(fact)), func(v value.Value) bool { return v.IsInfinite() || v.Sign() == 0 })
	low, high := fact.Domain.Intervals.Lo().Value, fact.Domain.Intervals.Hi().Value
	switch {
	case len(constants) > 0:
		return constants[len(constants)/2].Float64(), true
	case low.IsInfinite() || high.IsInfinite():
		return 0, false
	case low.Sign() > 0:
		return math.Sqrt(low.Float64() * high.Float64()), true
	}
	return (low.Float64() + high.Float64()) / 2, true
}

// Get returns the typical answer to fact, or the zero Value if it has none.
func (t *TypicalValues) Get(fact *kb.Fact) value.Value {
	if _, isCached := t.byFact[fact]; !isCached {
		t.byFact[fact] = t.compute(fact)
	}
	return t.byFact[fact]
}

func (t *TypicalValues) compute(fact *kb.Fact) value.Value {
	if !isScalarQuestion(fact) {
		return value.Value{}
	}
	if fact.Default != nil && fact.Default.IsConcrete() {
		return fact.Default.Value
	}
	if fact.Type.Kind == value.Boolean {
		return value.False
	}
	magnitude, isStated := t.findStatedMagnitude(fact)
	switch others := t.byUnit[fact.Unit]; {
	case isStated || fact.Type.Kind != value.Number:
	case len(others) > 0:
		magnitude = others[len(others)/2]
	case fact.IsPercent():
		magnitude = typicalFraction
	case fact.IsShownAsMoney():
		magnitude = typicalAmount
	default:
		magnitude = typicalNumber
	}
	return roundIntoDomain(fact, magnitude)
}

// Sample returns a random plausible answer to the scalar question fact: one of its constants, or
// a number within a factor of spread of the typical one.
func (t *TypicalValues) Sample(fact *kb.Fact, spread float64, r *rand.Rand) value.Value {
	typical, constants := t.Get(fact), t.listConstants(fact)
	var target value.Value
	switch kind := fact.Type.Kind; {
	case kind == value.Boolean:
		return value.Bool(r.IntN(2) == 0)
	case kind == value.Choice:
		target = value.Int(r.Int64N(int64(len(fact.Type.Enum.Options))))
	case len(constants) > 0 && r.IntN(4) == 0:
		target = constants[r.IntN(len(constants))]
	case !typical.IsConcrete():
		return typical
	case kind == value.Date:
		target = value.Add(typical, value.Int(r.Int64N(daysBetweenDates)))
	default:
		return roundIntoDomain(fact, typical.Float64()*math.Pow(spread, 2*r.Float64()-1))
	}
	nearest, _ := fact.Domain.FindNearest(target)
	return nearest
}

// roundIntoDomain returns the allowed answer to fact that is nearest to x, rounded to two
// significant digits.
func roundIntoDomain(fact *kb.Fact, x float64) value.Value {
	rounded, _ := value.ParseNumber(strconv.FormatFloat(x, 'e', 1, 64)) // the zero Value if x is not finite
	nearest, _ := fact.Domain.FindNearest(rounded)
	return nearest
}

// isScalarQuestion reports whether fact is asked, and takes one Boolean, choice, number or date.
func isScalarQuestion(fact *kb.Fact) bool {
	return fact.IsAsked && !fact.IsMetadata && fact.HypothesisType == nil && fact.Job == nil && fact.Type.Kind < value.List && fact.Type.Kind != value.Text
}
