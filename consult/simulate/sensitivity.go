package simulate

import (
	"cmp"
	"math"
	"slices"

	"idss/kb/value"
)

// maxAnalyzedInputs limits the inputs of the sensitivity analysis. Past it, fields of records are
// omitted.
const maxAnalyzedInputs = 40

// A sensitivityAnalysis repeats the first trialCount trials for each of its scenarios.
type sensitivityAnalysis struct {
	// scenarios begins with one in which no input is held.
	scenarios      []*scenario
	trialCount     int
	completedCount int
	// omittedCount is the number of inputs that have no scenarios.
	omittedCount int
}

// A scenario holds the results of the trials in which one input is held at one level.
type scenario struct {
	heldInput *input
	heldLevel int
	// means and tallies have an element for each goal. A mean is NaN if no trial gave a number.
	means   []float64
	tallies []*tally
	// hasNoValidTrial is true if no trial could be set up, as for an outcome of probability 0.
	hasNoValidTrial bool
}

// newSensitivityAnalysis returns an analysis of the inputs of p that costs no more than about twice
// as much as mainTrialCount trials.
func newSensitivityAnalysis(p *plan, mainTrialCount int) sensitivityAnalysis {
	const minTrialCount, maxTrialCount = 20, 2000
	analysis := sensitivityAnalysis{scenarios: []*scenario{{}}}
	for _, in := range p.inputs {
		if len(p.inputs) > maxAnalyzedInputs && in.fact.Frame.Owner != nil {
			analysis.omittedCount++
			continue
		}
		for level := range in.countLevels() {
			analysis.scenarios = append(analysis.scenarios, &scenario{heldInput: in, heldLevel: level})
		}
	}
	analysis.trialCount = min(max(minTrialCount, 2*mainTrialCount/len(analysis.scenarios)), maxTrialCount, mainTrialCount)
	return analysis
}

func (a *sensitivityAnalysis) isComplete() bool { return a.completedCount == len(a.scenarios) }

// advanceAnalysis runs the next scenarios: at least one for each worker, and about trialCount trials.
func (s *Simulation) advanceAnalysis(trialCount int) {
	remaining := s.analysis.scenarios[s.analysis.completedCount:]
	scenarioCount := min(max(len(s.workers), trialCount/s.analysis.trialCount), len(remaining))
	s.runTasks(scenarioCount, func(workerIndex, task int) { s.runScenario(s.workers[workerIndex], remaining[task]) })
	s.analysis.completedCount += scenarioCount
}

func (s *Simulation) runScenario(w *worker, result *scenario) {
	valueCounts := make([]float64, len(s.goals))
	result.means = make([]float64, len(s.goals))
	for range s.goals {
		result.tallies = append(result.tallies, newTally())
	}
	result.hasNoValidTrial = true
	for index := 0; index < s.analysis.trialCount && s.ctx.Err() == nil; index++ {
		err := w.setUpTrial(trial{index, result.heldInput, result.heldLevel})
		result.hasNoValidTrial = result.hasNoValidTrial && err != nil
		for i, goal := range s.goals {
			if x := w.countResult(goal, result.tallies[i], index, err); !math.IsNaN(x) {
				valueCounts[i]++
				result.means[i] += x/valueCounts[i] - result.means[i]/valueCounts[i]
			}
		}
	}
	for i, count := range valueCounts {
		if count == 0 {
			result.means[i] = math.NaN()
		}
	}
}

// A swing is the range over which one input moves a goal's mean, or a conclusion's probability.
type swing struct {
	input     *input
	low, high measurement
}

// A measurement is the goal's mean or probability in one scenario.
type measurement struct {
	heldLevel int
	result    float64
}

func (s swing) getSize() float64 { return s.high.result - s.low.result }

// measureScenario returns the mean of the goal at goalIndex in the scenario, or NaN. If conclusion is not
// the zero Value, it returns the probability of that instead.
func (a *sensitivityAnalysis) measureScenario(scenario *scenario, goalIndex int, conclusion value.Value) float64 {
	switch {
	case scenario.hasNoValidTrial:
		return math.NaN()
	case conclusion.IsZero():
		return scenario.means[goalIndex]
	}
	return float64(scenario.tallies[goalIndex].getConclusionCount(conclusion)) / float64(a.trialCount)
}

// listSwings returns the swing of each input, the greatest first. The arguments are those of measureScenario.
func (a *sensitivityAnalysis) listSwings(goalIndex int, conclusion value.Value) (swings []swing) {
	for _, scenario := range a.scenarios[1:] {
		measured := measurement{scenario.heldLevel, a.measureScenario(scenario, goalIndex, conclusion)}
		if math.IsNaN(measured.result) {
			continue
		}
		if len(swings) == 0 || swings[len(swings)-1].input != scenario.heldInput {
			swings = append(swings, swing{scenario.heldInput, measured, measured})
		}
		last := &swings[len(swings)-1]
		if measured.result < last.low.result {
			last.low = measured
		}
		if measured.result >= last.high.result {
			last.high = measured
		}
	}
	slices.SortStableFunc(swings, func(a, b swing) int { return cmp.Compare(b.getSize(), a.getSize()) })
	return swings
}
