package present

import (
	"math"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/infer"
	"idss/kb/value"
)

// BuildSweep shows how the goals of scenario vary with the answer to the question at path,
// which must exist.
func BuildSweep(printer i18n.Printer, scenario *session.Scenario, path string) view.Sweep {
	if scenario.IsChanged() && scenario.Outcome().PendingJob.Fact != nil {
		return view.Sweep{NeedsRun: true}
	}
	question, _ := scenario.FindFact(path)
	b := sweepBuilder{printer: printer, goals: scenario.Goals, question: question, sweep: scenario.ComputeSweep(question)}
	if len(b.sweep.Points) == 0 {
		return view.Sweep{}
	}
	sweep := view.Sweep{Title: b.formatTitle(0), HasRanges: b.sweep.Regions != nil}
	varyingGoal := b.sweep.FindVaryingGoal(b.goals)
	if sweep.HasRanges {
		sweep.Rows = b.buildRangeRows()
		if varyingGoal >= 0 {
			sweep.Plot = b.buildPlot(varyingGoal)
		}
		return sweep
	}
	sweep.Rows = b.buildOptionRows(varyingGoal)
	if varyingGoal > 0 {
		sweep.DetailTitle = b.goals[varyingGoal].GetTitle(printer.Lang)
	}
	return sweep
}

// A sweepBuilder formats the sweep of one question. Its methods identify a goal by its index in goals.
type sweepBuilder struct {
	printer  i18n.Printer
	goals    []*kb.Fact
	question infer.Ref
	sweep    session.Sweep
}

func (b sweepBuilder) formatTitle(goalIndex int) string {
	return b.printer.SprintfSpaced(catalog.ScenarioSweepTitle, b.goals[goalIndex].GetTitle(b.printer.Lang), b.printer.FormatLabel(b.question))
}

func (b sweepBuilder) formatGoalValue(goalIndex int, goalValue value.Value) string {
	return value.SanitizeLine(b.printer.FormatValue(b.question.Record.Eval().BindUnit(&b.goals[goalIndex].FormatSpec), goalValue))
}

// buildOptionRows returns a row for each option. The rows have details if detailGoal is positive.
func (b sweepBuilder) buildOptionRows(detailGoal int) (rows []view.SweepRow) {
	for _, point := range b.sweep.Points {
		row := view.SweepRow{
			Answer:    value.SanitizeLine(b.printer.FormatAnswer(b.question.Record.Eval().BindFactUnit(b.question.Fact), point.Answer)),
			Headline:  b.formatGoalValue(0, point.Goals[0]),
			IsCurrent: value.Equal(point.Answer, b.question.Value()),
		}
		if detailGoal > 0 && point.Goals[detailGoal].IsConcrete() {
			row.Detail = b.formatGoalValue(detailGoal, point.Goals[detailGoal])
		}
		rows = append(rows, row)
	}
	return rows
}

// buildRangeRows returns a row for each range of the swept answer that gives one value of the first
// goal, and marks the current range.
func (b sweepBuilder) buildRangeRows() (rows []view.SweepRow) {
	current := b.question.Value()
	for _, region := range b.sweep.MergeRegions() {
		row := view.SweepRow{
			Answer:    b.printer.FormatRange(b.question.Record.Eval().BindUnit(&b.question.Fact.FormatSpec), region.Intervals),
			Headline:  b.formatGoalValue(0, region.Value),
			IsCurrent: current.IsConcrete() && region.Intervals.Contains(current),
		}
		if row.Answer == "" {
			row.Answer = b.printer.Sprintf(catalog.ScenarioAny)
		}
		rows = append(rows, row)
	}
	return rows
}

// buildPlot plots a goal against the answer, and marks the answers at which the first goal changes.
func (b sweepBuilder) buildPlot(goalIndex int) *view.SweepPlot {
	xSpec, ySpec := &b.question.Fact.FormatSpec, &b.goals[goalIndex].FormatSpec
	var curve figure.Series
	current := figure.Series{Name: b.printer.Sprintf(catalog.ScenarioCurrent), IsScatter: true}
	for _, sample := range b.sweep.Points {
		point := figure.Point{X: toCoordinate(xSpec, sample.Answer), Y: toCoordinate(ySpec, sample.Goals[goalIndex])}
		curve.Points = append(curve.Points, point)
		if value.Equal(sample.Answer, b.question.Value()) {
			current.Points = []figure.Point{point}
		}
	}
	xAxis := newAxis(xSpec)
	for _, breakpoint := range b.sweep.FindBreakpoints() {
		xAxis.Marks = append(xAxis.Marks, figure.Mark{Value: toCoordinate(xSpec, breakpoint)})
	}
	if xAxis.Marks != nil {
		xAxis.Marks[0].Caption = b.printer.SprintfSpaced(catalog.ScenarioBreakpoint, b.goals[0].GetTitle(b.printer.Lang))
	}
	return &view.SweepPlot{
		Plot:         figure.Plot{Series: []figure.Series{current, curve}, X: xAxis, Y: newAxis(ySpec)},
		Title:        b.formatTitle(goalIndex),
		ReplacesRows: goalIndex == 0 && xAxis.Marks == nil,
	}
}

func newAxis(spec *value.FormatSpec) figure.Axis {
	if spec.IsPercent() {
		return figure.Axis{Unit: "%"}
	}
	return figure.Axis{}
}

// toCoordinate returns the axis coordinate of v: a number in its displayed scale, a date as a
// fractional year, or NaN if v is not concrete.
func toCoordinate(spec *value.FormatSpec, v value.Value) float64 {
	const epochYear, daysPerYear = 1970, 365.2425
	switch {
	case !v.IsConcrete():
		return math.NaN()
	case spec.Type.Kind == value.Date:
		return epochYear + v.Float64()/daysPerYear
	case spec.IsPercent():
		return 100 * v.Float64()
	}
	return v.Float64()
}
