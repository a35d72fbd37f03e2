package equivalence

import (
	"slices"

	"idss/kb/value"
)

// addTest adds the branch that decides whether subject is in test.
func (f *branchFinder) addTest(subject value.Value, test value.IntervalSet, level priority) {
	variable := f.lookupVariable(subject)
	if variable == nil || !variable.isInput() {
		atom, preimage := f.terms.invertTest(subject, test)
		inverted := f.lookupVariable(atom)
		if inverted != nil && (inverted.isInput() || variable == nil) {
			variable, subject, test = inverted, atom, preimage
		}
	}
	if variable == nil {
		f.visitOperand(subject, level)
		return
	}
	if f.canEnter(variable) {
		f.visitDefinition(subject, level)
		level = changedValue
	}
	if !f.addCandidate(variable, subject.Domain(), value.Domain{Intervals: test}, level) {
		f.addStatusBranch(variable, subject.Domain(), max(level, commonTest))
	}
}

// visitDefinition collects the tests inside the computed variable whose value is v.
func (f *branchFinder) visitDefinition(v value.Value, level priority) {
	definition := v.Decompose().Operands[0]
	switch {
	case f.lookupVariable(v).GetFormatSpec().Type.Kind == value.Boolean:
		f.visitCondition(definition, max(level, commonTest))
	case f.entersShared || !f.isCommonValue(v):
		f.visitValue(definition)
	}
}

// addStatusBranch adds a branch that separates the errors, or else NA, from the other results.
func (f *branchFinder) addStatusBranch(variable *Variable, domain value.Domain, level priority) {
	if !f.addCandidate(variable, domain, errorDomain, level) {
		f.addCandidate(variable, domain, value.Domain{MayBeNA: true}, level)
	}
}

// addCandidate adds a branch if part divides domain, and reports whether it does.
func (f *branchFinder) addCandidate(variable *Variable, domain, part value.Domain, level priority) bool {
	if !dividesDomain(domain, part) {
		return false
	}
	f.candidates[level] = append(f.candidates[level], branch{variable, domain, part})
	return true
}

// maxDirectEndpoints is the number of endpoints of one variable's tests above which it is divided at
// their median. Otherwise a table would take quadratic time.
const maxDirectEndpoints = 6

// selectBranch returns the first candidate of the lowest priority.
func (f *branchFinder) selectBranch() (branch, bool) {
	level := slices.IndexFunc(f.candidates[:], func(candidates []branch) bool { return len(candidates) > 0 })
	if level < 0 {
		return branch{}, false
	}
	best := f.candidates[level][0]
	if len(best.domain.Intervals) == 0 {
		return best, true
	}
	lo, hi := best.domain.Intervals.Lo(), best.domain.Intervals.Hi()
	var endpoints []value.Endpoint
	for _, candidate := range f.candidates[level] {
		for _, endpoint := range candidate.part.Intervals {
			if candidate.variable == best.variable && endpoint.Compare(lo) > 0 && endpoint.Compare(hi) < 0 {
				endpoints = append(endpoints, endpoint)
			}
		}
	}
	slices.SortFunc(endpoints, value.Endpoint.Compare)
	endpoints = slices.CompactFunc(endpoints, func(a, b value.Endpoint) bool { return a.Compare(b) == 0 })
	if len(endpoints) > maxDirectEndpoints {
		median := value.Domain{Intervals: value.NewInterval(value.AllValues.Lo(), endpoints[len(endpoints)/2])}
		if dividesDomain(best.domain, median) {
			best.part = median
		}
	}
	return best, true
}
