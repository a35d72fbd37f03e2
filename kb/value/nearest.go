package value

import "math"

// FindNearest returns the value in domain that is closest to target, or an arbitrary concrete
// one if target is the zero Value. If the closest point is an open endpoint or a long
// fraction, it returns a short decimal just inside. It reports false if domain has no value
// that can be written exactly.
func (domain Domain) FindNearest(target Value) (best Value, ok bool) {
	if target.IsConcrete() && domain.Intervals.Contains(target) && (!domain.IntegersOnly || target.IsInteger()) {
		return target, true
	}
	for lo, hi := range domain.Intervals.All() {
		if lo.Value.d == tagText || hi.Value.d == tagText || target.d == tagText {
			if v, ok := findTextInInterval(lo, hi); ok {
				return v, true
			}
			continue
		}
		v, found := interval{lo, hi}.findNearest(target)
		if found && (!ok || target.IsConcrete() && Compare(absolute(Sub(v, target)), absolute(Sub(best, target))) < 0) {
			best, ok = v, true
		}
	}
	return best, ok
}

// findTextInInterval tries a few candidate strings and returns the first that lies between lo
// and hi.
func findTextInInterval(lo, hi Endpoint) (Value, bool) {
	for _, text := range []string{lo.Value.Text(), "other", lo.Value.Text() + "+", "0"} {
		if text != "" && (IntervalSet{lo, hi}).Contains(String(text)) {
			return String(text), true
		}
	}
	return Value{}, false
}

// findNearest implements Domain.FindNearest for one numeric interval.
func (s interval) findNearest(target Value) (Value, bool) {
	members := IntervalSet{s.lo, s.hi}
	hasTarget := target.IsConcrete()
	if !hasTarget {
		target = zero
		if members.Contains(zero) {
			return zero, true
		}
	}
	nearestEnd, inward := s.lo.Value, 1
	if s.lo.Value.IsInfinite() || !s.hi.Value.IsInfinite() && Compare(target, s.hi.Value) >= 0 {
		nearestEnd, inward = s.hi.Value, -1
	}
	isShortDecimal := nearestEnd.IsExact() && Equal(round(nearestEnd, Int(6)), nearestEnd)
	if isShortDecimal && members.Contains(nearestEnd) {
		return nearestEnd, true
	}
	// The initial step is about 1% of the distance to target, and at most 1 if the endpoint is a
	// short decimal.
	decimals := 0.0
	if distance := math.Abs(Sub(nearestEnd, target).Float64()); hasTarget && distance > 0 {
		decimals = math.Ceil(2 - math.Log10(distance))
	} else if hasTarget {
		decimals = 2
	}
	if isShortDecimal {
		decimals = max(0, decimals)
	}
	for ; decimals < 40; decimals++ {
		scale := PowerOfTen(int(decimals))
		for _, extra := range []int64{0, 1} {
			steps := Add(floor(Mul(Mul(nearestEnd, scale), Int(int64(-inward)))), Int(-extra))
			if v := Div(Mul(steps, Int(int64(-inward))), scale); v.IsExact() && members.Contains(v) {
				return v, true
			}
		}
	}
	return nearestEnd, nearestEnd.IsExact() && members.Contains(nearestEnd)
}
