package session

import (
	"path"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// An AssumptionGroup is one kind of assumption, as text.
type AssumptionGroup struct {
	Title string
	Rows  []AssumptionRow
}

// An AssumptionRow is a fact's label and a description of its value.
type AssumptionRow struct{ Label, Text string }

// FormatTags returns the short markers that accompany a headline, such as "sample data",
// or "" if there are no assumptions.
func (a Assumptions) FormatTags(printer i18n.Printer) string {
	var tags []string
	if len(a.Samples) > 0 {
		tags = append(tags, printer.Sprintf(catalog.TagSampleData))
	}
	if len(a.Overrides) > 0 {
		tags = append(tags, printer.Sprintf(catalog.TagOverridden))
	}
	if len(a.Unfamiliar) > 0 {
		tags = append(tags, printer.Sprintf(catalog.TagUnfamiliar))
	}
	if len(a.listValueDefaults()) > 0 {
		tags = append(tags, printer.Sprintf(catalog.TagDefaults))
	}
	return strings.Join(tags, printer.Sprintf(catalog.ListSeparator))
}

// TagHeadline appends the markers of FormatTags to a headline that is shown alone, as in
// a list of saved cases.
func (a Assumptions) TagHeadline(printer i18n.Printer, headline string) string {
	if a.IsEmpty() {
		return headline
	}
	return printer.Sprintf(catalog.Tagged, headline, a.FormatTags(printer))
}

// TagConclusion is TagHeadline for a headline that FormatGroups follows. It leaves out the
// markers for defaults and unfamiliar answers, which that list shows.
func (a Assumptions) TagConclusion(printer i18n.Printer, headline string) string {
	a.Defaults = nil
	a.Unfamiliar = nil
	return a.TagHeadline(printer, headline)
}

// FormatGroups returns the groups that are not empty, the most significant first.
func (a Assumptions) FormatGroups(printer i18n.Printer) (groups []AssumptionGroup) {
	add := func(title catalog.Message, rows []AssumptionRow) {
		if len(rows) > 0 {
			groups = append(groups, AssumptionGroup{printer.Sprintf(title), rows})
		}
	}
	add(catalog.OverridesUsed, a.FormatOverrides(printer))
	add(catalog.BaselineResult, a.FormatBaseline(printer))
	add(catalog.SamplesUsed, a.FormatSamples(printer))
	add(catalog.UnfamiliarAnswers, a.FormatUnfamiliar(printer))
	add(catalog.DefaultsUsed, a.formatDefaults(printer))
	return groups
}

// FormatOverrides describes each override beside the value that the base would have given.
func (a Assumptions) FormatOverrides(printer i18n.Printer) (rows []AssumptionRow) {
	for _, override := range a.Overrides {
		actual := override.FormatValue(printer)
		text := printer.SprintfSpaced(catalog.OverriddenUndecided, actual)
		if original := override.Original; original.IsDecided() {
			text = printer.SprintfSpaced(catalog.OverriddenFrom, actual, formatExactValue(printer, original.Ref, original.Verdict.Value))
		}
		rows = append(rows, AssumptionRow{printer.FormatLabel(override.Ref), text})
	}
	return rows
}

// FormatValue formats the value that the user gave.
func (o Override) FormatValue(printer i18n.Printer) string {
	return formatExactValue(printer, o.Ref, o.Value())
}

// FormatBaseline describes the goals as they would be without the overrides.
func (a Assumptions) FormatBaseline(printer i18n.Printer) (rows []AssumptionRow) {
	for _, goal := range a.Baseline {
		rows = append(rows, AssumptionRow{printer.FormatLabel(goal.Ref), printer.FormatFactVerdict(goal.Ref, goal.Verdict)})
	}
	return rows
}

// FormatSamples names each sample file, beside the first fact that was read from it.
func (a Assumptions) FormatSamples(printer i18n.Printer) (rows []AssumptionRow) {
	listed := map[string]bool{}
	for _, ref := range a.Samples {
		variant, _ := ref.SelectVariant()
		source := variant.GetInputTable()
		if source == nil || listed[source.File] {
			continue
		}
		listed[source.File] = true
		rows = append(rows, AssumptionRow{ref.Fact.GetTitle(printer.Lang), value.SanitizeLine(path.Base(source.File))})
	}
	return rows
}

// listValueDefaults returns the defaults other than sample files, which Samples lists.
func (a Assumptions) listValueDefaults() (defaults []infer.Ref) {
	for _, ref := range a.Defaults {
		if ref.Fact.Job == nil && !ref.Value().IsError() {
			defaults = append(defaults, ref)
		}
	}
	return defaults
}

// formatDefaults gives one row for each fact, however many records used its default.
func (a Assumptions) formatDefaults(printer i18n.Printer) (rows []AssumptionRow) {
	defaults := a.listValueDefaults()
	recordCounts := map[*kb.Fact]int{}
	for _, ref := range defaults {
		recordCounts[ref.Fact]++
	}
	for _, ref := range defaults {
		variant, _ := ref.SelectVariant()
		row := AssumptionRow{printer.FormatLabel(ref), printer.FormatValueIn(ref.Record.Eval(), &variant.FormatSpec, ref.InitialValue())}
		switch recordCount := recordCounts[ref.Fact]; {
		case recordCount == 0:
			continue
		case recordCount > 1 && variant.Default != nil && !variant.Default.IsConcrete():
			row = AssumptionRow{ref.Fact.GetTitle(printer.Lang), printer.SprintfSpaced(catalog.InRecordCount, printer.Sprintf(catalog.DefaultFormula), printer.FormatInt(recordCount))}
		case recordCount > 1:
			row = AssumptionRow{ref.Fact.GetTitle(printer.Lang), printer.SprintfSpaced(catalog.InRecordCount, row.Text, printer.FormatInt(recordCount))}
		}
		delete(recordCounts, ref.Fact)
		rows = append(rows, row)
	}
	return rows
}

// formatExactValue formats a value of ref with all its digits, so that an override never
// looks equal to the value that it replaces.
func formatExactValue(printer i18n.Printer, ref infer.Ref, v value.Value) string {
	spec := ref.Fact.FormatSpec
	spec.HasDecimals = spec.HasDecimals && v.IsConcrete() && spec.Type.Kind == value.Number && v.FormatFixed(spec.Decimals) == v.FormatDecimal(value.SignificantDigits)
	return printer.FormatValueIn(ref.Record.Eval(), &spec, v)
}

// AssumptionsJSON is the machine-readable form of [Assumptions]. Each Object is keyed by path.
type AssumptionsJSON struct {
	Defaults         Object `json:"defaults,omitzero"`
	Unfamiliar       Object `json:"unfamiliar,omitzero"`
	UsesSampleData   bool   `json:"sample_data,omitzero"`
	Overrides        Object `json:"overrides,omitzero"`
	WithoutOverrides Object `json:"without_overrides,omitzero"`
}

// ToJSON converts the assumptions for [WriteJSON].
func (a Assumptions) ToJSON() AssumptionsJSON {
	result := AssumptionsJSON{UsesSampleData: len(a.Samples) > 0}
	for _, ref := range a.Defaults {
		result.Defaults.Add(ref.Path(), defaultToJSON(ref))
	}
	for _, unfamiliar := range a.Unfamiliar {
		result.Unfamiliar.Add(unfamiliar.Fact.Name, string(unfamiliar.Cause))
	}
	if len(a.Overrides) == 0 {
		return result
	}
	for _, override := range a.Overrides {
		result.Overrides.Add(override.Path(), ValueToJSON(override.Record.Eval(), &override.Fact.FormatSpec, override.Value()))
		result.WithoutOverrides.Add(override.Original.Path(), override.Original.ToJSON())
	}
	for _, goal := range a.Baseline {
		result.WithoutOverrides.Add(goal.Path(), goal.ToJSON())
	}
	return result
}

// AppendJSON appends the members of [AssumptionsJSON] to report, each only if it applies.
func (a Assumptions) AppendJSON(report Object) Object {
	members := a.ToJSON()
	if members.Defaults != nil {
		report.Add("defaults", members.Defaults)
	}
	if members.Unfamiliar != nil {
		report.Add("unfamiliar", members.Unfamiliar)
	}
	if members.UsesSampleData {
		report.Add("sample_data", true)
	}
	if members.Overrides != nil {
		report.Add("overrides", members.Overrides)
		report.Add("without_overrides", members.WithoutOverrides)
	}
	return report
}

// defaultToJSON returns the default value of ref, or nil for a file, which may hold very many
// records.
func defaultToJSON(ref infer.Ref) any {
	if ref.Fact.Job != nil {
		return nil
	}
	eval := ref.Record.Eval()
	return ValueToJSON(eval, &ref.Fact.FormatSpec, eval.Settle(ref.InitialValue))
}
