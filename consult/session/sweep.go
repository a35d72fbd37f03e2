package session

import (
	"math"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Sweep describes how the goals vary with one answer while the other answers are fixed.
type Sweep struct {
	// Regions holds the ranges of a number or date over which the first goal is constant.
	Regions []infer.Region
	// Points samples every choice, or numbers spaced across the range together with the
	// breakpoints.
	Points []SweepPoint
}

// A SweepPoint holds the value of each goal for one answer.
type SweepPoint struct {
	Answer value.Value
	Goals  []value.Value
}

// A range is sampled at about sweepPointCount points. Sampling stops after sweepStepBudget steps.
const (
	sweepPointCount = 60
	sweepStepBudget = 2_000_000
)

// ComputeSweep evaluates the goals across the allowed answers to ref. The sweep is empty if ref is
// not steppable, or if each answer would need a run.
func (s *Scenario) ComputeSweep(ref infer.Ref) (sweep Sweep) {
	question, clone := s.DescribeQuestion(ref), s.Clone()
	if !question.IsSteppable() || len(s.Goals) == 0 || s.Outcome().Status == Running || slices.Contains(listJobInputs(s.Session), ref.Fact) {
		return sweep
	}
	answers := question.Options
	if answers == nil {
		clone.Restore(withAnswer(pinDerivedAnswers(s.Session), ref, value.AnyAnswer), s.overrides)
		free, _ := clone.FindFact(ref.Path())
		sweep.Regions = clone.Eval.FindRegions(clone.Eval.Root.Ref(s.Goals[0]).Value, free)
		answers = s.sampleRange(question, sweep.FindBreakpoints())
		sweep.clipRegions(answers)
	}
	stepsUsed := 0
	for _, answer := range answers {
		clone.RestoreIncremental(withAnswer(s.answers, ref, answer))
		startSteps, point := clone.Eval.Steps(), SweepPoint{Answer: answer}
		for i, goal := range s.Goals {
			v := clone.Eval.Root.Ref(goal).Value()
			if i == 0 && question.Options != nil {
				v = clone.Eval.Settle(clone.Eval.Root.Ref(goal).Value)
			}
			point.Goals = append(point.Goals, v)
		}
		sweep.Points = append(sweep.Points, point)
		stepsUsed = stepsUsed + clone.Eval.Steps() - startSteps
		if stepsUsed > sweepStepBudget || clone.Eval.Context().Err() != nil {
			break
		}
	}
	return sweep
}

// clipRegions restricts Regions to the range of answers if a region outside it is symbolic, as
// happens with nonlinear arithmetic over an unbounded range.
func (s *Sweep) clipRegions(answers []value.Value) {
	if len(answers) == 0 {
		return
	}
	sampledRange := value.NewClosedInterval(answers[0], answers[len(answers)-1])
	if !slices.ContainsFunc(s.Regions, func(region infer.Region) bool {
		return region.Value.IsSymbolic() && len(region.Intervals.Intersect(sampledRange)) == 0
	}) {
		return
	}
	for i, region := range s.Regions {
		s.Regions[i].Intervals = region.Intervals.Intersect(sampledRange)
	}
	s.Regions = slices.DeleteFunc(s.Regions, func(region infer.Region) bool { return len(region.Intervals) == 0 })
}

// FindBreakpoints returns the answers at which the first goal changes from one decided value to
// another.
func (s Sweep) FindBreakpoints() (breakpoints []value.Value) {
	var last value.Value
	for _, region := range s.Regions {
		if region.Value.IsSymbolic() {
			continue
		}
		if !last.IsZero() && !value.Equal(last, region.Value) {
			breakpoints = append(breakpoints, region.Intervals.Lo().Value)
		}
		last = region.Value
	}
	return breakpoints
}

// FindVaryingGoal returns the index of the first of goals that is a number and varies across
// Points, or -1.
func (s Sweep) FindVaryingGoal(goals []*kb.Fact) int {
	for i, goal := range goals {
		concrete := slices.DeleteFunc(slices.Clone(s.Points), func(point SweepPoint) bool { return !point.Goals[i].IsConcrete() })
		if goal.Type.Kind == value.Number && slices.ContainsFunc(concrete, func(point SweepPoint) bool { return !value.Equal(point.Goals[i], concrete[0].Goals[i]) }) {
			return i
		}
	}
	return -1
}

// sampleRange returns sorted answers that span the range of question. An unbounded range is cut
// off slightly beyond the current answer and breakpoints.
func (s *Scenario) sampleRange(question Question, breakpoints []value.Value) (answers []value.Value) {
	reference := s.getReferenceValue(question)
	radius := max(math.Abs(reference), 1)
	if question.Fact.Type.Kind == value.Date {
		radius = 365
	}
	start, end := reference-radius, reference+radius
	for _, v := range append(slices.Clip(breakpoints), question.Value()) {
		if v.IsConcrete() {
			start = min(start, v.Float64()-radius/4)
			end = max(end, v.Float64()+radius/4)
			answers = append(answers, v)
		}
	}
	lo, hi := getFloatBounds(question.Allowed.Intervals)
	if !math.IsInf(lo, 0) {
		start = lo
	}
	if !math.IsInf(hi, 0) {
		end = hi
	}
	for i := range sweepPointCount + 1 {
		v := value.Float(start + (end-start)*float64(i)/sweepPointCount)
		if question.Allowed.IntegersOnly {
			v = value.ToInteger(value.Round.Apply(v, value.Int(0)))
		}
		answers = append(answers, v)
	}
	answers = slices.DeleteFunc(answers, func(v value.Value) bool { return !v.IsConcrete() || !question.Allowed.Intervals.Contains(v) })
	slices.SortFunc(answers, value.Compare)
	return slices.CompactFunc(answers, value.Equal)
}

// MergeRegions simplifies Regions for display. It merges adjacent regions that are equal or both
// symbolic, and drops the narrow symbolic regions that only bracket a breakpoint.
func (s Sweep) MergeRegions() (merged []infer.Region) {
	for _, region := range s.Regions {
		lo, hi := getFloatBounds(region.Intervals)
		if region.Value.IsSymbolic() && hi > lo && hi-lo < 1e-6*max(math.Abs(lo), math.Abs(hi)) {
			continue
		}
		if last := len(merged) - 1; last >= 0 && (value.Equal(merged[last].Value, region.Value) || merged[last].Value.IsSymbolic() && region.Value.IsSymbolic()) {
			merged[last].Intervals = merged[last].Intervals.Union(region.Intervals).Hull()
			if region.Value.IsSymbolic() {
				merged[last].Value = value.NewOpaque(region.Value.Domain().Union(merged[last].Value.Domain()))
			}
		} else {
			merged = append(merged, region)
		}
	}
	return merged
}
