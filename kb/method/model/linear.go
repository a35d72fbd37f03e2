package model

import (
	"math"
	"slices"

	"idss/kb/method"
	"idss/kb/method/regression"
)

// A LinearModel predicts Intercept plus a term for each input. It is the predictor for linear regression.
type LinearModel struct {
	Intercept float64
	Terms     []LinearTerm
}

// A LinearTerm is the contribution of one input.
type LinearTerm struct {
	// Slope multiplies a number. Effects has the contribution of each level of a category.
	Slope   float64
	Effects []float64
	// Missing is the contribution of a missing value, and Neutral the mean one of the known values.
	Missing, Neutral float64
}

func (m *LinearModel) predict(row []float64) float64 {
	prediction := m.Intercept
	for i, term := range m.Terms {
		switch x := row[i]; {
		case math.IsNaN(x):
			prediction += term.Missing
		case term.Effects == nil:
			prediction += term.Slope * x
		case isLevel(x, len(term.Effects)):
			prediction += term.Effects[int(x)]
		default:
			prediction += term.Neutral
		}
	}
	return prediction
}

func (m *LinearModel) isValidFor(model *Model) bool {
	return model.countClasses() == 0 && slices.EqualFunc(m.Terms, model.Inputs, func(term LinearTerm, f Field) bool { return len(term.Effects) == len(f.Levels) })
}

// GetLinearModel returns the coefficients of a linear regression, or nil for another method.
func (m *Model) GetLinearModel() *LinearModel {
	linear, _ := m.predictor.(*LinearModel)
	return linear
}

// A regressor is one column of the design matrix: a number, or the indicator of a level or of a missing value.
type regressor struct {
	input int
	// level is the index of a level, or else numberLevel or missingLevel.
	level int
	// center is subtracted from a number, which keeps the problem well conditioned. A missing number
	// counts as center.
	center float64
}

const numberLevel, missingLevel = -1, -2

func (r regressor) evaluate(x float64) float64 {
	switch {
	case r.level == missingLevel:
		return indicator(math.IsNaN(x))
	case r.level != numberLevel:
		return indicator(x == float64(r.level))
	case math.IsNaN(x):
		return 0
	}
	return x - r.center
}

// listRegressors returns the regressors for fields. A category's most frequent level has none.
func listRegressors(fields []Field) (regressors []regressor) {
	for input, f := range fields {
		if len(f.Levels) == 0 && f.Min < f.Max {
			regressors = append(regressors, regressor{input, numberLevel, f.Mean})
		}
		for level, count := range f.Counts {
			if count > 0 && float64(level) != f.PredictBaseline() {
				regressors = append(regressors, regressor{input: input, level: level})
			}
		}
		if f.MayBeUnknown {
			regressors = append(regressors, regressor{input: input, level: missingLevel})
		}
	}
	return regressors
}

// canFitLinear reports whether rows outnumber the regressors, so that they can determine a fit.
func (d Dataset) canFitLinear(rows []int) bool {
	if len(rows) > maxRegressors {
		return true
	}
	var fields []Field
	for _, column := range d.Inputs {
		fields = append(fields, newField(column, rows))
	}
	return len(rows) > len(listRegressors(fields))
}

// A linearRun adds the training rows to a least-squares fit, and then the held-out ones. A linear model has
// no setting to tune, so once it has been scored those rows can improve its coefficients.
type linearRun struct {
	data       Dataset
	fields     []Field // of all the rows
	regressors []regressor
	fit        *regression.Fit
	// rows holds the training rows, of which there are trainingCount, and then the held-out ones.
	rows          []int
	trainingCount int
	// firstPredictor is fitted to the training rows alone, and is nil until they have all been added.
	firstPredictor predictor
	progress       method.Progress
}

const maxRegressors = 500

func (t *Training) startLinear() error {
	if t.template.countClasses() > 0 {
		return &ClassTargetError{t.template.Target.Name}
	}
	run := &linearRun{data: t.data, rows: t.listAllRows(), trainingCount: len(t.trainingRows)}
	for i, column := range t.data.Inputs {
		t.template.Inputs[i] = newField(column, run.rows)
	}
	run.fields = t.template.Inputs
	run.regressors = listRegressors(run.fields)
	if len(run.regressors) > maxRegressors {
		return &TooLargeError{Units, len(run.regressors), maxRegressors}
	}
	if len(run.rows) <= len(run.regressors) {
		return &TooFewRowsError{len(run.rows), len(run.regressors) + 1}
	}
	run.fit = regression.New(1 + len(run.regressors))
	run.progress.Budget = int64(len(run.rows))
	t.run = run
	t.newPredictor = func() predictor { return run.solve() }
	return nil
}

// Step implements method.Run.
func (r *linearRun) Step() error {
	const operationsPerStep = 50_000_000
	start, end := int(r.progress.Work), len(r.rows)
	if start == end {
		return nil
	}
	if start < r.trainingCount {
		end = r.trainingCount
	}
	values := make([]float64, 1+len(r.regressors))
	values[0] = 1
	end = min(end, start+operationsPerStep/(len(values)*len(values)))
	for _, row := range r.rows[start:end] {
		for i, regressor := range r.regressors {
			values[1+i] = regressor.evaluate(r.data.Inputs[regressor.input].Values[row])
		}
		r.fit.AddRow(values, r.data.Target.Values[row])
	}
	r.progress.Steps++
	r.progress.Work = int64(end)
	if end == r.trainingCount {
		r.firstPredictor = r.solve()
	}
	if end == len(r.rows) {
		r.progress.StopReason = method.Completed
	}
	return nil
}

// Progress implements method.Run.
func (r *linearRun) Progress() method.Progress { return r.progress }

func (r *linearRun) getFirstPredictor() predictor { return r.firstPredictor }

// solve returns the model of the rows added so far.
func (r *linearRun) solve() *LinearModel {
	coefficients := r.fit.Solve()
	m := &LinearModel{Intercept: coefficients[0], Terms: make([]LinearTerm, len(r.fields))}
	for input, f := range r.fields {
		if len(f.Levels) > 0 {
			m.Terms[input].Effects = make([]float64, len(f.Levels))
		}
	}
	for i, regressor := range r.regressors {
		term, coefficient := &m.Terms[regressor.input], coefficients[1+i]
		switch regressor.level {
		case numberLevel:
			term.Slope = coefficient
			term.Neutral = coefficient * regressor.center
			term.Missing = term.Neutral
			m.Intercept -= term.Neutral
		case missingLevel:
			term.Missing += coefficient
		default:
			counts := r.fields[regressor.input].Counts
			term.Effects[regressor.level] = coefficient
			term.Neutral += coefficient * float64(counts[regressor.level]) / float64(sumCounts(counts))
		}
	}
	return m
}

func sumCounts(counts []int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}
