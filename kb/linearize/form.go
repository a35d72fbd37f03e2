package linearize

import (
	"cmp"
	"math/big"
	"slices"

	"idss/kb/method/linear"
	"idss/kb/value"
)

// A form is a constant plus a sum of terms, in which a column may occur more than once.
type form struct {
	constant value.Value
	terms    []term
}

type term struct {
	column      int
	coefficient value.Value
}

func newConstant(constant value.Value) form { return form{constant: constant} }

func newColumnForm(column int) form { return form{zero, []term{{column, one}}} }

// addMultiple adds factor × other to f, which must not share its terms.
func (f *form) addMultiple(other form, factor value.Value) {
	f.constant = value.Add(f.constant, value.Mul(other.constant, factor))
	for _, t := range other.terms {
		f.terms = append(f.terms, term{t.column, value.Mul(t.coefficient, factor)})
	}
}

// plus returns f + factor × other.
func (f form) plus(other form, factor value.Value) form {
	f.terms = slices.Clone(f.terms)
	f.addMultiple(other, factor)
	return f
}

// complement returns 1 - f.
func (f form) complement() form { return newConstant(one).plus(f, minusOne) }

// mergeTerms returns the nonzero coefficient of each column, in order.
func (f form) mergeTerms() (merged []term) {
	sorted := slices.Clone(f.terms)
	slices.SortStableFunc(sorted, func(a, b term) int { return cmp.Compare(a.column, b.column) })
	for _, t := range sorted {
		if last := len(merged) - 1; last >= 0 && merged[last].column == t.column {
			merged[last].coefficient = value.Add(merged[last].coefficient, t.coefficient)
		} else {
			merged = append(merged, t)
		}
	}
	return slices.DeleteFunc(merged, func(t term) bool { return t.coefficient.Sign() == 0 })
}

// A valueRange is a closed interval, whose ends may be infinite.
type valueRange struct{ lo, hi value.Value }

var (
	unitRange = valueRange{zero, one}
	fullRange = valueRange{value.AllValues.Lo().Value, value.AllValues.Hi().Value}
	atLeast0  = valueRange{zero, fullRange.hi}
	atMost0   = valueRange{fullRange.lo, zero}
)

func (r valueRange) isFinite() bool { return !r.lo.IsInfinite() && !r.hi.IsInfinite() }

// toBounds returns r minus offset.
func (r valueRange) toBounds(offset value.Value) linear.Bounds {
	convert := func(end value.Value) *big.Rat {
		if end.IsInfinite() {
			return nil
		}
		return value.Sub(end, offset).ToRat()
	}
	return linear.Bounds{Lower: convert(r.lo), Upper: convert(r.hi)}
}

// computeRange returns the range of f over the bounds of its columns.
func (b *Builder) computeRange(f form) valueRange {
	total := valueRange{f.constant, f.constant}
	add := func(sum, end, coefficient, infinity value.Value) value.Value {
		if sum.IsInfinite() || end.IsInfinite() {
			return infinity
		}
		return value.Add(sum, value.Mul(end, coefficient))
	}
	for _, t := range f.mergeTerms() {
		ends := b.columnRanges[t.column]
		if t.coefficient.Sign() < 0 {
			ends.lo, ends.hi = ends.hi, ends.lo
		}
		total = valueRange{add(total.lo, ends.lo, t.coefficient, fullRange.lo), add(total.hi, ends.hi, t.coefficient, fullRange.hi)}
	}
	return total
}
