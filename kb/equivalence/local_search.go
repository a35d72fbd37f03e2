package equivalence

import (
	"math"

	"idss/kb/value"
)

// trySamples reports whether a local search finds an example in b, which it then stores in
// s.example. It starts from typical answers, and soon tries the values in point. Each other sample
// changes a few answers of the one that has violated the fewest restrictions.
func (s *solver) trySamples(b box, point map[*Variable]value.Value) bool {
	sampleCount, pointAttempt := laterSampleCount, 0
	isFirst := s.best == nil
	if isFirst {
		sampleCount, pointAttempt = firstSampleCount, firstSampleCount/4
	}
	s.fewestViolations = math.MaxInt
	for attempt := range sampleCount {
		c := s.newChooser(attempt)
		roundingIndex := attempt - pointAttempt
		if len(point) > 0 && roundingIndex >= 0 && roundingIndex < len(pointDecimals) {
			c.inherit(s.best, 1)
			c.preferPoint(point, pointDecimals[roundingIndex])
		} else {
			c.inherit(s.best, inheritanceRate)
		}
		if s.trySample(b, c) {
			return true
		}
	}
	return isFirst && s.container == nil && s.adjustOneAnswer(b)
}

// adjustOneAnswer reports whether changing one number or date of the best sample gives an example in b.
func (s *solver) adjustOneAnswer(b box) bool {
	best := s.best
	se := s.selectEvaluator(best)
	for _, key := range best.order {
		variable := se.variablesByKey[key]
		if variable == nil {
			continue
		}
		kind := variable.GetFormatSpec().Type.Kind
		if kind == value.Number && s.adjustNumber(b, best, variable) || kind == value.Date && s.bisectInput(b, best, variable) {
			return true
		}
	}
	return false
}

// evaluateWithFreeInput evaluates the answers of sample in b, except that variable stays symbolic.
// mayDiffer is false if no value of variable gives an example.
func (s *solver) evaluateWithFreeInput(b box, sample *chooser, variable *Variable) (e *evaluation, mayDiffer bool) {
	c := s.copyChooser(sample)
	c.free = variable
	se := s.selectEvaluator(sample)
	e = se.evaluate(s.goal, se.rebindBox(b), c)
	return e, !e.isEmpty() && !e.areEqual()
}

// copyChooser returns a chooser that prefers every answer of sample.
func (s *solver) copyChooser(sample *chooser) *chooser {
	c := s.newChooser(0)
	c.inherit(sample, 1)
	return c
}

// adjustNumber reports whether another value of the number variable turns sample into an example in
// b. With the other answers fixed, the constraints are usually linear, and so are solved exactly.
func (s *solver) adjustNumber(b box, sample *chooser, variable *Variable) bool {
	e, mayDiffer := s.evaluateWithFreeInput(b, sample, variable)
	if !mayDiffer {
		return false
	}
	point, mayBeFeasible := e.relaxDifference().solve()
	if mayBeFeasible && point[variable].IsZero() {
		return s.bisectInput(b, sample, variable)
	}
	for i := 0; mayBeFeasible && i < len(pointDecimals); i++ {
		c := s.copyChooser(sample)
		c.preferPoint(point, pointDecimals[i])
		if s.trySample(b, c) {
			return true
		}
	}
	return false
}

// maxInputRanges limits the ranges that bisectInput evaluates. Isolating one day takes about 45.
const maxInputRanges = 64

// bisectInput is like adjustNumber, but bisects the range of variable. Functions such as round and
// years_between are not linear, but have tight bounds on a range.
func (s *solver) bisectInput(b box, sample *chooser, variable *Variable) bool {
	pending := []box{s.selectEvaluator(sample).rebindBox(b)}
	for rangeCount := 0; len(pending) > 0 && rangeCount < maxInputRanges; rangeCount++ {
		part := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		e, mayDiffer := s.evaluateWithFreeInput(part, sample, variable)
		input := e.bindings[variable].value
		if !mayDiffer || input.IsZero() {
			continue
		}
		if s.trySample(part, s.copyChooser(sample)) {
			return true
		}
		if lowerHalf := input.Domain().Intervals.Bisect(); lowerHalf != nil {
			halves := branch{variable, input.Domain(), value.Domain{Intervals: lowerHalf}}.split(part)
			pending = append(pending, halves[:]...)
		}
	}
	return false
}

// selectEvaluator returns the scenarioEvaluator in which the answers of c are evaluated. If the
// lists have any length, it gives them the one that c prefers.
func (s *solver) selectEvaluator(c *chooser) *scenarioEvaluator {
	if s.hasUnsizedLists() {
		return s.withListLength(c.listLength)
	}
	return s.scenarioEvaluator
}

// pointDecimals holds the decimal places to which a relaxation's solution is rounded, in turn.
var pointDecimals = []int64{0, 2, 5, 10}

// inheritanceRate is the probability that a sample keeps an answer of the best one.
const inheritanceRate = 0.7

// trySample evaluates the answers that c chooses in b.
func (s *solver) trySample(b box, c *chooser) bool {
	se := s.selectEvaluator(c)
	c.fixUnknownAnswers(b)
	e := se.evaluate(s.goal, se.rebindBox(b), c)
	if e.violationCount <= s.fewestViolations {
		s.best = c
		s.fewestViolations = e.violationCount
	}
	if e.isEmpty() || e.areEqual() || !e.isUniform() && !c.hasUnknownAnswer {
		return false
	}
	if se.container != nil { // a failed lemma needs no example
		return true
	}
	s.example = e.completeExample()
	return se.verifyExample(s.goal, s.example)
}
