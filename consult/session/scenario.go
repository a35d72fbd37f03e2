package session

import (
	"math"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Scenario is a what-if copy of a session, for evaluating other answers. It starts no run.
type Scenario struct {
	*Session
	Original        *Session
	originalAnswers []value.Value // the answers of Original when it was copied
}

// NewScenario returns a scenario that starts with the session's answers.
func NewScenario(sess *Session) *Scenario {
	scenario := &Scenario{sess.Clone(), sess, sess.answers}
	scenario.DeferJobs = true
	scenario.openLists = nil
	return scenario
}

// IsOutdated reports whether Original has changed since the scenario was created.
func (s *Scenario) IsOutdated() bool {
	return !slices.Equal(s.originalAnswers, s.Original.answers) || len(s.results) != len(s.Original.results)
}

// IsChanged reports whether any answer differs from originalAnswers.
func (s *Scenario) IsChanged() bool {
	return !slices.EqualFunc(s.answers, s.originalAnswers, value.Equal)
}

// Commit copies the scenario's answers and overrides to Original.
func (s *Scenario) Commit() {
	s.Original.sources = s.mergeSources()
	s.Original.Restore(s.answers, s.overrides)
}

// Apply applies all edits of change at once, because the answers may bound each other.
func (s *Scenario) Apply(change Counterfactual) {
	s.sources = s.Eval.AnswerSources
	for _, edit := range change {
		if ref, validationErr := s.FindFact(edit.Path); validationErr == nil {
			s.sources = withEditedAnswer(s.sources, ref, edit.Value)
		}
	}
	s.Restore(applyEdits(s.Session, change), s.overrides)
}

// applyEdits returns a copy of the session's answers with edits applied.
func applyEdits(sess *Session, edits []Edit) []value.Value {
	answers := sess.answers
	for _, edit := range edits {
		if ref, validationErr := sess.FindFact(edit.Path); validationErr == nil {
			answers = withAnswer(answers, ref, edit.Value)
		}
	}
	return answers
}

// RevertAnswer restores the original answer to the question at path.
func (s *Scenario) RevertAnswer(path string) {
	if ref, validationErr := s.Original.FindFact(path); validationErr == nil {
		s.Apply(Counterfactual{{Path: path, Value: getAnswer(s.originalAnswers, ref)}})
	}
}

// ListQuestions returns the applicable questions that hold no records, in question order. It omits
// locked settings, which the screens cannot change, and questions that no goal reads.
func (s *Scenario) ListQuestions() (refs []infer.Ref) {
	isInert := findUnusedQuestions(s.Session)
	shouldDescend := func(list infer.Ref) bool {
		return (list.Fact.Job == nil || list.Answer().IsList()) && isShortList(list)
	}
	walkQuestions(s.Eval.Root, shouldDescend, func(ref infer.Ref) {
		if fact := ref.Fact; fact.RecordFrame() == nil && fact.Job == nil && fact.DecisionVariable == nil && !fact.IsLocked() && !isInert[fact] && s.isApplicable(ref) {
			refs = append(refs, ref)
		}
	})
	return refs
}

// IsSteppable reports whether the allowed answers are ordered scalars, as StepAnswer requires.
func (q Question) IsSteppable() bool {
	kind := q.Fact.Type.Kind
	return kind < value.List && kind != value.Text && len(q.Allowed.Intervals) > 0
}

// StepAnswer moves the answer at path by steps increments, clamped to its bounds. Options wrap
// around.
func (s *Scenario) StepAnswer(path string, steps int) *kb.ValidationError {
	ref, _ := s.FindFact(path)
	question, v := s.DescribeQuestion(ref), ref.Value()
	if !question.IsSteppable() {
		return nil
	}
	if optionCount := len(question.Options); optionCount > 0 {
		index := slices.IndexFunc(question.Options, func(option value.Value) bool { return value.Equal(option, v) })
		if index < 0 {
			return s.SetAnswer(path, question.Options[0])
		}
		return s.SetAnswer(path, question.Options[((index+steps)%optionCount+optionCount)%optionCount])
	}
	if v.IsConcrete() {
		v = v.NextMultiple(value.Mul(s.computeStepSize(question), value.Int(int64(steps))))
	} else {
		v = question.Default
	}
	if v, ok := question.Allowed.FindNearest(v); ok {
		return s.SetAnswer(path, v)
	}
	return nil
}

// getReferenceValue returns the numeric value of question in Original, or else in the scenario, or
// else 0.
func (s *Scenario) getReferenceValue(question Question) float64 {
	if ref, validationErr := s.Original.FindFact(question.Path()); validationErr == nil && ref.Value().IsConcrete() {
		return ref.Value().Float64()
	}
	if question.Value().IsConcrete() {
		return question.Value().Float64()
	}
	return 0
}

// computeStepSize returns a power of ten near a hundredth of question's range or a tenth of its
// reference value, whichever is less.
func (s *Scenario) computeStepSize(question Question) value.Value {
	lo, hi := getFloatBounds(question.Allowed.Intervals)
	size := (hi - lo) / 10
	if reference := math.Abs(s.getReferenceValue(question)); reference > 0 && (size > 10*reference) {
		size = reference
	}
	if question.Fact.Type.Kind == value.Date || math.IsInf(size, 0) || question.Allowed.IntegersOnly && size < 10 {
		return value.Int(1)
	}
	return value.PowerOfTen(value.OrderOfMagnitude(size) - 1)
}

// getFloatBounds returns the least and greatest values of intervals, which may be infinite.
func getFloatBounds(intervals value.IntervalSet) (lo, hi float64) {
	lo, hi = math.Inf(-1), math.Inf(1)
	if v := intervals.Lo().Value; !v.IsInfinite() {
		lo = v.Float64()
	}
	if v := intervals.Hi().Value; !v.IsInfinite() {
		hi = v.Float64()
	}
	return lo, hi
}
