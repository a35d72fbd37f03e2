package scorecard

import (
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"idss/kb/catalog"
	"idss/kb/method"
)

// Config limits the size of a scorecard.
type Config struct{ MaxBinCount int }

// DefaultConfig returns a limit that rarely costs any ranking power.
func DefaultConfig() Config { return Config{MaxBinCount: 16} }

// Settings returns the settings bound to the fields of c.
func (c *Config) Settings() []method.Setting {
	return []method.Setting{method.BindInt(&c.MaxBinCount, "bins", 2, 100, catalog.DescribeBins)}
}

const (
	// The fine bins are fitted for between minSweepCount and maxSweepCount sweeps, until one changes the
	// mean loss by less than lossTolerance of it.
	minSweepCount, maxSweepCount = 6, 60
	lossTolerance                = 1e-4
	// refitSweepCount is the number of sweeps over the merged bins.
	refitSweepCount = 2
	// maxStep limits the change in a bin's log-odds, beyond which the quadratic approximation fails.
	maxStep = 1.5
)

// A Run fits a scorecard. Each step is a sweep: a Newton update of every attribute in turn. Its metric is
// the mean negative log-likelihood of the training rows.
type Run struct {
	config    Config
	terms     []*term
	intercept float64
	// groupings is nil until the bins have been merged, and then has an element for each term.
	groupings       [][]group
	refitSweepsDone int

	// These have an element for each training row. residuals is the gradient of the quadratic
	// approximation that weights define.
	labels, logits, weights, residuals []float64

	loss     float64
	progress method.Progress
}

// New returns a run that learns from the given rows of inputs, of which there must be at least one.
// labels has an element for each of rows: 1 if it is positive, and otherwise 0.
func New(config Config, inputs []Column, rows []int, labels []float64) (*Run, error) {
	r := &Run{config: config, terms: make([]*term, len(inputs)), labels: labels, weights: make([]float64, len(rows)), residuals: make([]float64, len(rows))}
	workerCount := runtime.GOMAXPROCS(0)
	err := method.RunParallel(workerCount, func(worker int) {
		for input := worker; input < len(inputs); input += workerCount {
			r.terms[input] = newTerm(newFineBins(input, inputs[input], rows, labels))
		}
	})
	if err != nil {
		return nil, err
	}
	positiveCount := floats.Sum(labels)
	r.intercept = math.Log((positiveCount + 0.5) / (float64(len(rows)) - positiveCount + 0.5))
	r.logits = slices.Repeat([]float64{r.intercept}, len(rows))
	r.progress.Budget = int64(len(rows)) * (maxSweepCount + refitSweepCount)
	r.approximateLikelihood()
	for _, t := range r.terms {
		r.sumDerivatives(t)
	}
	return r, nil
}

// Step implements method.Run.
func (r *Run) Step() error {
	if r.progress.StopReason != method.Running {
		return nil
	}
	previousLoss := r.loss
	for _, t := range r.terms {
		r.sumDerivatives(t)
		r.updateTerm(t)
	}
	r.progress.Steps++
	r.progress.Work += int64(len(r.labels))
	r.approximateLikelihood()
	hasConverged := r.progress.Steps >= minSweepCount && math.Abs(r.loss-previousLoss) < lossTolerance*r.loss
	switch {
	case r.groupings != nil:
		r.refitSweepsDone++
	case hasConverged || r.progress.Steps == maxSweepCount:
		r.mergeBins()
	default:
		updatePriors(r.terms)
	}
	if r.refitSweepsDone == refitSweepCount {
		r.progress.StopReason = method.Converged
	}
	return nil
}

// approximateLikelihood sets the weights, the residuals and the loss from the logits.
func (r *Run) approximateLikelihood() {
	const minWeight, minProduct = 1e-6, 1e-200
	logLikelihood, product := 0.0, 1.0
	for i, logit := range r.logits {
		probability := toProbability(logit)
		r.residuals[i] = r.labels[i] - probability
		r.weights[i] = probability*(1-probability) + minWeight
		product *= 1 - math.Abs(r.residuals[i]) + 1e-16 // a logarithm for each row would be much of the time
		if product < minProduct {
			logLikelihood += math.Log(product)
			product = 1
		}
	}
	r.loss = -(logLikelihood + math.Log(product)) / float64(len(r.logits))
	r.progress.Metrics = []method.Metric{{Name: method.Loss, Value: r.loss}}
}

// sumDerivatives sets the weights and gradients of the bins of t.
func (r *Run) sumDerivatives(t *term) {
	binWeights, gradients := t.weights, t.gradients
	clear(binWeights)
	clear(gradients)
	weights, residuals := r.weights[:len(t.indexes)], r.residuals[:len(t.indexes)]
	for i, index := range t.indexes {
		binWeights[index] += weights[i]
		gradients[index] += residuals[i]
	}
}

// updateTerm moves the effects of t towards their optimum, by at most maxStep.
func (r *Run) updateTerm(t *term) {
	fit := t.fitEffects
	if r.groupings != nil {
		fit = t.fitScale
	}
	effects, offset := fit()
	largestStep := 0.0
	for i, effect := range effects {
		largestStep = max(largestStep, math.Abs(effect+offset-t.effects[i]))
	}
	if damping := maxStep / largestStep; damping < 1 {
		offset *= damping
		for i, effect := range effects {
			effects[i] = t.effects[i] + damping*(effect-t.effects[i])
		}
	}
	r.setEffects(t, effects, offset)
}

// setEffects gives t effects, adds offset to the intercept, and updates the rows to match.
func (r *Run) setEffects(t *term, effects []float64, offset float64) {
	steps := make([]float64, len(effects))
	for i, effect := range effects {
		steps[i] = effect + offset - t.effects[i]
	}
	t.effects = effects
	r.intercept += offset
	logits, weights, residuals := r.logits[:len(t.indexes)], r.weights[:len(t.indexes)], r.residuals[:len(t.indexes)]
	for i, index := range t.indexes {
		logits[i] += steps[index]
		residuals[i] -= weights[i] * steps[index]
	}
}

func (r *Run) mergeBins() {
	r.groupings = groupBins(r.terms, r.config.MaxBinCount)
	for i, t := range r.terms {
		r.setEffects(t, t.listGroupedEffects(r.groupings[i]), 0)
	}
	r.approximateLikelihood()
}

// Progress implements method.Run.
func (r *Run) Progress() method.Progress { return r.progress }

// HasMergedBins reports whether the bins are final, so that only their points still change.
func (r *Run) HasMergedBins() bool { return r.groupings != nil }

// BuildCard returns the scorecard of the effects so far.
func (r *Run) BuildCard() *Card {
	if r.groupings == nil {
		return buildCard(r.intercept, r.terms, groupBins(r.terms, r.config.MaxBinCount))
	}
	for i, groups := range r.groupings {
		for j, g := range groups {
			groups[j].effect = r.terms[i].effects[g.members[0]]
		}
	}
	return buildCard(r.intercept, r.terms, r.groupings)
}
