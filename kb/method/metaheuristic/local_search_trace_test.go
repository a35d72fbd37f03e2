package metaheuristic

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"idss/kb/method"
)

// recordSteps runs r to its end, single-stepping where isSingle returns true, and returns the
// progress and the best solutions after each complete step.
func recordSteps(t *testing.T, r *Run, isSingle func(callIndex int) bool) (states []string) {
	t.Helper()
	for i := 0; r.Progress().StopReason == method.Running; i++ {
		r.SetSingleStepping(isSingle(i))
		mustStep(t, r)
		if r.Progress().Steps > len(states) {
			states = append(states, fmt.Sprint(r.Progress(), r.Best(), r.Population()))
		}
	}
	return states
}

func TestSingleSteppingKeepsEveryStep(t *testing.T) {
	knapsack, _ := newKnapsackProblem(12, 1)
	for _, p := range []Problem{knapsack, newTourProblem(generatePoints(7, 1))} {
		for _, name := range []string{"anneal", "climb", "enumerate"} {
			settings := []string{"method", name, "evaluations", "1500", "keep", "3", "restart", "2", "stagnation", "12"}
			expected := recordSteps(t, newTestRun(t, p, settings...), func(int) bool { return false })
			for _, period := range []int{7, 100, math.MaxInt} {
				r := newTestRun(t, p, settings...)
				if r.IsLocalSearch() {
					r.PreviewStart()
				}
				actual := recordSteps(t, r, func(i int) bool { return i%period != period-1 })
				if !reflect.DeepEqual(actual, expected) {
					t.Errorf("%s with a whole step in every %d calls = %v, expected %v", name, period, actual, expected)
				}
			}
		}
	}
}

func TestMovesFollowTheMetropolisCriterion(t *testing.T) {
	r := newTestRun(t, newPeakProblem(), "method", "anneal", "evaluations", "2000", "population", "1", "temperature", "2", "cooling", "0.9")
	current := r.PreviewStart().Proposal
	r.SetSingleStepping(true)
	outcomeCounts := map[Outcome]int{}
	for evaluation := int64(2); evaluation <= 2000; evaluation++ {
		mustStep(t, r)
		move := r.ListMoves(1)[0]
		outcomeCounts[move.Outcome]++
		temperature := 2 * math.Pow(0.9, float64((evaluation-1)/movesPerStep))
		probability := min(1, math.Exp((move.Proposal.Objective-current.Objective)/temperature))
		if move.Evaluation != evaluation || !move.From.equal(current.Candidate) || move.Temperature != temperature || move.GetProbability() != probability {
			t.Fatalf("ListMoves(1) = %+v with p = %v, expected evaluation %d from %v with T = %v and p = %v", move, move.GetProbability(), evaluation, current, temperature, probability)
		}
		if expected := !move.IsWorse() || move.GetDraw() < probability; move.IsAccepted() != expected {
			t.Fatalf("IsAccepted() of %+v = %v, expected %v", move, move.IsAccepted(), expected)
		}
		current = r.Population()[0]
		if result := move.GetResult(); !result.equal(current.Candidate) {
			t.Fatalf("GetResult() = %v, expected %v", result, current)
		}
	}
	if min(outcomeCounts[Improved], outcomeCounts[AcceptedWorse], outcomeCounts[RejectedWorse]) < 50 {
		t.Errorf("outcome counts = %v, expected 50 or more of Improved, AcceptedWorse and RejectedWorse", outcomeCounts)
	}
}

func TestAnnealingMetricsDescribeTheLastStep(t *testing.T) {
	r := newTestRun(t, newPeakProblem(), "method", "anneal", "temperature", "8", "cooling", "0.5")
	for range 3 {
		mustStep(t, r)
	}
	acceptedCount := 0.0
	for _, move := range r.ListMoves(2 * movesPerStep) {
		if move.IsAccepted() {
			acceptedCount++
		}
	}
	expected := []method.Metric{{Name: method.Temperature, Value: 2}, {Name: method.Acceptance, Value: acceptedCount / (2 * movesPerStep)}}
	if actual := r.Progress().Metrics[3:]; !reflect.DeepEqual(actual, expected) {
		t.Errorf("Progress().Metrics[3:] = %v, expected %v", actual, expected)
	}
}
