package model

import (
	"fmt"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/dataset"
	"idss/kb/figure"
	"idss/kb/jobspec"
	"idss/kb/method/metrics"
	"idss/kb/method/scorecard"
)

// A scorecardViewer is the job.RunViewer of a scorecard.
type scorecardViewer struct{ runViewer }

// Capture shows the bins that the effects so far would give, and their ROC curve.
func (v scorecardViewer) Capture() job.Capture {
	const bytesPerPoint, bytesPerAttribute = 24, 1024
	snapshot, spec := v.training.TakeScorecardSnapshot(), v.training.Spec
	caption := catalog.ScorecardFitting
	if snapshot.HasMergedBins {
		caption = catalog.ScorecardMerged
	}
	phase := job.Phase{
		Caption: func(printer i18n.Printer) string { return printer.Sprintf(caption) },
		Panes: []job.Localizer[view.Pane]{
			job.NewPane(catalog.ScorecardBins, view.MainRegion, func(printer i18n.Printer) view.Content {
				return view.Figures{buildBinTable(printer, spec, snapshot.Card, snapshot.PositiveClass)}
			}),
			job.NewPane(catalog.ScorecardROC, view.TopSideRegion, func(printer i18n.Printer) view.Content {
				return view.Figures{buildROCPlot(printer, snapshot.ROC)}
			}),
		},
	}
	return job.Capture{Phases: []job.Phase{phase}, ByteCount: bytesPerPoint*len(snapshot.ROC) + bytesPerAttribute*len(snapshot.Card.Attributes)}
}

// buildBinTable returns a row for each bin of card that has training rows, with its rate of positiveClass.
func buildBinTable(printer i18n.Printer, spec *jobspec.Model, card *scorecard.Card, positiveClass int) figure.Table {
	table := figure.Table{Columns: []figure.Column{
		{Title: printer.Sprintf(catalog.ScorecardBin)},
		{Title: printer.Sprintf(catalog.ScorecardPoints), Numeric: true},
		{Title: printer.FormatEncodedValue(spec.Target, float64(positiveClass)), Numeric: true},
		{Title: printer.Sprintf(catalog.GroupCases), Numeric: true},
	}}
	addRow := func(label string, bin scorecard.Bin) {
		const maxLabelWidth = 22
		if bin.RowCount > 0 {
			rate := fmt.Sprintf("%.0f%%", 100*float64(bin.PositiveCount)/float64(bin.RowCount))
			table.Rows = append(table.Rows, []string{"· " + i18n.Truncate(label, maxLabelWidth), strconv.Itoa(bin.Points), rate, printer.FormatInt(bin.RowCount)})
		}
	}
	for _, attribute := range card.Attributes {
		column := spec.Inputs[attribute.Input]
		table.Rows = append(table.Rows, []string{column.Name})
		for i, bin := range attribute.Bins {
			addRow(formatBin(printer, column, attribute, i), bin)
		}
		addRow(printer.Sprintf(catalog.ScorecardMissing), attribute.Missing)
	}
	return table
}

// formatBin describes the values of column in the bin of attribute at binIndex.
func formatBin(printer i18n.Printer, column *dataset.Column, attribute scorecard.Attribute, binIndex int) string {
	var levels []string
	for _, level := range attribute.ListLevels(binIndex) {
		levels = append(levels, printer.FormatEncodedValue(column, float64(level)))
	}
	formatLimit := func(index int) string { return printer.FormatEncodedValue(column, attribute.Limits[index]) }
	switch {
	case levels != nil:
		return strings.Join(levels, printer.Sprintf(catalog.CellSeparator))
	case attribute.Limits == nil:
		return printer.Sprintf(catalog.ScorecardAnyValue)
	case binIndex == 0:
		return "< " + formatLimit(0)
	case binIndex == len(attribute.Limits):
		return "≥ " + formatLimit(binIndex-1)
	}
	return "[" + formatLimit(binIndex-1) + ", " + formatLimit(binIndex) + ")"
}

// buildROCPlot returns the curve of roc above the diagonal of guessing.
func buildROCPlot(printer i18n.Printer, roc metrics.ROC) figure.Plot {
	curve := figure.Series{Name: fmt.Sprintf("AUC %.3f", roc.AUC()), Points: []figure.Point{{}}}
	for index := range roc {
		falsePositiveRate, truePositiveRate := roc.GetRates(index)
		curve.Points = append(curve.Points, figure.Point{X: falsePositiveRate, Y: truePositiveRate})
	}
	diagonal := figure.Series{Name: printer.Sprintf(catalog.ScorecardGuessing), Points: []figure.Point{{}, {X: 1, Y: 1}}}
	return figure.Plot{Series: []figure.Series{curve, diagonal}}
}

// buildAttributeTable returns a row for each attribute of card, with the most points that it can cost.
func buildAttributeTable(printer i18n.Printer, spec *jobspec.Model, card *scorecard.Card) figure.Table {
	table := figure.Table{Columns: []figure.Column{
		{Title: printer.Sprintf(catalog.ScorecardAttribute)},
		{Title: printer.Sprintf(catalog.ScorecardBins), Numeric: true},
		{Title: printer.Sprintf(catalog.ScorecardWorstBin)},
		{Title: printer.Sprintf(catalog.ScorecardPoints), Numeric: true},
	}}
	for _, attribute := range card.Attributes {
		const maxLabelWidth = 30
		column := spec.Inputs[attribute.Input]
		label, points := printer.Sprintf(catalog.ScorecardMissing), attribute.Missing.Points
		for i, bin := range attribute.Bins {
			if bin.Points <= points {
				label, points = formatBin(printer, column, attribute, i), bin.Points
			}
		}
		table.Rows = append(table.Rows, []string{column.Name, strconv.Itoa(len(attribute.Bins)), i18n.Truncate(label, maxLabelWidth), strconv.Itoa(points)})
	}
	return table
}
