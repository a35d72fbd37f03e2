package optimization

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method/linear"
	"idss/kb/value"
)

// These limit what an explanation lists. solve --json has everything.
const (
	maxExplainedConstraints = 30
	maxExplainedPrices      = 12
	maxExplainedConflict    = 40
	maxExplainedChanges     = 12
)

// describeLinearResult completes node with the status in report, and then its evidence.
func describeLinearResult(node *job.Node, ref infer.Ref, report *Report) {
	label, iterations := node.FormatLabel(ref), node.FormatInt(int(report.Evaluations))
	methodName, spec := node.Sprintf(i18n.OptimizerNames[report.Method]), ref.Fact.Problem().Optimization
	node.Location = ref.Fact.Span.String()
	switch report.Linear.Status {
	case linear.Optimal:
		node.Text = node.SprintfSpaced(catalog.LinearOptimal, label, methodName)
		addSolutionDetails(node, ref, report)
		addPrices(node, spec, report.Linear.Prices)
	case linear.Feasible:
		node.Text = node.SprintfSpaced(catalog.LinearFeasible, label, methodName, iterations)
		addBound(node, ref, report)
		addSolutionDetails(node, ref, report)
	case linear.Infeasible:
		node.Text = node.SprintfSpaced(catalog.LinearInfeasible, label, methodName)
		addConflict(node, spec, report.Linear)
	case linear.Unbounded:
		node.Text = node.SprintfSpaced(catalog.LinearUnbounded, label)
		node.AddLeaf(view.NoteNode, describeRay(node.Printer, report.Linear.Ray))
	case linear.Unknown:
		node.Text = node.SprintfSpaced(catalog.LinearUnknown, label, methodName, iterations)
		addBound(node, ref, report)
	}
}

// addBound says how far from the optimum an unfinished search may be, and how to finish it.
func addBound(node *job.Node, ref infer.Ref, report *Report) {
	objective := ref.Record.Ref(ref.Fact.Problem().Optimization.Objective)
	if bound := report.Linear.Bound; bound != nil && report.IsFeasible() {
		node.AddLeaf(view.NoteNode, node.SprintfSpaced(catalog.LinearGap, formatAmount(node.Printer, &objective.Fact.FormatSpec, *bound), formatGap(objective.Value().Float64(), *bound)))
	} else if bound != nil {
		node.AddLeaf(view.NoteNode, node.SprintfSpaced(catalog.LinearBound, formatAmount(node.Printer, &objective.Fact.FormatSpec, *bound)))
	}
	if report.Method != jobspec.HighsMethod {
		node.AddLeaf(view.NoteNode, node.Sprintf(catalog.SuggestHighs))
	}
}

// formatGap formats the distance from objective to bound, as a percentage of the greater magnitude.
func formatGap(objective, bound float64) string {
	return formatDigits(100*math.Abs(objective-bound)/max(math.Abs(objective), math.Abs(bound), math.SmallestNonzeroFloat64), 2) + "%"
}

// formatAmount formats x in the unit of spec, to about six significant digits.
func formatAmount(printer i18n.Printer, spec *value.FormatSpec, x float64) string {
	const digitCount = 6
	format := value.FormatSpec{Type: value.Type{Kind: value.Number}, Unit: spec.Unit}
	decimalCount := max(0, digitCount-1-int(math.Floor(math.Log10(max(math.Abs(x), 1e-20)))))
	return printer.FormatValue(&format, value.Round.Apply(value.Float(x), value.Int(int64(decimalCount))))
}

// addPrices states the greatest of the nonzero prices.
func addPrices(node *job.Node, spec *kb.Optimization, prices []ShadowPrice) {
	prices = slices.DeleteFunc(slices.Clone(prices), func(price ShadowPrice) bool { return price.Rate == 0 })
	slices.SortStableFunc(prices, func(a, b ShadowPrice) int { return cmp.Compare(math.Abs(b.Rate), math.Abs(a.Rate)) })
	for _, price := range prices[:min(len(prices), maxExplainedPrices)] {
		node.AddLeaf(view.NoteNode, describePrice(node, spec, price))
	}
	if omittedCount := len(prices) - maxExplainedPrices; omittedCount > 0 {
		node.AddLeaf(view.NoteNode, node.SprintfSpaced(catalog.MorePrices, node.FormatInt(omittedCount)))
	}
}

// describePrice says what a unit's change of a limit gains or loses, in the direction that was priced.
func describePrice(node *job.Node, spec *kb.Optimization, price ShadowPrice) string {
	limitSpec := findLimitFormat(spec.Constraints[price.Index].ResolveCondition())
	unit := 1.0
	if limitSpec.IsPercent() {
		unit = 0.01
	}
	isGainToRaise := price.Rate > 0 == spec.Maximize
	message := catalog.PriceOfMore
	switch {
	case price.Range > 0 && !isGainToRaise:
		message = catalog.CostOfMore
	case price.Range < 0 && isGainToRaise:
		message = catalog.CostOfLess
	case !isGainToRaise:
		message = catalog.PriceOfLess
	}
	var validity string
	switch size := math.Abs(price.Range); {
	case size == 0:
		validity = node.Sprintf(catalog.PriceRangeUnknown)
	case size < math.MaxFloat64:
		validity = node.SprintfSpaced(catalog.PriceRange, formatAmount(node.Printer, limitSpec, size))
	}
	worth := formatAmount(node.Printer, &spec.Objective.FormatSpec, unit*math.Abs(price.Rate))
	return node.SprintfSpaced(message, formatAmount(node.Printer, limitSpec, unit), worth, validity, describeItem(node, spec, price.ConstraintItem))
}

// findLimitFormat returns the format of the side of condition's comparison that has a unit, if any.
func findLimitFormat(condition *formula.Node) *value.FormatSpec {
	if test := findLastTest(condition); test.Kind == formula.Compare || test.Kind == formula.In {
		for _, side := range slices.Backward(test.Args) {
			if spec := kb.GetFormatSpec(side); spec.Unit != (value.LocalizedText{}) {
				return spec
			}
		}
	}
	return &value.FormatSpec{}
}

// describeItem formats the condition of item, with the item's name.
func describeItem(node *job.Node, spec *kb.Optimization, item ConstraintItem) string {
	if item.Index < 0 {
		return node.Sprintf(catalog.ObjectiveBounds)
	}
	constraint := spec.Constraints[item.Index]
	if item.Name == (catalog.Message{}) {
		return node.FormatFormula(constraint.Declared)
	}
	condition := constraint.ResolveCondition()
	for formula.IsAllFold(condition) {
		condition = condition.Args[1]
	}
	return node.SprintfSpaced(catalog.ConstraintForItem, node.FormatFormula(condition), item.Name[node.Lang])
}

func addConflict(node *job.Node, spec *kb.Optimization, report *LinearReport) {
	count := len(report.Conflict)
	heading := node.SprintfSpaced(catalog.ConflictLarge, node.FormatInt(count))
	switch {
	case count == 0:
		heading = node.Sprintf(catalog.ConflictBounds)
	case count == 1:
		heading = node.Sprintf(catalog.ConflictSingle)
	case report.IsConflictMinimal:
		heading = node.SprintfSpaced(catalog.ConflictMinimal, node.FormatInt(count))
	}
	node.AddLeaf(view.NoteNode, heading)
	for _, item := range report.Conflict[:min(count, maxExplainedConflict)] {
		node.AddLeaf(view.RuleFailsNode, describeItem(node, spec, item))
	}
	if count > maxExplainedConflict {
		node.AddLeaf(view.NoteNode, node.SprintfSpaced(catalog.MoreItems, node.FormatInt(count-maxExplainedConflict)))
	}
}

func describeRay(printer i18n.Printer, ray []VariableChange) string {
	var parts []string
	for _, change := range ray[:min(len(ray), maxExplainedChanges)] {
		amount := formatShort(change.Change)
		if change.Change > 0 {
			amount = "+" + amount
		}
		parts = append(parts, change.Label[printer.Lang]+" "+amount)
	}
	if omittedCount := len(ray) - maxExplainedChanges; omittedCount > 0 {
		parts = append(parts, printer.SprintfSpaced(catalog.MoreItems, printer.FormatInt(omittedCount)))
	}
	return printer.SprintfSpaced(catalog.RayDirection, strings.Join(parts, ", "))
}
