package validate

import (
	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
)

// newPercentPoint returns the point of the fractions x and y, in percent.
func newPercentPoint(x, y float64) figure.Point { return figure.Point{X: 100 * x, Y: 100 * y} }

func (b viewBuilder) newPercentAxis(title catalog.Message) figure.Axis {
	return figure.Axis{Title: b.Sprintf(title), Unit: "%"}
}

// newDiagonal returns the line y = x from 0 to the fraction end.
func (b viewBuilder) newDiagonal(name catalog.Message, end float64) figure.Series {
	return figure.Series{Name: b.Sprintf(name), Points: []figure.Point{{}, newPercentPoint(end, end)}}
}

// newTable returns an empty table with a column of scores, and a numeric column for each of titles.
func (b viewBuilder) newTable(scoreTitle catalog.Message, titles ...catalog.Message) figure.Table {
	table := figure.Table{Columns: []figure.Column{{Title: b.Sprintf(scoreTitle), Numeric: isNumeric(b.fact)}}}
	for _, title := range titles {
		table.Columns = append(table.Columns, figure.Column{Title: b.Sprintf(title), Numeric: true})
	}
	return table
}

func (b viewBuilder) buildROCPanel() view.ValidationPanel {
	return view.ValidationPanel{
		Title: b.Sprintf(catalog.ValidateROC),
		Note:  b.Sprintf(catalog.ValidateROCNote, i18n.FormatPercent(b.auc)),
		Plot: figure.Plot{
			Series: []figure.Series{{Name: b.Sprintf(catalog.ValidateScore), Points: b.listROCPoints()}, b.newDiagonal(catalog.ValidateChance, 1)},
			X:      b.newPercentAxis(catalog.ValidateGoodRejected), Y: b.newPercentAxis(catalog.ValidateBadRejected),
		},
	}
}

// listROCPoints returns the ROC curve, without the points that are within minDistance of the previous one.
func (r *Result) listROCPoints() []figure.Point {
	const minDistance = 0.5 // in percent
	points := []figure.Point{{}}
	for index := range len(r.roc) - 1 {
		previous, next := points[len(points)-1], newPercentPoint(r.roc.GetRates(index+1))
		if next.X-previous.X+next.Y-previous.Y >= minDistance {
			points = append(points, newPercentPoint(r.roc.GetRates(index)))
		}
	}
	return append(points, newPercentPoint(1, 1))
}

func (b viewBuilder) buildCalibrationPanel() view.ValidationPanel {
	if !b.hasPredictions {
		return b.buildBadRatePanel()
	}
	table := b.newTable(catalog.ValidateScore, catalog.ValidateRows, catalog.ValidatePredicted, catalog.ValidateObserved)
	observed := figure.Series{Name: b.Sprintf(catalog.ValidateBand)}
	var maxRate, predictedCount float64
	for _, band := range b.bands {
		predicted, rate := band.MeanPrediction, band.GetPositiveRate()
		table.Rows = append(table.Rows, []string{b.formatRange(band.Min, band.Max), b.FormatInt(band.CaseCount), i18n.FormatPercent(predicted), i18n.FormatPercent(rate)})
		observed.Points = append(observed.Points, newPercentPoint(predicted, rate))
		maxRate = max(maxRate, predicted, rate)
		predictedCount += predicted * float64(band.CaseCount)
	}
	predictedRate := predictedCount / float64(b.actual.countUsedRows())
	return view.ValidationPanel{
		Title: b.Sprintf(catalog.ValidateCalibration), Table: table,
		Note: b.Sprintf(catalog.ValidateCalibrationNote, i18n.FormatPercent(predictedRate), i18n.FormatPercent(b.getBadRate())),
		Plot: figure.Plot{
			Series: []figure.Series{observed, b.newDiagonal(catalog.ValidateIdeal, maxRate)},
			X:      b.newPercentAxis(catalog.ValidatePredicted), Y: b.newPercentAxis(catalog.ValidateObserved),
		},
	}
}

// buildBadRatePanel is the calibration of a score that is no probability.
func (b viewBuilder) buildBadRatePanel() view.ValidationPanel {
	table := b.newTable(catalog.ValidateScore, catalog.ValidateRows, catalog.ValidateBadRate)
	var observed figure.Series
	for index, band := range b.bands {
		table.Rows = append(table.Rows, []string{b.formatRange(band.Min, band.Max), b.FormatInt(band.CaseCount), i18n.FormatPercent(band.GetPositiveRate())})
		observed.Points = append(observed.Points, newBandPoint(index, band.GetPositiveRate()))
	}
	return view.ValidationPanel{
		Title: b.Sprintf(catalog.ValidateCalibration), Note: b.Sprintf(catalog.ValidateBadRateNote), Table: table,
		Plot: figure.Plot{Series: []figure.Series{observed}, X: figure.Axis{Title: b.Sprintf(catalog.ValidateBandAxis)}, Y: b.newPercentAxis(catalog.ValidateBadRate)},
	}
}

// newBandPoint returns the point of the band at index, with fraction in percent.
func newBandPoint(index int, fraction float64) figure.Point {
	return figure.Point{X: float64(index + 1), Y: 100 * fraction}
}

func (b viewBuilder) buildCutoffPanel() view.ValidationPanel {
	table := b.newTable(catalog.ValidateCutoff, catalog.ValidateApproved, catalog.ValidateBadRate, catalog.ValidateRecall)
	var curve figure.Series
	for bandIndex, cutoff := range b.cutoffs {
		table.Rows = append(table.Rows, []string{b.formatCutoff(bandIndex), i18n.FormatPercent(cutoff.AcceptanceRate), i18n.FormatPercent(cutoff.PositiveRate), i18n.FormatPercent(cutoff.Recall)})
		curve.Points = append(curve.Points, newPercentPoint(cutoff.AcceptanceRate, cutoff.PositiveRate))
	}
	return view.ValidationPanel{
		Title: b.Sprintf(catalog.ValidateCutoffs), Note: b.Sprintf(catalog.ValidateCutoffNote), Table: table,
		Plot: figure.Plot{Series: []figure.Series{curve}, X: b.newPercentAxis(catalog.ValidateApproved), Y: b.newPercentAxis(catalog.ValidateBadRate)},
	}
}

// formatCutoff formats the condition that approves exactly the rows of the bands up to bandIndex.
func (b viewBuilder) formatCutoff(bandIndex int) string {
	threshold, spec := b.findThreshold(bandIndex)
	text := b.FormatValue(&spec, threshold)
	if !isNumeric(b.fact) {
		return text
	}
	if b.isHigherRiskier {
		return "≤ " + text
	}
	return "≥ " + text
}

func (b viewBuilder) buildStabilityPanel() view.ValidationPanel {
	table := b.newTable(catalog.ValidateScore, catalog.ValidateBaseline, catalog.ValidateActual, catalog.ValidateContribution)
	actual, baseline := figure.Series{Name: b.Sprintf(catalog.ValidateActual)}, figure.Series{Name: b.Sprintf(catalog.ValidateBaseline)}
	for index, band := range b.stability.Bands {
		table.Rows = append(table.Rows, []string{b.formatRange(band.Min, band.Max), i18n.FormatPercent(band.BaselineShare), i18n.FormatPercent(band.ActualShare), formatMetric(band.Contribution)})
		actual.Points = append(actual.Points, newBandPoint(index, band.ActualShare))
		baseline.Points = append(baseline.Points, newBandPoint(index, band.BaselineShare))
	}
	return view.ValidationPanel{
		Title: b.Sprintf(catalog.ValidateStability), Note: b.Sprintf(catalog.ValidateStabilityNote, formatMetric(b.stability.PSI)), Table: table,
		Plot: figure.Plot{Series: []figure.Series{actual, baseline}, X: figure.Axis{Title: b.Sprintf(catalog.ValidateBandAxis)}, Y: b.newPercentAxis(catalog.ValidateShare)},
	}
}
