// Package validate judges a base's score against observed outcomes.
//
// [SelectScore] makes the score a session's only goal. [ReadPopulation] scores a file through package
// batch, and keeps each row's score and outcome. [New] ranks the scores from the safest to the riskiest,
// and computes the metrics on those ranks. The [Result] is then presented as a view or as JSON.
package validate

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/method/metrics"
	"idss/kb/value"
)

// A badSource says how the bad outcome was selected. Its value appears in JSON.
type badSource string

const (
	fromFlag   badSource = "flag"
	fromBase   badSource = "base"
	fromRarity badSource = "rarer"
)

// minBandCount is the number of quantile bands, unless the score has more choices.
const minBandCount = 10

// A Result holds the metrics of one score. In all of them, the positive class is the bad outcome, and
// a score is a rank in scores.
type Result struct {
	sess             *session.Session
	fact             *kb.Fact
	actual, baseline *Population // baseline may be nil

	badIndex        int
	badSource       badSource
	isHigherRiskier bool
	// hasPredictions is true if the score is a probability, and all its values are from 0 to 1.
	hasPredictions bool

	scores    []value.Value // distinct, from the safest to the riskiest
	roc       metrics.ROC
	auc, ks   float64
	bands     []metrics.Band
	cutoffs   []metrics.Cutoff
	stability metrics.Stability
}

// New computes the metrics of the goal of sess on actual. baseline may be nil. badName names the bad
// outcome, and is "" to select it by default.
func New(sess *session.Session, printer i18n.Printer, actual, baseline *Population, badName string) (*Result, error) {
	r := &Result{sess: sess, fact: sess.Goals[0], actual: actual, baseline: baseline}
	if err := actual.checkClasses(printer); err != nil {
		return nil, err
	}
	if err := r.selectBadClass(printer, badName); err != nil {
		return nil, err
	}
	var baselineSamples []sample
	if baseline != nil {
		baselineSamples = baseline.samples
	}
	r.computeMetrics(newRanking(actual.samples, baselineSamples, r.badIndex))
	return r, nil
}

// HasUndecidedRows reports whether a row of either population is invalid or has an undetermined score.
func (r *Result) HasUndecidedRows() bool {
	return r.actual.summary.HasUndecidedRows() || r.baseline != nil && r.baseline.summary.HasUndecidedRows()
}

func (r *Result) selectBadClass(printer i18n.Printer, badName string) error {
	outcomes := &r.actual.outcomes
	if badName != "" {
		r.badIndex, r.badSource = outcomes.findClass(badName), fromFlag
		if r.badIndex == noClass {
			return catalog.NewError(catalog.ValidateUnknownBad.Fill(quoteCell(printer, badName), quoteCell(printer, r.actual.outcomeHeader), outcomes.formatClasses(printer)))
		}
		return nil
	}
	r.badIndex, r.badSource = outcomes.findClass(findPredictedClass(r.sess.Base, r.fact)), fromBase
	if r.badIndex == noClass {
		r.badIndex, r.badSource = outcomes.findRarerClass(), fromRarity
	}
	return nil
}

func (r *Result) computeMetrics(ranks *ranking) {
	least, greatest := ranks.scores[0], ranks.scores[len(ranks.scores)-1]
	r.hasPredictions = isProbability(r.fact) && least.Sign() >= 0 && value.Compare(greatest, value.Int(1)) <= 0
	r.roc = ranks.computeROC()
	r.isHigherRiskier = r.inferIsHigherRiskier()
	if !r.isHigherRiskier {
		ranks.reverse()
		r.roc = ranks.computeROC()
	}
	r.scores = ranks.scores
	r.auc, r.ks = r.roc.AUC(), r.roc.KS()
	bandCount := minBandCount
	if r.fact.Type.Kind == value.Choice {
		bandCount = max(bandCount, len(r.fact.Type.Enum.Options))
	}
	r.bands = r.roc.Calibrate(bandCount, r.predictBadRate)
	r.cutoffs = metrics.ListCutoffs(r.bands)
	if r.baseline != nil {
		r.stability = metrics.NewStability(ranks.baselineRanks, ranks.actualRanks, bandCount)
	}
}

// inferIsHigherRiskier reports whether a higher score is riskier, given r.roc for that direction. The
// outcomes never determine the direction of a probability, which is that of the bad outcome unless it
// declares the other class.
func (r *Result) inferIsHigherRiskier() bool {
	if !isProbability(r.fact) {
		return r.roc.AUC() >= 0.5
	}
	predictedIndex := r.actual.outcomes.findClass(getPredictedClass(r.fact))
	return predictedIndex == noClass || predictedIndex == r.badIndex
}

// predictBadRate returns the probability of the bad outcome at rank. It is meaningful only if
// r.hasPredictions is true.
func (r *Result) predictBadRate(rank float64) float64 {
	if r.isHigherRiskier {
		return r.getScore(rank).Float64()
	}
	return 1 - r.getScore(rank).Float64()
}

func (r *Result) getScore(rank float64) value.Value { return r.scores[int(rank)] }

// getScoreRange returns the least and the greatest score of the ranks from minRank to maxRank.
func (r *Result) getScoreRange(minRank, maxRank float64) (least, greatest value.Value) {
	if r.isHigherRiskier {
		return r.getScore(minRank), r.getScore(maxRank)
	}
	return r.getScore(maxRank), r.getScore(minRank)
}

func (r *Result) getBadClass() class { return r.actual.outcomes.classes[r.badIndex] }

func (r *Result) getBadRate() float64 { return r.cutoffs[len(r.cutoffs)-1].PositiveRate }

// computeGini returns the Gini coefficient, or accuracy ratio.
func (r *Result) computeGini() float64 { return 2*r.auc - 1 }
