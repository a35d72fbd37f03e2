package optimization

import (
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

type presenter struct{}

func (presenter) ListMethods() (methods []job.Method) {
	config := jobspec.NewOptimizationConfig()
	for _, name := range config.Settings()[0].Choices {
		if name == string(jobspec.AutoMethod) {
			continue
		}
		methods = append(methods, job.Method{Section: "problems", Name: name, Label: i18n.OptimizerNames[metaheuristic.Method(name)], Settings: config.Settings()})
	}
	return methods
}

func (presenter) Explain(node *job.Node, ref infer.Ref, result *infer.Result) {
	if result == nil {
		job.ExplainPending(node, ref)
	} else if report, ok := result.Report.(*Report); ok && report.Linear != nil {
		describeLinearResult(node, ref, report)
	} else if ok {
		describeOptimum(node, ref, report)
	}
}

// ExplainError appends the constraints that the best candidate of an infeasible problem violates.
func (presenter) ExplainError(node *job.Node, result *infer.Result) {
	report, ok := result.Report.(*Report)
	if !ok || len(report.Violated) == 0 {
		return
	}
	var names []string
	for _, constraint := range report.Violated {
		names = append(names, node.FormatFormula(constraint.Declared))
	}
	message := catalog.ViolatedConstraints
	if report.Linear != nil {
		message = catalog.ConflictingConstraints
	}
	node.Text = node.SprintfSpaced(message, node.Text, node.JoinAnd(names))
}

// describeOptimum completes node with the objective and constraints of the solution in report. If
// there is no feasible solution, it lists the constraints that the best candidate violates.
func describeOptimum(node *job.Node, ref infer.Ref, report *Report) {
	label, evaluations := node.FormatLabel(ref), node.FormatInt(int(report.Evaluations))
	found, proved := catalog.BestFound, catalog.Optimal
	if !report.IsFeasible() {
		found = catalog.NoFeasibleFound
		proved = catalog.ProblemInfeasible
		ref = ref.WithJobResult(report.BestInfeasible)
	}
	node.Text = node.SprintfSpaced(found, label, node.Sprintf(i18n.OptimizerNames[report.Method]), strconv.FormatInt(report.Seed, 10), evaluations)
	node.Location = ref.Fact.Span.String()
	if report.Proved {
		node.Text = node.SprintfSpaced(proved, label, evaluations)
	}
	addSolutionDetails(node, ref, report)
	if report.NonlinearCause != (catalog.Message{}) && !report.Proved && report.Method != metaheuristic.Route {
		node.AddLeaf(view.NoteNode, node.SprintfSpaced(catalog.NotSolvedAsLinear, report.NonlinearCause[node.Lang]))
	}
}

// addSolutionDetails adds the objective and the constraints of ref's solution or, if that is
// infeasible, the constraints that it violates.
func addSolutionDetails(node *job.Node, ref infer.Ref, report *Report) {
	optimization := ref.Fact.Problem().Optimization
	if report.IsFeasible() && optimization.Objective.Formula.Kind != formula.Const || !ref.Record.Ref(optimization.Objective).Value().IsConcrete() {
		node.AddChild(ref.Record, func(child *job.Node) {
			describeObjective(child, optimization)
			child.ExcludeFact(ref)
		})
	}
	constraints := optimization.Constraints
	if report.Linear != nil && len(constraints) > maxExplainedConstraints {
		node.AddLeaf(view.RuleHoldsNode, node.SprintfSpaced(catalog.AllConstraintsMet, node.FormatInt(len(constraints))))
		constraints = nil
	}
	for _, constraint := range constraints {
		if report.IsFeasible() || !ref.Record.EvalCondition(constraint.Condition).IsTrue() {
			node.AddChild(ref.Record, func(child *job.Node) {
				describeConstraint(child, constraint, report.Linear != nil)
				child.ExcludeFact(ref)
			})
		}
	}
	if report.Linear != nil && report.Linear.IsApproximate {
		node.AddLeaf(view.NoteNode, node.Sprintf(catalog.SolutionRounded))
	}
	if report.IsFeasible() && !slices.ContainsFunc(optimization.Variables, isPermutation) {
		addReachedMaxima(node, ref)
	}
}

// isPermutation reports whether variable is an order. Numbers that are varied beside one are codes
// rather than amounts, so reaching a max says nothing.
func isPermutation(variable *kb.DecisionVariable) bool { return variable.IsPermutation }

// addReachedMaxima names the numbers that ref's solution holds at their max, which may only have been
// written to give them a range.
func addReachedMaxima(node *job.Node, ref infer.Ref) {
	const maxNamedCount = 5
	var reached []infer.Ref
	for _, variable := range ref.Fact.Problem().Optimization.Variables {
		records := []*infer.Record{ref.Record}
		if variable.List != nil {
			records = ref.Record.ListVariableRecords(variable)
		}
		for _, record := range records {
			if !variable.IsPermutation && isAtMax(record.Ref(variable.Fact)) {
				reached = append(reached, record.Ref(variable.Fact))
			}
		}
	}
	for _, variable := range reached[:min(len(reached), maxNamedCount)] {
		limit := node.FormatValue(&value.FormatSpec{Type: variable.Fact.Type.ItemType(), Unit: variable.Fact.Unit}, variable.AllowedDomain(variable.Fact).Intervals.Hi().Value)
		node.AddLeaf(view.NoteNode, node.SprintfSpaced(catalog.VariableAtMax, node.FormatLabel(variable), limit))
	}
	if len(reached) > maxNamedCount {
		node.AddLeaf(view.NoteNode, node.SprintfSpaced(catalog.MoreAtMax, node.FormatInt(len(reached)-maxNamedCount)))
	}
}

// isAtMax reports whether variable, or an item of it, is a number at its max. A number that has only
// one or two values is a fixed amount or a yes/no decision, and so does not count.
func isAtMax(variable infer.Ref) bool {
	if variable.Fact.Type.ItemType().Kind != value.Number || variable.Fact.IsEnumerated || !variable.Override().IsZero() {
		return false
	}
	allowed, values := variable.AllowedDomain(variable.Fact), []value.Value{variable.Value()}
	if values[0].IsList() {
		values = values[0].Items()
	}
	return allowed.Count() > 2 && slices.ContainsFunc(values, func(v value.Value) bool { return value.Equal(v, allowed.Intervals.Hi().Value) })
}

// describeObjective makes node explain the objective of optimization, and its direction.
func describeObjective(node *job.Node, optimization *kb.Optimization) {
	node.DescribeFormula(node.Sprintf(catalog.Objective), optimization.Objective.Formula)
	switch {
	case !node.Value.IsConcrete():
	case optimization.Maximize:
		node.Text = node.SprintfSpaced(catalog.Maximized, node.Text)
	default:
		node.Text = node.SprintfSpaced(catalog.Minimized, node.Text)
	}
}

// describeConstraint makes node state whether constraint is met, with its slack or violation.
// isProvedMet overrules a violation, which can then only be a rounding error of floating point.
func describeConstraint(node *job.Node, constraint kb.Constraint, isProvedMet bool) {
	node.Kind = view.RuleHoldsNode
	node.Location = constraint.Span.String()
	node.Value = node.EvalFormula(constraint.Condition)
	description, measure := node.DescribeCondition(constraint.Declared), constraint.ResolveCondition()
	if constraint.Declared.Kind == formula.Fold { // its items are shown as children
		description = node.FormatFormula(constraint.Declared)
	}
	if isProvedMet && !node.EvalFormula(constraint.Declared).IsTrue() {
		node.Text = node.SprintfSpaced(catalog.MetAtLimit, node.FormatFormula(constraint.Declared))
		return
	}
	test := findLastTest(measure)
	margin := formula.NewMargin(measure)
	if margin != nil && !node.Value.IsTrue() {
		margin = formula.NewViolation(measure)
		node.Kind = view.RuleFailsNode
	}
	switch distance, isPositive := formatDistance(node, margin, test); {
	case node.Kind == view.RuleFailsNode && isPositive:
		node.Text = node.SprintfSpaced(catalog.ConstraintViolatedBy, distance, description)
	case !node.Value.IsTrue():
		node.Kind = view.RuleFailsNode
		node.Text = node.SprintfSpaced(catalog.ConstraintViolated, description)
	case !node.EvalFormula(constraint.Declared).IsTrue():
		node.Text = node.SprintfSpaced(catalog.MetWithinTolerance, node.FormatFormula(constraint.Declared))
	case distance == "" || test.Kind == formula.Compare && (test.Relation == value.Eq || test.Relation == value.Ne):
		node.Text = node.SprintfSpaced(catalog.ConstraintMet, description)
	case isPositive:
		node.Text = node.SprintfSpaced(catalog.MetWithSlack, distance, description)
	default:
		node.Text = node.SprintfSpaced(catalog.MetAtLimit, description)
	}
}

// findLastTest returns the last conjunct of expr, descending into the bodies of folds.
func findLastTest(expr *formula.Node) *formula.Node {
	for expr.Kind == formula.Fold || expr.Kind == formula.And {
		expr = expr.Args[len(expr.Args)-1]
	}
	return expr
}

// formatDistance formats the value of expr in the unit of test's left operand, and reports whether
// it is positive. text is "" if expr is nil or not concrete.
func formatDistance(node *job.Node, expr, test *formula.Node) (text string, positive bool) {
	if expr == nil || !node.EvalFormula(expr).IsConcrete() {
		return "", false
	}
	spec := value.FormatSpec{Type: expr.Type}
	if subject := test.Args[0]; subject.Type.Kind == value.Number {
		spec = *kb.GetFormatSpec(subject)
	}
	distance := node.EvalFormula(expr)
	format := node.FormatPrecise
	if spec.HasDecimals {
		format = node.FormatNearThresholds
	}
	return format(&spec, distance, value.Int(0)), distance.Sign() > 0
}
