package simulate

import (
	"fmt"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/method/montecarlo"
	"idss/kb/value"
)

// A viewBuilder formats the state of a simulation in one language.
type viewBuilder struct {
	*Simulation
	printer i18n.Printer
	risk    *view.Risk
}

// BuildView describes the trials completed so far, of which there must be at least one. The error is
// the context's.
func (s *Simulation) BuildView(printer i18n.Printer) (*view.Risk, error) {
	summaries := s.summarizeGoals()
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	assumptions := s.getAssumptions()
	assumptionTags := assumptions.FormatTags(printer)
	varyingDefaults := s.splitVaryingDefaults(&assumptions)
	b := viewBuilder{s, printer, &view.Risk{
		IsComplete:     s.IsComplete(),
		HasFailures:    s.HasFailures(),
		Progress:       s.getProgress(),
		MainGoal:       findMainGoal(summaries),
		AssumptionTags: assumptionTags,
		Assumptions:    present.BuildAssumptions(printer, assumptions),
	}}
	b.risk.Status = b.formatStatus()
	b.risk.Inputs = b.listInputs(summaries)
	for _, ref := range varyingDefaults {
		b.risk.Inputs = append(b.risk.Inputs, view.RiskInput{Path: ref.Path(), Label: printer.FormatLabel(ref), Text: printer.Sprintf(catalog.RiskVaryingDefault)})
	}
	for _, summary := range summaries {
		b.risk.Goals = append(b.risk.Goals, b.buildGoal(summary))
	}
	return b.risk, s.ctx.Err()
}

func (s *Simulation) getProgress() float64 {
	done := s.completedTrialCount + s.analysis.completedCount*s.analysis.trialCount
	return float64(done) / float64(s.settings.TrialCount+len(s.analysis.scenarios)*s.analysis.trialCount)
}

func (b viewBuilder) formatStatus() string {
	completed := b.printer.FormatInt(b.completedTrialCount)
	if b.completedTrialCount < b.settings.TrialCount {
		return b.printer.Sprintf(catalog.RiskStatusRunning, completed, b.printer.FormatInt(b.settings.TrialCount), b.settings.Seed)
	}
	return b.printer.Sprintf(catalog.RiskStatus, completed, b.settings.Seed)
}

func (b viewBuilder) buildGoal(summary goalSummary) view.RiskGoal {
	goal := view.RiskGoal{Label: summary.fact.GetTitle(b.printer.Lang)}
	switch {
	case summary.kind == unsupportedGoal:
		goal.SummaryText = b.printer.Sprintf(catalog.RiskUnsupported)
	case !summary.hasValues():
		goal.SummaryText = b.printer.Sprintf(catalog.RiskNoValues)
	case summary.kind == numericGoal:
		b.describeNumber(&goal, summary)
	default:
		b.describeConclusions(&goal, summary)
	}
	b.describeFailures(&goal, summary)
	goal.Tornado = b.buildTornado(summary)
	return goal
}

func (b viewBuilder) newNumberFormat(fact *kb.Fact, spread float64) numberFormat {
	return numberFormat{printer: b.printer, spec: &b.medianSession.Eval.BindFactUnit(fact).FormatSpec, spread: spread}
}

func (b viewBuilder) describeNumber(goal *view.RiskGoal, summary goalSummary) {
	statistics := summary.statistics
	format := b.newNumberFormat(summary.fact, statistics.Stdev)
	if statistics.Stdev == 0 {
		goal.SummaryText = b.printer.SprintfSpaced(catalog.RiskConstant, format.formatValue(statistics.Mean))
		return
	}
	percentileFormat := format
	percentileFormat.isInteger = statistics.IsInteger
	formatPercentile := percentileFormat.formatValue
	goal.SummaryText = b.printer.SprintfSpaced(catalog.RiskPercentiles, formatPercentile(statistics.P50), formatPercentile(statistics.P5), formatPercentile(statistics.P95))
	goal.Statistics = []string{
		b.printer.SprintfSpaced(catalog.RiskMean, format.formatValue(statistics.Mean)),
		b.printer.SprintfSpaced(catalog.RiskStandardError, format.formatDifference(statistics.GetStandardError())),
		b.printer.SprintfSpaced(catalog.RiskStdev, format.formatDifference(statistics.Stdev)),
	}
	bins := statistics.Histogram
	locate := func(x float64) float64 { return computePosition(x, bins.Min, bins.Max) }
	goal.Histogram = &view.Histogram{Counts: bins.Counts}
	for _, percentile := range []struct {
		name string
		x    float64
	}{{"P50", statistics.P50}, {"P5", statistics.P5}, {"P95", statistics.P95}} {
		goal.Histogram.Ticks = append(goal.Histogram.Ticks, view.Tick{Position: locate(percentile.x), Label: percentile.name + " " + formatPercentile(percentile.x)})
	}
	if summary.changesSign() {
		goal.Histogram.NegativeEnd = locate(0)
		goal.Statistics = append(goal.Statistics, b.printer.SprintfSpaced(catalog.RiskNegative, formatShare(statistics.NegativeCount, b.completedTrialCount)))
	}
}

// computePosition returns where x lies on a scale that is 0 at low and 1 at high. Halving the numbers
// keeps their differences finite.
func computePosition(x, low, high float64) float64 { return (x/2 - low/2) / (high/2 - low/2) }

// changesSign reports whether the goal is a number that is negative in only some trials.
func (g goalSummary) changesSign() bool {
	return g.fact.Type.Kind == value.Number && g.statistics.Min < 0 && g.statistics.Max >= 0
}

func (b viewBuilder) describeConclusions(goal *view.RiskGoal, summary goalSummary) {
	total := b.completedTrialCount
	var texts []string
	for _, conclusion := range summary.listConclusions() {
		label, share := b.formatConclusion(summary.fact, conclusion.value), formatShare(conclusion.count, total)
		texts = append(texts, label+" "+share)
		if conclusion.count < total {
			standardError := 100 * montecarlo.GetProportionError(conclusion.count, total)
			share += fmt.Sprintf(" ± %.*f", max(getShareDecimals(conclusion.count, total), -value.OrderOfMagnitude(standardError)), standardError)
		}
		goal.Conclusions = append(goal.Conclusions, view.Probability{
			Label: label, Text: share, Fraction: float64(conclusion.count) / float64(total), Severity: summary.fact.Type.ItemType().GetSeverity(conclusion.value),
		})
	}
	goal.SummaryText = strings.Join(texts, " · ")
}

func (b viewBuilder) formatConclusion(goal *kb.Fact, conclusion value.Value) string {
	return value.SanitizeLine(b.printer.FormatValue(&value.FormatSpec{Type: goal.Type.ItemType()}, conclusion))
}

// maxListedFailures limits the causes of failure that are described for one goal.
const maxListedFailures = 5

func (b viewBuilder) describeFailures(goal *view.RiskGoal, summary goalSummary) {
	formatCount := func(count int) string {
		return b.printer.Sprintf(catalog.RiskTrialShare, b.printer.FormatInt(count), formatShare(count, b.completedTrialCount))
	}
	errorCount, undecidedCount := summary.countFailures()
	failures, remainingCount := summary.listFailures(), errorCount+undecidedCount
	for _, failure := range failures[:min(len(failures), maxListedFailures)] {
		remainingCount -= failure.count
		goal.Failures = append(goal.Failures, b.describeFailure(summary.fact, failure, formatCount(failure.count)))
	}
	if remainingCount > 0 {
		goal.Failures = append(goal.Failures, b.printer.SprintfSpaced(catalog.RiskOtherFailures, formatCount(remainingCount)))
	}
	if summary.notApplicableCount > 0 {
		goal.Failures = append(goal.Failures, b.printer.SprintfSpaced(catalog.RiskNotApplicable, formatCount(summary.notApplicableCount)))
	}
	if missingCount := errorCount + undecidedCount + summary.notApplicableCount; missingCount > 0 && summary.hasValues() {
		goal.FailureTag = b.printer.SprintfSpaced(catalog.RiskFailureTag, formatShare(missingCount, b.completedTrialCount))
	}
}

// describeFailure says why goal has no value in the trials that countText counts.
func (b viewBuilder) describeFailure(goal *kb.Fact, failure *failureCount, countText string) string {
	const maxListedDraws = 4
	example := b.replayFailure(b.printer, goal, failure)
	if failure.isUndecided {
		for _, path := range example.missingPaths {
			if !slices.Contains(b.risk.MissingPaths, path) {
				b.risk.MissingPaths = append(b.risk.MissingPaths, path)
			}
		}
		return b.printer.SprintfSpaced(catalog.RiskUndecided, countText, b.printer.JoinAnd(example.missingPaths))
	}
	text := b.printer.SprintfSpaced(catalog.RiskErrors, countText, strings.TrimRight(example.message, ".。"))
	var draws []string
	for _, in := range b.plan.inputs {
		if draw := example.draws[in.index]; draw.IsConcrete() {
			draws = append(draws, in.path+" = "+b.formatAnswer(in, draw))
		}
	}
	if len(draws) == 0 || len(draws) > maxListedDraws {
		return text
	}
	return b.printer.JoinSentences(text, b.printer.SprintfSpaced(catalog.RiskExample, b.printer.JoinAnd(draws)))
}

// formatAnswer formats a value of in, to three significant digits if it is a continuous number.
func (b viewBuilder) formatAnswer(in *input, answer value.Value) string {
	isOutcome := slices.ContainsFunc(in.distributions, func(d *kb.Distribution) bool { return slices.Contains(d.Outcomes, answer) })
	if isOutcome || in.fact.Domain.IntegersOnly || in.fact.Type.Kind != value.Number {
		return value.SanitizeLine(b.printer.FormatValue(b.newNumberFormat(in.fact, 0).spec, answer))
	}
	x := answer.Float64()
	spread := max(x, -x)
	if sampler, isNumber := b.workers[0].samplers[in.index].(*numberSampler); isNumber {
		spread = min(spread, 10*(sampler.getLevel(len(levelQuantiles)-1).Float64()-sampler.getLevel(0).Float64()))
	}
	return b.newNumberFormat(in.fact, spread).formatValue(x)
}
