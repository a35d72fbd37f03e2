package optimization

import (
	"cmp"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

const (
	// maxRankedSolutions limits the solutions shown, including the best.
	maxRankedSolutions = 10
	// maxListedItems limits the items shown for one decision variable.
	maxListedItems = 200
	// maxItemsWithZeros is the most records for which a variable is also listed where it is zero.
	maxItemsWithZeros = 10
)

// BuildSolution returns the result of problem, an optimization that has run and that explanation
// explains. The values of otherGoals follow those of its decision variables.
func BuildSolution(printer i18n.Printer, problem infer.Ref, explanation *view.Tree, otherGoals []infer.Ref) view.Solution {
	solution := view.Solution{Headline: explanation.Text, IsFeasible: GetReport(problem).IsFeasible()}
	for _, node := range explanation.Children() {
		if node.Kind != view.DerivedNode && node.Kind != view.StepNode {
			solution.Constraints = append(solution.Constraints, node.Text)
		}
	}
	if !solution.IsFeasible {
		return solution
	}
	solution.Values = buildSolutionFields(printer, problem, formatFactValue)
	for _, goal := range otherGoals {
		label := printer.FormatLabel(goal)
		if !slices.ContainsFunc(solution.Values, func(field view.Field) bool { return field.Label == label }) {
			solution.Values = append(solution.Values, view.Field{Label: label, Text: formatFactValue(printer, goal)})
		}
	}
	ranked := problem.Result().Value.Items()
	for i := 1; i < min(len(ranked), maxRankedSolutions); i++ {
		runnerUp := problem.WithJobResult(&infer.Result{Value: value.NewRawList(ranked[i:])})
		solution.RunnersUp = append(solution.RunnersUp, buildSolutionFields(printer, runnerUp, formatFactValue))
	}
	return solution
}

// A factFormatter formats the value of a fact.
type factFormatter func(printer i18n.Printer, ref infer.Ref) string

// buildSolutionFields returns the objective and the decision variables of a solved problem.
func buildSolutionFields(printer i18n.Printer, problem infer.Ref, formatFact factFormatter) (fields view.Fields) {
	spec := problem.Fact.Problem().Optimization
	if objective := spec.Objective.Formula; !objective.IsConcrete() {
		label := printer.Sprintf(catalog.Objective)
		if fact := kb.GetReferencedFact(objective); fact != nil {
			label = fact.GetTitle(printer.Lang)
		}
		fields = append(fields, view.Field{Label: label, Text: formatFact(printer, problem.Record.Ref(spec.Objective)), IsEmphasized: true})
	}
	for _, variable := range spec.Variables {
		fields = append(fields, view.Field{Label: variable.Fact.GetTitle(printer.Lang), Text: formatDecisionVariable(printer, problem.Record, variable, formatFact)})
	}
	return fields
}

// formatDecisionVariable formats the value that variable has in owner: a scalar, a permutation, the
// records for which it is true, or its value for each record.
func formatDecisionVariable(printer i18n.Printer, owner *infer.Record, variable *kb.DecisionVariable, formatFact factFormatter) string {
	if variable.List == nil && variable.Fact.RecordFrame() == nil {
		return formatFact(printer, owner.Ref(variable.Fact))
	}
	list, separator := variable.List, ", "
	if variable.IsPermutation {
		list, separator = variable.Fact, " → "
	}
	isBoolean := variable.Fact.Type.Kind == value.Boolean
	var items []string
	records := owner.Ref(list).Value().Items()
	formatName := chooseRecordNamer(printer, owner, records)
	omitsZeros := len(records) > maxItemsWithZeros && variable.Fact.Type.Kind == value.Number
	for _, item := range records {
		switch record := owner.Eval().LookupRecord(item); {
		case variable.IsPermutation || isBoolean && record.Ref(variable.Fact).Value().IsTrue():
			items = append(items, formatName(record))
		case omitsZeros && value.Equal(record.Ref(variable.Fact).Value(), value.Int(0)):
		case !isBoolean:
			items = append(items, printer.FormatField(formatName(record), formatFact(printer, record.Ref(variable.Fact))))
		}
	}
	if items == nil {
		return printer.Sprintf(catalog.None)
	}
	if omittedCount := len(items) - maxListedItems; omittedCount > 0 {
		items = append(items[:maxListedItems], printer.SprintfSpaced(catalog.MoreItems, printer.FormatInt(omittedCount)))
	}
	return strings.Join(items, separator)
}

// chooseRecordNamer returns a function that names each of records: by its first text, unless two
// have the same, and then by all its texts.
func chooseRecordNamer(printer i18n.Printer, owner *infer.Record, records []value.Value) func(*infer.Record) string {
	names := map[string]bool{}
	for _, item := range records {
		names[printer.FormatRecordName(owner.Eval().LookupRecord(item))] = true
	}
	if len(names) == len(records) {
		return printer.FormatRecordName
	}
	return func(record *infer.Record) string {
		var texts []string
		for _, fact := range record.Frame.Questions {
			if text := record.Ref(fact).Answer().Text(); text != "" {
				texts = append(texts, value.SanitizeLine(text))
			}
		}
		return cmp.Or(strings.Join(texts, "–"), printer.FormatRecordName(record))
	}
}

func formatFactValue(printer i18n.Printer, ref infer.Ref) string {
	variant, _ := ref.SelectVariant()
	return printer.FormatValueIn(ref.Record.Eval(), &variant.FormatSpec, ref.Value())
}
