package session

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Chart is a declared chart with its evaluated values. It is independent of the language.
type Chart struct {
	*kb.Chart
	record      *infer.Record // the record in which the chart is evaluated
	items       []value.Value // the items of the list Over, if the chart has one
	shownSeries []*evaluatedSeries
	x, y, color *evaluatedSeries
	label       *evaluatedSeries
}

// An evaluatedSeries has one value for each item of its chart, or a single value if the chart has
// no list.
type evaluatedSeries struct {
	*kb.Series
	spec         value.FormatSpec
	values       []value.Value
	marks        []value.Value  // one for each declared mark
	textOrdinals map[string]int // the 1-based ordinal of each distinct text, by first occurrence
}

// maxChartedRecords limits the records of one frame whose charts are built.
const maxChartedRecords = 24

// MaxTableRows limits the rows of a table whose cells are evaluated. Later rows are only counted.
const MaxTableRows = 200

// BuildCharts returns the worklists, and the charts that have at least one concrete value: those of
// the base, then those of its records.
func BuildCharts(sess *Session) []Chart {
	sess = sess.WithoutOpenLists()
	charts := buildRecordCharts(sess.Eval.Root)
	recordCounts := map[*kb.Frame]int{}
	hasCharts := func(container infer.Ref) bool {
		for _, frame := range sess.Base.Frames {
			if frame.Charts != nil && newDescendantPredicate(container.Fact)(&kb.Fact{Frame: frame}) {
				return true
			}
		}
		return false
	}
	walkQuestions(sess.Eval.Root, hasCharts, func(ref infer.Ref) {
		if frame := ref.Fact.RecordFrame(); frame != nil && frame.Charts != nil && sess.isApplicable(ref) {
			for _, record := range ref.Records() {
				if recordCounts[frame] < maxChartedRecords {
					recordCharts := buildRecordCharts(record)
					charts = append(charts, recordCharts...)
					recordCounts[frame] += min(len(recordCharts), 1)
				}
			}
		}
	})
	return charts
}

// buildRecordCharts evaluates the drawn charts of record's frame whose conditions hold.
func buildRecordCharts(record *infer.Record) (charts []Chart) {
	for _, declared := range record.Frame.Charts {
		if declared.Kind.IsExported {
			continue
		}
		if chart, hasValues := evalChart(record, declared); hasValues {
			charts = append(charts, chart)
		}
	}
	return charts
}

// evalChart evaluates declared in record, and reports whether its condition holds and it has a
// concrete value. A worklist whose list is known needs no value.
func evalChart(record *infer.Record, declared *kb.Chart) (chart Chart, hasValues bool) {
	chart = Chart{Chart: declared, record: record}
	if !record.EvalCondition(declared.When).IsTrue() {
		return chart, false
	}
	if declared.Over != nil {
		chart.items = record.EvalFormula(declared.Over).Items()
	}
	for _, s := range declared.Show {
		chart.shownSeries = append(chart.shownSeries, chart.evalSeries(s))
	}
	hasValues = slices.ContainsFunc(chart.shownSeries, func(s *evaluatedSeries) bool { return slices.ContainsFunc(s.values, value.Value.IsConcrete) })
	isKnownWorklist := declared.IsWorklist && record.EvalFormula(declared.Over).IsList()
	if !hasValues && !isKnownWorklist {
		return chart, false
	}
	chart.x = chart.evalSeries(declared.X)
	chart.y = chart.evalSeries(declared.Y)
	chart.color = chart.evalSeries(declared.Color)
	chart.label = chart.evalSeries(declared.Label)
	return chart, true
}

// evalSeries evaluates declared for each item of the chart. It returns nil if declared is nil.
func (c Chart) evalSeries(declared *kb.Series) *evaluatedSeries {
	if declared == nil {
		return nil
	}
	node := declared.Formula
	s := &evaluatedSeries{Series: declared, spec: *c.record.Eval().BindUnit(kb.GetFormatSpec(node)), textOrdinals: map[string]int{}}
	if c.Kind.Accepts != figure.AnyContent || c.Over == nil {
		s.spec.HypothesisType = nil // certainty factors and probabilities are drawn as unitless numbers
	}
	for _, mark := range declared.Marks {
		s.marks = append(s.marks, c.record.EvalFormula(mark))
	}
	s.values = slices.Repeat([]value.Value{value.NA}, len(c.items))
	for i := range c.countEvaluatedItems() {
		s.values[i] = c.evalForItem(node, i)
	}
	if c.Over == nil {
		v := c.record.Eval().Settle(func() value.Value { return c.record.EvalFormula(node) })
		s.values = []value.Value{v}
		if node.Type.Kind == value.List && node.Type.Elem.Kind != value.Record {
			s.values = v.Items()
			s.spec.Type = node.Type.ItemType()
		}
	}
	for _, v := range s.values {
		if s.spec.Type.Kind == value.Text && v.IsConcrete() && s.textOrdinals[v.Text()] == 0 {
			s.textOrdinals[v.Text()] = len(s.textOrdinals) + 1
		}
	}
	return s
}

// countEvaluatedItems returns the number of leading items for which the series are evaluated.
func (c Chart) countEvaluatedItems() int {
	if c.Kind.IsTable() {
		return min(len(c.items), MaxTableRows)
	}
	return len(c.items)
}

// getItemRecord returns item i if it is a record, and otherwise nil.
func (c Chart) getItemRecord(i int) *infer.Record {
	if i < len(c.items) && c.ItemLocal.Type.Kind == value.Record && c.items[i].IsConcrete() {
		return c.record.Eval().LookupRecord(c.items[i])
	}
	return nil
}

// evalForItem evaluates node with the locals "it" and "index" bound to item i.
func (c Chart) evalForItem(node *formula.Node, i int) value.Value {
	return cmp.Or(c.getItemRecord(i), c.record).EvalFormula(node, infer.Binding{Local: c.ItemLocal, Value: c.items[i]}, infer.Binding{Local: c.IndexLocal, Value: value.Int(int64(i + 1))})
}

// FormatHeading returns the chart's title, prefixed with the record's name unless that is the
// root.
func (c Chart) FormatHeading(printer i18n.Printer) string {
	title := printer.Interpolate(c.record, c.Title)
	if c.IsWorklist {
		return printer.Sprintf(catalog.WorklistHeading, c.FormatWorklistName(printer), printer.FormatInt(len(c.items)))
	}
	if c.record.Owner != nil {
		return strings.TrimSuffix(printer.FormatRecordName(c.record)+" · "+title, " · ")
	}
	return title
}

// BuildData returns the input from which the chart's kind builds a shape of at most maxRows rows.
func (c Chart) BuildData(printer i18n.Printer, maxRows int) figure.Data {
	eval := c.record.Eval()
	chartData := figure.Data{X: c.x.toVariable(printer, eval), Y: c.y.toVariable(printer, eval), Color: c.color.toVariable(printer, eval), IsOverList: c.Over != nil, MaxRows: maxRows}
	chartData.Label = c.label.toVariable(printer, eval)
	for _, s := range c.shownSeries {
		chartData.Plotted = append(chartData.Plotted, s.toVariable(printer, eval))
	}
	if c.IsWorklist {
		for column, s := range c.shownSeries {
			chartData.Plotted[column].FormatValue = func(i int) string { return formatWorklistCell(printer, eval, &s.spec, s.getValue(i)) }
		}
	}
	chartData.FormatItem = func(i int) string {
		if chartData.X != nil {
			return chartData.X.FormatValue(i)
		}
		if record := c.getItemRecord(i); record != nil {
			return printer.FormatRecordName(record)
		}
		return printer.FormatInt(i + 1)
	}
	return chartData
}

// toVariable converts the series to a chart variable. It returns nil for a nil series.
func (s *evaluatedSeries) toVariable(printer i18n.Printer, eval *infer.Eval) *figure.Variable {
	if s == nil {
		return nil
	}
	variable := &figure.Variable{Title: s.GetTitle(printer.Lang), IsNumeric: s.spec.Type.Kind == value.Number, ChoiceName: s.getChoiceName}
	if unit := printer.Localize(s.spec.Unit); unit != "" && kb.GetFormatSpec(s.Formula).UnitSource != nil {
		variable.Title += " (" + unit + ")" // the base's label cannot state it
	}
	for _, x := range s.values {
		variable.Values = append(variable.Values, s.toCoordinate(x))
	}
	marks := slices.DeleteFunc(slices.Clone(s.marks), func(m value.Value) bool { return !m.IsConcrete() })
	variable.IsKnown = func(i int) bool { return s.getValue(i).IsConcrete() }
	variable.FormatValue = func(i int) string {
		if len(marks) > 0 && variable.IsKnown(i) {
			return printer.FormatNearThresholds(&s.spec, s.getValue(i), marks...)
		}
		return printer.FormatValueIn(eval, &s.spec, s.getValue(i))
	}
	if fact := kb.GetReferencedFact(s.Formula); !variable.IsNumeric {
		variable.FormatTick = func(coordinate float64) string {
			return printer.FormatValueIn(eval, &s.spec, s.fromCoordinate(coordinate))
		}
	} else if fact != nil && len(fact.Domain.Intervals) > 0 {
		variable.Min = s.toCoordinate(fact.Domain.Intervals.Lo().Value)
		variable.Max = s.toCoordinate(fact.Domain.Intervals.Hi().Value)
	}
	if s.spec.IsPercent() {
		variable.Unit = "%"
	}
	variable.Marks, variable.LabeledMarks = s.buildMarks(printer)
	return variable
}

// buildMarks returns the series' marks in two forms. In limits each is captioned as a limit; in
// marks, one that refers to a labeled fact is captioned with that label.
func (s *evaluatedSeries) buildMarks(printer i18n.Printer) (marks, limits []figure.Mark) {
	for i, markValue := range s.marks {
		if !figure.IsFinite(s.toCoordinate(markValue)) {
			continue
		}
		text := printer.FormatPrecise(&s.spec, markValue)
		mark := figure.Mark{Value: s.toCoordinate(markValue), Caption: printer.Sprintf(catalog.ChartLimit, text)}
		limits = append(limits, mark)
		if fact := kb.GetReferencedFact(s.Marks[i]); fact != nil && fact.Label.In(printer.Lang) != "" {
			mark.Caption = fact.GetTitle(printer.Lang) + " " + text
		}
		marks = append(marks, mark)
	}
	return marks, limits
}

func (s *evaluatedSeries) getValue(i int) value.Value {
	if i < len(s.values) {
		return s.values[i]
	}
	return value.NA
}

func (s *evaluatedSeries) getChoiceName(i int) string {
	if s.spec.Type.Kind == value.Choice && s.getValue(i).IsConcrete() {
		return s.spec.Type.Format(s.getValue(i))
	}
	return ""
}

// toCoordinate returns the axis coordinate of v, or NaN if v cannot be plotted.
func (s *evaluatedSeries) toCoordinate(v value.Value) float64 {
	switch {
	case !v.IsConcrete() || v.IsInfinite() || v.IsList():
		return math.NaN()
	case s.spec.Type.Kind == value.Text:
		return float64(s.textOrdinals[v.Text()])
	case s.spec.IsPercent():
		return 100 * v.Float64()
	}
	return v.Float64()
}

// fromCoordinate is the inverse of toCoordinate for dates, choices, Booleans and texts.
func (s *evaluatedSeries) fromCoordinate(coordinate float64) value.Value {
	switch s.spec.Type.Kind {
	case value.Boolean:
		return value.Bool(coordinate > 0)
	case value.Text:
		if i := slices.IndexFunc(s.values, func(v value.Value) bool { return s.toCoordinate(v) == coordinate }); i >= 0 {
			return s.values[i]
		}
		return value.NA
	}
	return value.Int(int64(coordinate))
}
