package model

import "math"

// The numbers of standard errors by which a model must beat its baseline. The paired tests have exact
// or conservative standard errors, and use the one-sided 5% level.
const (
	minAUCZScore    = 2
	minPairedZScore = 1.645
)

// minPerfectRowCount is the least number of held-out rows on which a model without errors needs no test.
const minPerfectRowCount = 5

// IsNoBetterThanBaseline reports whether the held-out rows fail to show that m beats a constant
// prediction. It tests the AUC for two classes, the accuracy for more, and the error for a number. It
// returns false if the held-out rows allow no test.
func (m *Model) IsNoBetterThanBaseline() bool {
	s := m.Report.HeldOut
	if s.Rows == 0 {
		return false
	}
	distinctShare := 1 - float64(m.Report.HeldOutCopies)/float64(s.Rows)
	switch {
	case m.countClasses() == 0:
		reduction := s.BaselineError*s.BaselineError - s.Error*s.Error
		return distinctShare*float64(s.Rows)*reduction <= minPairedZScore*minPairedZScore*s.Error*s.Error
	case m.countClasses() == 2:
		return s.HasRanking && s.AUC-0.5 <= minAUCZScore*s.computeAUCStandardError(distinctShare)
	case s.Accuracy == 1 && s.Rows >= minPerfectRowCount:
		return false
	}
	gainCount, lossCount := s.countDisagreements(int(m.Target.PredictBaseline()))
	return distinctShare*(gainCount-lossCount) <= minPairedZScore*math.Sqrt(distinctShare*(gainCount+lossCount)) // McNemar's test
}

// computeAUCStandardError returns Hanley and McNeil's estimate, for a sample in which distinctShare of
// the rows are independent.
func (s Score) computeAUCStandardError(distinctShare float64) float64 {
	firstCount := distinctShare * float64(s.Confusion[0][0]+s.Confusion[0][1])
	secondCount := distinctShare * float64(s.Confusion[1][0]+s.Confusion[1][1])
	rareCount, commonCount := max(min(firstCount, secondCount), 1), max(firstCount, secondCount, 1)
	a := s.AUC
	variance := a*(1-a) + (rareCount-1)*(a/(2-a)-a*a) + (commonCount-1)*(2*a*a/(1+a)-a*a)
	return math.Sqrt(max(variance, 0) / (rareCount * commonCount))
}

// countDisagreements counts the rows that only the model classifies correctly, and those that only the
// constant prediction baselineClass does.
func (s Score) countDisagreements(baselineClass int) (gainCount, lossCount float64) {
	for class, counts := range s.Confusion {
		if class != baselineClass {
			gainCount += float64(counts[class])
			lossCount += float64(s.Confusion[baselineClass][class])
		}
	}
	return gainCount, lossCount
}
