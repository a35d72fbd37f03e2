package equivalence

import (
	"cmp"
	"slices"
	"strconv"
)

// maxGeneralizedRegions is the number of regions up to which simplify evaluates wider boxes.
const maxGeneralizedRegions = 300

// simplify returns few and short regions that describe the same differences. They may overlap.
func (s *regionSearch) simplify(regions []leafBox) []leafBox {
	regions = mergeRegions(regions)
	if len(regions) > maxGeneralizedRegions {
		return regions
	}
	for i := range regions {
		s.generalize(&regions[i])
	}
	regions = mergeRegions(regions)
	for i := len(regions) - 1; i >= 0; i-- {
		isCovered := slices.ContainsFunc(slices.Concat(regions[:i], regions[i+1:]), func(other leafBox) bool {
			return other.outcomes == regions[i].outcomes && other.box.covers(regions[i].box)
		})
		if isCovered {
			regions = slices.Delete(regions, i, i+1)
		}
	}
	return regions
}

// generalize removes each restriction of the uniform region r without which its outcomes are the same.
// Beside a restriction of a changed value it keeps those of answers, which say where that value changes.
func (s *regionSearch) generalize(r *leafBox) {
	if r.outcomes == "" {
		return
	}
	hasChangedValue := slices.ContainsFunc(r.box, func(restriction Restriction) bool { return !restriction.isInput() && !restriction.IsShared })
	for index := len(r.box) - 1; index >= 0 && s.ctx.Err() == nil; index-- {
		if hasChangedValue && r.box[index].isInput() {
			continue
		}
		wider := r.box.without(index)
		if s.computeOutcomeSignature(s.evaluate(s.goal, wider, nil)) == r.outcomes {
			r.box = wider
		}
	}
}

// mergeRegions repeatedly unites regions that have the same outcomes, and differ in the restriction
// of only one variable.
func mergeRegions(regions []leafBox) []leafBox {
	var variables []*Variable
	for _, r := range regions {
		for _, restriction := range r.box {
			if !slices.Contains(variables, restriction.Variable) {
				variables = append(variables, restriction.Variable)
			}
		}
	}
	for previousCount := 0; len(regions) != previousCount; {
		previousCount = len(regions)
		for _, variable := range slices.Backward(variables) {
			regions = mergeAlong(regions, variable)
		}
	}
	return regions
}

// mergeAlong unites the regions that differ only in the restriction of variable.
func mergeAlong(regions []leafBox, variable *Variable) (merged []leafBox) {
	indexByKey := map[string]int{}
	for _, r := range regions {
		index := r.box.find(variable)
		if index < 0 {
			merged = append(merged, r)
			continue
		}
		key := r.outcomes + r.box.without(index).computeSignature()
		target, hasPartner := indexByKey[key]
		if !hasPartner {
			indexByKey[key] = len(merged)
			merged = append(merged, r)
			continue
		}
		merged[target].box = uniteBoxes(merged[target].box, r.box)
	}
	for i, r := range merged {
		if index := r.box.find(variable); index >= 0 && r.box[index].Domain.Covers(r.box[index].InitialDomain) {
			merged[i].box = r.box.without(index)
		}
	}
	return merged
}

// uniteBoxes returns the union of a and b, which restrict the same variables, and at most one of
// them differently.
func uniteBoxes(a, b box) box {
	united := slices.Clone(a)
	for i, restriction := range a {
		other := b[b.find(restriction.Variable)]
		united[i].Domain = restriction.Domain.Union(other.Domain)
		united[i].InitialDomain = restriction.InitialDomain.Union(other.InitialDomain)
	}
	return united
}

// computeSignature returns a text that is equal for boxes with the same restrictions.
func (b box) computeSignature() string {
	var s signatureWriter
	for _, restriction := range slices.SortedFunc(slices.Values(b), func(x, y Restriction) int { return cmp.Compare(x.index, y.index) }) {
		s.writeInt(restriction.index)
		s.writeIntervals(restriction.Domain.Intervals)
		s.text = strconv.AppendBool(strconv.AppendBool(s.text, restriction.Domain.MayBeNA), restriction.Domain.MayFail())
	}
	return string(s.text)
}

// appendUncovered appends to known those of found that no uniform difference in known describes.
// A difference that arises whatever an answer is also arises when that answer is a default.
func appendUncovered(known, found []Difference) []Difference {
	earlier := slices.Clone(known)
	for _, difference := range found {
		isCovered := slices.ContainsFunc(earlier, func(other Difference) bool {
			return other.outcomes == difference.outcomes && len(other.Fallbacks) == 0 && box(other.Restrictions).covers(difference.Restrictions)
		})
		if !isCovered {
			known = append(known, difference)
		}
	}
	return known
}
