package validate

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/value"
)

// JSON is the machine-readable form of a [Result]. Each list of bands runs from the safest to the
// riskiest, and each score is in the JSON form of its fact.
type JSON struct {
	populationJSON
	Score           string    `json:"score"`
	IsHigherRiskier bool      `json:"higher_is_riskier"`
	Outcome         string    `json:"outcome"`
	Bad             string    `json:"bad"`
	BadSource       badSource `json:"bad_source"`
	BadCount        int       `json:"bad_count"`

	AUC         float64           `json:"auc"`
	Gini        float64           `json:"gini"`
	KS          float64           `json:"ks"`
	Calibration []calibrationJSON `json:"calibration"`
	Cutoffs     []cutoffJSON      `json:"cutoffs"`
	PSI         *float64          `json:"psi"`
	Stability   []stabilityJSON   `json:"stability,omitzero"`
	Baseline    *populationJSON   `json:"baseline,omitzero"`
	session.AssumptionsJSON
}

type populationJSON struct {
	RowCount       int           `json:"row_count"`
	ExcludedCount  int           `json:"excluded_count"`
	Excluded       []ReasonCount `json:"excluded"`
	FlaggedCount   int           `json:"flagged_count"`
	Flagged        []ReasonCount `json:"flagged"`
	ColumnWarnings []string      `json:"column_warnings"`
}

type rangeJSON struct {
	Min any `json:"min"`
	Max any `json:"max"`
}

type calibrationJSON struct {
	rangeJSON
	RowCount  int      `json:"row_count"`
	BadCount  int      `json:"bad_count"`
	Predicted *float64 `json:"predicted"`
	Observed  float64  `json:"observed"`
}

type cutoffJSON struct {
	Cutoff        any     `json:"cutoff"`
	ApprovedCount int     `json:"approved_count"`
	ApprovalRate  float64 `json:"approval_rate"`
	BadRate       float64 `json:"bad_rate"`
	Recall        float64 `json:"recall"`
}

type stabilityJSON struct {
	rangeJSON
	BaselineShare float64 `json:"baseline_share"`
	Share         float64 `json:"share"`
	PSI           float64 `json:"psi"`
}

// BuildJSON returns r for session.WriteJSON. printer localizes the reasons for excluded rows.
func (r *Result) BuildJSON(printer i18n.Printer) JSON {
	report := JSON{
		populationJSON: r.actual.buildJSON(printer), AssumptionsJSON: r.actual.assumptions.ToJSON(),
		Score: r.fact.Name, IsHigherRiskier: r.isHigherRiskier,
		Outcome: r.actual.outcomeHeader, Bad: r.getBadClass().name, BadSource: r.badSource, BadCount: r.getBadClass().rowCount,
		AUC: r.auc, Gini: r.computeGini(), KS: r.ks,
	}
	for _, band := range r.bands {
		entry := calibrationJSON{rangeJSON: r.buildRangeJSON(band.Min, band.Max), RowCount: band.CaseCount, BadCount: band.PositiveCount, Observed: band.GetPositiveRate()}
		if r.hasPredictions {
			entry.Predicted = new(band.MeanPrediction)
		}
		report.Calibration = append(report.Calibration, entry)
	}
	for bandIndex, cutoff := range r.cutoffs {
		threshold, _ := r.findThreshold(bandIndex)
		score := r.convertScore(threshold)
		report.Cutoffs = append(report.Cutoffs, cutoffJSON{score, cutoff.AcceptedCount, cutoff.AcceptanceRate, cutoff.PositiveRate, cutoff.Recall})
	}
	if r.baseline != nil {
		report.PSI = new(r.stability.PSI)
		report.Baseline = new(r.baseline.buildJSON(printer))
	}
	for _, band := range r.stability.Bands {
		report.Stability = append(report.Stability, stabilityJSON{r.buildRangeJSON(band.Min, band.Max), band.BaselineShare, band.ActualShare, band.Contribution})
	}
	return report
}

func (p *Population) buildJSON(printer i18n.Printer) populationJSON {
	return populationJSON{
		RowCount: p.countUsedRows(), ExcludedCount: p.countExcludedRows(), Excluded: p.listExclusions(printer),
		FlaggedCount: p.summary.UnfamiliarRowCount, Flagged: p.listUnfamiliar(printer), ColumnWarnings: p.columnWarnings,
	}
}

func (r *Result) buildRangeJSON(minRank, maxRank float64) rangeJSON {
	least, greatest := r.getScoreRange(minRank, maxRank)
	return rangeJSON{r.convertScore(least), r.convertScore(greatest)}
}

func (r *Result) convertScore(score value.Value) any {
	return session.ValueToJSON(r.sess.Eval, &r.fact.FormatSpec, score)
}
