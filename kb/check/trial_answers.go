package check

import (
	"math"
	"math/rand/v2"
	"slices"

	"idss/kb"
	"idss/kb/value"
)

const (
	trialAnswerCount = 8 // for one question
	// maxLogSkew bounds the logarithm of the exponent that skews a sample to low or high answers.
	maxLogSkew = 3
)

// trialAnswers holds a few answers to each question of the root, by slot. Those of a scalar
// question are ascending.
type trialAnswers [][]value.Value

func newTrialAnswers(base *kb.Base) trialAnswers {
	trials := make(trialAnswers, len(base.Root.Facts))
	typical, r := NewTypicalValues(base), rand.New(rand.NewPCG(1, 1))
	for _, question := range base.Root.Questions {
		trials[question.Slot] = listTrialAnswers(question, typical, r)
	}
	return trials
}

// listTrialAnswers returns the answers to try for question, which may be none.
func listTrialAnswers(question *kb.Fact, typical *TypicalValues, r *rand.Rand) (answers []value.Value) {
	isScalar := isScalarQuestion(question)
	if isScalar && question.Domain.Count() <= trialAnswerCount {
		return slices.Collect(question.Domain.Intervals.Values())
	}
	for range trialAnswerCount {
		if isScalar {
			answers = append(answers, typical.Sample(question, maxSpread, r))
		} else if getSampleCount(question) > 0 {
			answers = append(answers, sampleAnswer(question, r))
		}
	}
	answers = slices.DeleteFunc(answers, func(answer value.Value) bool { return !answer.IsConcrete() })
	if isScalar && len(answers) > 0 {
		answers = appendExtremeAnswers(answers, question, typical.listConstants(question))
		slices.SortFunc(answers, value.Compare)
	}
	return slices.CompactFunc(answers, value.Equal)
}

// appendExtremeAnswers appends an answer to question below all of the sorted constants, and one
// above them, as far as its domain allows.
func appendExtremeAnswers(answers []value.Value, question *kb.Fact, constants []value.Value) []value.Value {
	if question.Type.Kind != value.Number || len(constants) == 0 {
		return answers
	}
	one := value.Int(1)
	for _, target := range []value.Value{value.Sub(constants[0], one), value.Add(constants[len(constants)-1], one)} {
		if answer, ok := question.Domain.FindNearest(target); ok && target.IsConcrete() && !target.IsInfinite() {
			answers = append(answers, answer)
		}
	}
	return answers
}

// sampleAnswers returns random trial answers, by slot. One skew applies to all, so that a sum or a
// product of many answers varies over its whole range.
func (t trialAnswers) sampleAnswers(r *rand.Rand) []value.Value {
	skew := math.Exp(maxLogSkew * (2*r.Float64() - 1))
	return t.selectAnswers(func() float64 { return math.Pow(r.Float64(), skew) })
}

// selectAnswers returns for each slot the trial answer at the quantile, from 0 to 1, that
// getQuantile returns.
func (t trialAnswers) selectAnswers(getQuantile func() float64) []value.Value {
	answers := make([]value.Value, len(t))
	for slot, trials := range t {
		if len(trials) > 0 {
			answers[slot] = trials[min(int(getQuantile()*float64(len(trials))), len(trials)-1)]
		}
	}
	return answers
}

// Limits of findWitnessByWalk.
const (
	// minWalkQuestions is the number of questions from which one box of branch-and-prune costs as much
	// as many concrete evaluations.
	minWalkQuestions = 32
	walkSegmentCount = 8
	stepsPerSegment  = 32
)

// findWitnessByWalk returns answers that satisfy condition, or nil. It moves a few answers at a time
// from the lowest trial answers to the highest, and then to random ones. A score of many questions
// thereby passes through each of its bands.
func (p *prover) findWitnessByWalk(target searchTarget, condition predicate) []value.Value {
	s := p.getSampler(target.fact)
	if s == nil {
		return nil
	}
	trials, r := p.getTrialAnswers(), rand.New(rand.NewPCG(1, 1))
	answers, lowest := make([]value.Value, len(trials)), trials.selectAnswers(func() float64 { return 0 })
	for _, question := range s.questions {
		answers[question.Slot] = lowest[question.Slot]
	}
	destination := trials.selectAnswers(func() float64 { return 1 })
	stepLimit := min(p.stepCount+searchBudget, softTotalBudget)
	for range walkSegmentCount {
		for questions := range slices.Chunk(s.questions, 1+len(s.questions)/stepsPerSegment) {
			if p.stepCount > stepLimit || p.mustStop() {
				return nil
			}
			p.stepCount += s.size
			example := slices.Clone(answers)
			if s.isSatisfied(condition, answers) && s.dropInapplicable(example) && p.verifyWitness(example, *s.probe, condition) {
				return example
			}
			for _, question := range questions {
				answers[question.Slot] = destination[question.Slot]
			}
		}
		destination = trials.sampleAnswers(r)
	}
	return nil
}
