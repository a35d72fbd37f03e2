package simulate

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/method/montecarlo"
	"idss/kb/value"
)

type swingJSON struct {
	Fact  string      `json:"fact"`
	Swing json.Number `json:"swing"`
	Low   json.Number `json:"low"`
	High  json.Number `json:"high"`
	Goal  string      `json:"goal"`
	// Conclusion is set if the results are probabilities.
	Conclusion string `json:"conclusion,omitzero"`
}

type histogramJSON struct {
	Min        json.Number `json:"min"`
	Max        json.Number `json:"max"`
	Counts     []int       `json:"counts"`
	BelowCount int         `json:"below_count"`
	AboveCount int         `json:"above_count"`
}

type errorJSON struct {
	Message string `json:"message"`
	Count   int    `json:"count"`
}

// BuildJSON returns the result of a complete simulation, as "idss simulate --json" prints it. The
// error is the context's.
func (s *Simulation) BuildJSON(printer i18n.Printer) (session.Object, error) {
	summaries := s.summarizeGoals()
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	var report, goals, distributions session.Object
	for _, summary := range summaries {
		goals.Add(summary.fact.Name, s.goalToJSON(printer, summary))
	}
	for _, in := range s.plan.inputs {
		distributions.Add(in.path, in.formatDistributions())
	}
	sensitivity := []swingJSON{}
	if mainGoal := findMainGoal(summaries); mainGoal >= 0 {
		sensitivity = swingsToJSON(summaries[mainGoal])
	}
	report.Add("trials", s.completedTrialCount)
	report.Add("seed", s.settings.Seed)
	report.Add("goals", goals)
	report.Add("sensitivity", sensitivity)
	report.Add("distributions", distributions)
	return s.getAssumptions().AppendJSON(report), s.ctx.Err()
}

func (s *Simulation) goalToJSON(printer i18n.Printer, summary goalSummary) (object session.Object) {
	switch summary.kind {
	case unsupportedGoal:
		object.Add("summarized", false)
	case numericGoal:
		object = s.statisticsToJSON(summary)
	case conclusionGoal:
		object = s.conclusionsToJSON(summary)
	}
	errorCount, undecidedCount := summary.countFailures()
	object.Add("error_count", errorCount)
	object.Add("undecided_count", undecidedCount)
	object.Add("not_applicable_count", summary.notApplicableCount)
	var errorList []errorJSON
	for _, failure := range summary.listFailures() {
		if example := s.replayFailure(printer, summary.fact, failure); failure.isUndecided {
			object.Add("missing", example.missingPaths)
		} else {
			errorList = append(errorList, errorJSON{example.message, failure.count})
		}
	}
	if errorList != nil {
		object.Add("errors", errorList)
	}
	return object
}

func (s *Simulation) statisticsToJSON(summary goalSummary) (object session.Object) {
	statistics := summary.statistics
	addValue := func(name string, x float64, valueType value.Type) {
		switch {
		case statistics.Count == 0:
			object.Add(name, nil)
		case valueType.Kind == value.Date:
			object.Add(name, valueType.Format(value.Int(int64(math.Round(x)))))
		default:
			object.Add(name, toJSONNumber(x))
		}
	}
	goalType, differenceType := summary.fact.Type, value.Type{Kind: value.Number}
	addValue("mean", statistics.Mean, goalType)
	addValue("stdev", statistics.Stdev, differenceType)
	addValue("standard_error", statistics.GetStandardError(), differenceType)
	addValue("min", statistics.Min, goalType)
	addValue("p5", statistics.P5, goalType)
	addValue("p50", statistics.P50, goalType)
	addValue("p95", statistics.P95, goalType)
	addValue("max", statistics.Max, goalType)
	if statistics.Count > 0 && goalType.Kind == value.Number {
		bins := statistics.Histogram
		object.Add("probability_negative", s.shareToJSON(statistics.NegativeCount))
		object.Add("histogram", histogramJSON{toJSONNumber(bins.Min), toJSONNumber(bins.Max), bins.Counts, bins.BelowCount, bins.AboveCount})
	}
	return object
}

// conclusionsToJSON lists every choice of the goal, or else the values that occurred.
func (s *Simulation) conclusionsToJSON(summary goalSummary) (object session.Object) {
	var probabilities, standardErrors session.Object
	for _, conclusion := range listPossibleValues(summary.fact, summary.tally) {
		name, count := summary.fact.Type.ItemType().Format(conclusion), summary.getConclusionCount(conclusion)
		probabilities.Add(name, s.shareToJSON(count))
		standardErrors.Add(name, toJSONNumber(montecarlo.GetProportionError(count, s.completedTrialCount)))
	}
	object.Add("probabilities", probabilities)
	object.Add("standard_errors", standardErrors)
	return object
}

func listPossibleValues(goal *kb.Fact, counts *tally) (values []value.Value) {
	if itemType := goal.Type.ItemType(); itemType.Kind != value.Text {
		return slices.Collect(itemType.Domain().Intervals.Values())
	}
	for _, conclusion := range counts.listConclusions() {
		values = append(values, conclusion.value)
	}
	return values
}

func swingsToJSON(summary goalSummary) []swingJSON {
	swings := []swingJSON{}
	for _, swing := range summary.swings {
		item := swingJSON{Fact: swing.input.path, Swing: toJSONNumber(swing.getSize()), Low: toJSONNumber(swing.low.result), High: toJSONNumber(swing.high.result), Goal: summary.fact.Name}
		if summary.kind == conclusionGoal {
			item.Conclusion = summary.fact.Type.ItemType().Format(summary.trackedConclusion)
		}
		swings = append(swings, item)
	}
	return swings
}

func (s *Simulation) shareToJSON(count int) json.Number {
	return toJSONNumber(float64(count) / float64(s.completedTrialCount))
}

// toJSONNumber formats x with the digits that other inexact numbers have. An overflow becomes the
// greatest finite number.
func toJSONNumber(x float64) json.Number {
	const maxNumber = 1e308
	return json.Number(strconv.FormatFloat(min(max(x, -maxNumber), maxNumber), 'g', value.SignificantDigits, 64))
}
