package i18n

import (
	"strconv"

	"idss/kb/catalog"
	"idss/kb/dataset"
	"idss/kb/jobspec"
	"idss/kb/method/model"
)

// LearnerNames holds the display name of each learning method.
var LearnerNames = mapTitles(model.ListMethods(), model.Method.Title)

// OptimizerNames holds the display name of each optimization method.
var OptimizerNames = mapTitles(jobspec.ListOptimizationMethods(), jobspec.GetOptimizationTitle)

func mapTitles[M comparable](methods []M, title func(M) catalog.Message) map[M]catalog.Message {
	all := map[M]catalog.Message{}
	for _, m := range methods {
		all[m] = title(m)
	}
	return all
}

// FormatPercent formats the fraction x as a percentage with one decimal place.
func FormatPercent(x float64) string { return FormatFixedPercent(x, 1) }

// FormatFixedPercent formats the fraction x as a percentage with decimalCount decimal places.
func FormatFixedPercent(x float64, decimalCount int) string {
	return strconv.FormatFloat(100*x, 'f', decimalCount, 64) + "%"
}

// FormatApproximate formats x to three significant digits, or as an integer if it has more integer
// digits.
func FormatApproximate(x float64) string {
	if x >= 100 && x < 1e15 || x <= -100 && x > -1e15 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

// FormatModelQuality summarizes the accuracy or error of m on held-out rows, compared with a
// constant baseline.
func (p Printer) FormatModelQuality(m *model.Model, target *dataset.Column) string {
	heldOut, quality := m.Report.HeldOut, p.Sprintf(catalog.NoneHeldOut)
	switch {
	case m.Method.IsClustering():
		quality = p.SprintfSpaced(catalog.ClusterCount, p.FormatInt(m.CountClusters()))
	case heldOut.Rows == 0:
	case target.Levels == nil:
		quality = p.SprintfSpaced(catalog.HeldOutError, FormatApproximate(heldOut.Error), p.FormatInt(heldOut.Rows), FormatApproximate(heldOut.BaselineError))
	default:
		quality = p.SprintfSpaced(catalog.HeldOutAccuracy, FormatPercent(heldOut.Accuracy), p.FormatInt(heldOut.Rows), p.Quote(p.FormatEncodedValue(target, m.Target.PredictBaseline())), FormatPercent(heldOut.BaselineAccuracy))
	}
	if m.IsNoBetterThanBaseline() {
		quality = p.Sprintf(catalog.SentencePair, quality, p.Sprintf(catalog.NoBetterThanGuessing))
	}
	trainedOn := p.SprintfSpaced(catalog.TrainedOnMany, p.FormatInt(m.Report.Rows))
	if m.Report.Rows == 1 {
		trainedOn = p.Sprintf(catalog.TrainedOnOne)
	}
	return p.Sprintf(catalog.SentencePair, trainedOn, quality)
}

// FormatEncodedValue decodes x, a model's encoding of a cell of column, and formats the value.
func (p Printer) FormatEncodedValue(column *dataset.Column, x float64) string {
	return p.FormatValue(column.Format, column.Decode(column.Format.Type, x))
}
