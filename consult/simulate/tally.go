package simulate

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A goalKind says how the values of a goal are summarized.
type goalKind uint8

const (
	unsupportedGoal goalKind = iota
	numericGoal              // a number or a date, by its percentiles
	conclusionGoal           // by the probability of each value, or of each item of a list
)

func getGoalKind(goal *kb.Fact) goalKind {
	switch itemKind := goal.Type.ItemType().Kind; {
	case goal.Type.Kind == value.Number || goal.Type.Kind == value.Date:
		return numericGoal
	case itemKind == value.Boolean || itemKind == value.Choice || itemKind == value.Text:
		return conclusionGoal
	}
	return unsupportedGoal
}

// maxConclusionCount limits the different values of a goal that are counted.
const maxConclusionCount = 1000

// A tally counts the results of one goal. Merging tallies in any order gives the same result.
type tally struct {
	conclusions map[value.Key]*conclusionCount
	failures    map[failureCause]*failureCount
	// notApplicableCount counts the trials in which the goal does not apply.
	notApplicableCount int
}

type conclusionCount struct {
	value value.Value
	count int
}

// A failureCause groups the trials in which a goal has no value for the same reason.
type failureCause struct {
	isUndecided bool
	// code and origin identify an evaluation error, and path an answer that is invalid.
	code   value.ErrorCode
	origin *kb.Fact
	path   string
}

type failureCount struct {
	failureCause
	count int
	// firstTrial is replayed to describe the failure.
	firstTrial int
}

func newTally() *tally {
	return &tally{conclusions: map[value.Key]*conclusionCount{}, failures: map[failureCause]*failureCount{}}
}

// addResult counts v, the value in the trial at trialIndex of a goal that has kind. It returns the
// value of a numeric goal, and otherwise NaN.
func (t *tally) addResult(eval *infer.Eval, kind goalKind, v value.Value, trialIndex int) float64 {
	switch {
	case v.IsConcrete() && kind == numericGoal:
		return v.Float64()
	case v.IsList():
		for i, item := range v.Items() {
			if item.IsConcrete() && !slices.ContainsFunc(v.Items()[:i], func(earlier value.Value) bool { return value.Equal(earlier, item) }) {
				t.addConclusion(conclusionCount{item, 1})
			}
		}
	case v.IsConcrete():
		t.addConclusion(conclusionCount{v, 1})
	case v.IsNA():
		t.notApplicableCount++
	case v.IsError():
		origin, _ := eval.FindErrorOrigin(v)
		t.addFailure(failureCount{failureCause{code: v.EvalError().Code, origin: origin.Fact}, 1, trialIndex})
	default:
		t.addFailure(failureCount{failureCause{isUndecided: true}, 1, trialIndex})
	}
	return math.NaN()
}

// addInvalidTrial counts the trial at trialIndex, for which worker.setUpTrial returned err.
func (t *tally) addInvalidTrial(err error, trialIndex int) {
	var cause failureCause
	if inputErr, ok := errors.AsType[*InputError](err); ok {
		cause.path = inputErr.Path
	} else if validationErr, ok := errors.AsType[*kb.ValidationError](err); ok {
		cause.origin = validationErr.Fact
	}
	t.addFailure(failureCount{cause, 1, trialIndex})
}

func (t *tally) addConclusion(added conclusionCount) {
	key := added.value.Key()
	if existing := t.conclusions[key]; existing != nil {
		existing.count += added.count
	} else if !t.hasTooManyConclusions() {
		t.conclusions[key] = new(added)
	}
}

// hasTooManyConclusions reports whether t has stopped counting new values.
func (t *tally) hasTooManyConclusions() bool { return len(t.conclusions) > maxConclusionCount }

func (t *tally) addFailure(added failureCount) {
	existing := t.failures[added.failureCause]
	if existing == nil {
		t.failures[added.failureCause] = new(added)
		return
	}
	existing.count += added.count
	existing.firstTrial = min(existing.firstTrial, added.firstTrial)
}

func (t *tally) merge(other *tally) {
	for _, conclusion := range other.conclusions {
		t.addConclusion(*conclusion)
	}
	for _, failure := range other.failures {
		t.addFailure(*failure)
	}
	t.notApplicableCount += other.notApplicableCount
}

// getConclusionCount returns the number of trials that gave v.
func (t *tally) getConclusionCount(v value.Value) int {
	if conclusion := t.conclusions[v.Key()]; conclusion != nil {
		return conclusion.count
	}
	return 0
}

// listConclusions returns the values that occurred, the most frequent first.
func (t *tally) listConclusions() []*conclusionCount {
	return slices.SortedFunc(maps.Values(t.conclusions), func(a, b *conclusionCount) int {
		return cmp.Or(cmp.Compare(b.count, a.count), value.Compare(a.value, b.value))
	})
}

// listFailures returns the causes of failure, the most frequent first.
func (t *tally) listFailures() []*failureCount {
	return slices.SortedFunc(maps.Values(t.failures), func(a, b *failureCount) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.firstTrial, b.firstTrial))
	})
}

// countFailures returns the numbers of trials that ended in an error, and that lacked an answer.
func (t *tally) countFailures() (errorCount, undecidedCount int) {
	for _, failure := range t.failures {
		if failure.isUndecided {
			undecidedCount += failure.count
		} else {
			errorCount += failure.count
		}
	}
	return errorCount, undecidedCount
}
