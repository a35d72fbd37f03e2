package model

import (
	"math"

	"idss/kb/method"
)

// A Calibration turns a model's output into the probability of the positive one of two classes.
type Calibration struct {
	// A probabilistic method's log-odds are multiplied by Slope, and Intercept is added.
	Slope, Intercept float64
	// IfPredicted and IfNotPredicted are the probabilities when any other method predicts that class, and
	// when it doesn't.
	IfPredicted, IfNotPredicted float64
}

// Calibrate compares the model of a two-class target with the held-out rows. If there are none it uses the
// training rows, except for an associative memory, which recalls those too well and so is trained again
// without some.
func (t *Training) Calibrate() Calibration {
	m, rows := t.Model(), t.heldOutRows
	if len(rows) == 0 {
		if repeated := t.repeatWithHoldout(); repeated != nil {
			return repeated.calibrateClass(repeated.heldOutRows, m.Target.FindPositiveClass())
		}
		rows = t.trainingRows
	}
	return t.calibrateClass(rows, m.Target.FindPositiveClass())
}

// repeatWithHoldout returns a completed training that holds rows out, or nil if t does not train an
// associative memory or has too few rows.
func (t *Training) repeatWithHoldout() *Training {
	const heldOutFraction = 0.3
	config := t.config
	config.heldOutFraction = heldOutFraction
	if config.method != Hopfield && config.method != BAM {
		return nil
	}
	repeated, err := Train(config, t.data)
	if err != nil || repeated.Complete() != nil || len(repeated.heldOutRows) == 0 {
		return nil
	}
	return repeated
}

// Complete takes the remaining steps.
func (t *Training) Complete() error {
	for t.Progress().StopReason == method.Running {
		if err := t.Step(); err != nil {
			return err
		}
	}
	return nil
}

func (t *Training) calibrateClass(rows []int, class int) Calibration {
	const maxRows = 20_000
	m := t.Model()
	var estimates, labels, row []float64
	for _, index := range sampleEvenly(rows, maxRows) {
		row = t.data.copyRow(index, row)
		if estimate := m.estimateClass(row, class); !math.IsNaN(estimate) {
			estimates = append(estimates, estimate)
			labels = append(labels, indicator(t.data.Target.Values[index] == float64(class)))
		}
	}
	if m.Method.IsProbabilistic() {
		return fitPlattScaling(estimates, labels)
	}
	// Each rate starts from one case at the overall rate, so that it is never 0 or 1.
	baseRate := float64(m.Target.Counts[class]) / float64(sumCounts(m.Target.Counts))
	positiveCounts, rowCounts := [2]float64{baseRate, baseRate}, [2]float64{1, 1}
	for i, isPredicted := range estimates {
		positiveCounts[int(isPredicted)] += labels[i]
		rowCounts[int(isPredicted)]++
	}
	return Calibration{IfPredicted: positiveCounts[1] / rowCounts[1], IfNotPredicted: positiveCounts[0] / rowCounts[0]}
}

// fitPlattScaling is the logistic regression of labels on the log-odds of estimates, by Newton's method. It
// is penalized towards the identity, so that a few rows cannot spoil a model that is already calibrated.
func fitPlattScaling(estimates, labels []float64) Calibration {
	const iterationCount, penalty, minEstimate, minSlope, maxStep = 40, 4, 1e-7, 0.01, 0.5
	c := Calibration{Slope: 1}
	for range iterationCount {
		slopeGradient, interceptGradient := penalty*(1-c.Slope), -penalty*c.Intercept
		slopeCurvature, interceptCurvature, crossCurvature := float64(penalty), float64(penalty), 0.0
		for i, estimate := range estimates {
			logit := math.Log(max(estimate, minEstimate) / max(1-estimate, minEstimate))
			probability := 1 / (1 + math.Exp(-c.Slope*logit-c.Intercept))
			weight := probability * (1 - probability)
			slopeGradient += (labels[i] - probability) * logit
			interceptGradient += labels[i] - probability
			slopeCurvature += weight * logit * logit
			interceptCurvature += weight
			crossCurvature += weight * logit
		}
		determinant := slopeCurvature*interceptCurvature - crossCurvature*crossCurvature
		slopeStep := (interceptCurvature*slopeGradient - crossCurvature*interceptGradient) / determinant
		interceptStep := (slopeCurvature*interceptGradient - crossCurvature*slopeGradient) / determinant
		c.Slope = min(max(c.Slope+slopeStep, c.Slope/2, minSlope), c.Slope+maxStep)
		c.Intercept += min(max(interceptStep, -maxStep), maxStep)
	}
	return c
}
