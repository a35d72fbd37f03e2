package explain

import (
	"slices"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// describeCondition returns a true statement that accounts for the value of the condition expr. If
// risk > 0.6 is false, it returns "Risk 0.21 ≤ 0.6".
func (b *nodeBuilder) describeCondition(expr *formula.Node) string {
	holds := b.evalFormula(expr)
	if _, ok := expr.Extension.(kb.ThresholdTest); ok {
		return b.describeCertaintyTest(expr, holds)
	}
	expr = unwrapGenerated(expr)
	switch expr.Kind {
	case formula.Not:
		return b.describeCondition(expr.Args[0])
	case formula.And, formula.Or:
		return b.describeJunction(expr, holds)
	case formula.Known:
		return b.describeKnownTest(expr.Args[0], holds)
	case formula.Compare, formula.In, formula.Member:
		return b.describeComparison(expr, holds)
	}
	if atom, ok := expr.Extension.(*kb.Atom); ok {
		return b.describeAtom(expr, atom)
	}
	return b.describeValue(expr)
}

// describeJunction describes the "and" or "or" expr, whose value is holds, by the operand that
// short-circuits it, or else by every operand that contributes.
func (b *nodeBuilder) describeJunction(expr *formula.Node, holds value.Value) string {
	shortCircuits := value.Value.IsFalse
	if expr.Kind == formula.Or {
		shortCircuits = value.Value.IsTrue
	}
	var clauses []string
	if i := slices.IndexFunc(expr.Args, func(arg *formula.Node) bool { return shortCircuits(b.evalFormula(arg)) }); i >= 0 {
		return b.describeCondition(expr.Args[i])
	}
	for _, arg := range expr.Args {
		if holds.IsConcrete() || !b.evalFormula(arg).IsConcrete() {
			clauses = append(clauses, b.describeCondition(arg))
		}
	}
	return b.appendIfDecided(expr, holds, b.joinClauses(slices.Compact(clauses)))
}

// describePendingConjuncts formats the conjuncts of the symbolic condition expr that are not yet
// true.
func (b *nodeBuilder) describePendingConjuncts(expr *formula.Node) string {
	var parts []string
	for _, part := range expr.Conjuncts() {
		if b.evalFormula(part).IsTrue() {
			continue
		}
		b.describeCondition(part) // called only to add child nodes
		part = unwrapGenerated(part)
		switch {
		case kb.GetReferencedFact(part) != nil:
			parts = append(parts, b.SprintfSpaced(catalog.IsYesNo, b.formatLabel(part), b.Sprintf(catalog.Yes)))
		case part.Kind == formula.Not && kb.GetReferencedFact(unwrapGenerated(part.Args[0])) != nil:
			parts = append(parts, b.SprintfSpaced(catalog.IsYesNo, b.formatLabel(part.Args[0]), b.Sprintf(catalog.No)))
		case len(expr.Conjuncts()) > 1 && part.Kind == formula.Or:
			parts = append(parts, "("+b.formatWithLabels(part)+")")
		default:
			parts = append(parts, b.formatWithLabels(part))
		}
	}
	return b.joinClauses(parts)
}

// describeKnownTest describes the call known(question), whose value is holds.
func (b *nodeBuilder) describeKnownTest(question *formula.Node, holds value.Value) string {
	b.addDependency(question)
	switch {
	case holds.IsTrue():
		return b.SprintfSpaced(catalog.WasGiven, b.formatLabel(question))
	case holds.IsFalse():
		return b.SprintfSpaced(catalog.WasNotGiven, b.formatLabel(question))
	}
	return b.SprintfSpaced(catalog.NotAnswered, b.formatLabel(question))
}

// describeValue returns a statement of the value of expr, and adds its dependencies as children.
func (b *nodeBuilder) describeValue(expr *formula.Node) string {
	b.formatWithValues(expr)
	verdict := b.evalVerdict(expr)
	ref, ok := b.resolveRef(expr)
	if ok && isErrorOrigin(ref, verdict.Value) {
		return b.FormatEvalError(b.record.Eval(), verdict.Value)
	}
	if ok && verdict.Value.IsSymbolic() && ref.Fact.IsInput && ref.Fact.Rules == nil {
		verdict = infer.Verdict{Value: verdict.Value} // an input's full domain is uninformative
	}
	return b.formatStatement(b.formatLabel(expr), kb.GetFormatSpec(expr), verdict)
}

// describeComparison describes the comparison or membership test expr, whose value is holds.
func (b *nodeBuilder) describeComparison(expr *formula.Node, holds value.Value) string {
	var nonConcrete []string
	for _, arg := range expr.Args {
		if !b.evalFormula(arg).IsConcrete() {
			nonConcrete = append(nonConcrete, b.describeValue(arg))
		}
	}
	subject, test, constant := expr.ToIntervalTest()
	switch {
	case nonConcrete != nil:
		for _, arg := range expr.Args {
			b.formatWithValues(arg)
		}
		operands := b.joinClauses(slices.Compact(nonConcrete))
		if holds.IsFalse() && slices.ContainsFunc(expr.Args, func(arg *formula.Node) bool { return b.evalFormula(arg).IsNA() }) {
			return b.SprintfSpaced(catalog.NotCompared, operands, b.formatWithLabels(expr))
		}
		return b.appendIfDecided(expr, holds, operands)
	case constant:
		return b.describeRangeTest(subject, test, holds.IsTrue())
	case expr.Kind == formula.Member && holds.IsTrue():
		return b.SprintfSpaced(catalog.IsAmong, b.formatOperand(expr.Args[0]), b.formatOperand(expr.Args[1]))
	case expr.Kind == formula.Member:
		return b.SprintfSpaced(catalog.IsNotAmong, b.formatOperand(expr.Args[0], b.evalFormula(expr.Args[1]).Items()...), b.formatOperand(expr.Args[1]))
	}
	relation := expr.Relation
	if !holds.IsTrue() {
		relation = relation.Negate()
	}
	left, right := expr.Args[0], expr.Args[1]
	return b.formatOperand(left, b.evalFormula(right)) + " " + relation.String() + " " + b.formatOperand(right, b.evalFormula(left))
}

// formatOperand formats the label and the value of expr, one operand of a comparison. A number
// keeps enough digits to preserve its order with comparands.
func (b *nodeBuilder) formatOperand(expr *formula.Node, comparands ...value.Value) string {
	if expr.Type.Kind != value.Number {
		comparands = nil
	}
	shown := b.formatValue(kb.GetFormatSpec(expr), b.evalFormula(expr), comparands...)
	switch substituted := b.formatWithValues(expr); {
	case expr.Kind == formula.Const:
		return shown
	case isCalculation(unwrapGenerated(expr)):
		return b.formatWithLabels(expr) + " (" + substituted + " = " + shown + ")"
	}
	return b.formatLabel(expr) + " " + shown
}

// maxListedChoices is the size of the largest set that a test lists value by value.
const maxListedChoices = 4

// describeRangeTest states where the value of subject lies relative to the set test. passes is
// true if it is in the set.
func (b *nodeBuilder) describeRangeTest(subject *formula.Node, test value.IntervalSet, passes bool) string {
	spec, v := kb.GetFormatSpec(subject), b.evalFormula(subject)
	kind := subject.Type.Kind
	if accepted := subject.Type.Domain().Restrict(test); kind != value.Number && kind != value.Date || accepted.Count() <= maxListedChoices {
		if passes || kind == value.Boolean || accepted.Count() > maxListedChoices || len(accepted.Intervals) == 0 {
			return b.describeValue(subject)
		}
		b.formatWithValues(subject)
		var names []string
		for other := range accepted.Intervals.Values() {
			names = append(names, b.formatValue(spec, other))
		}
		if kind == value.Number {
			return b.SprintfSpaced(catalog.FactIsNot, b.formatLabel(subject), b.formatValue(spec, v, slices.Collect(accepted.Intervals.Values())...), b.JoinOr(names))
		}
		return b.SprintfSpaced(catalog.FactIsNot, b.formatLabel(subject), b.formatValue(spec, v), b.JoinOr(names))
	}
	if !passes {
		test = value.AllValues.Subtract(test)
	}
	i := test.Rank(v)
	lo, hi := test[i-1], test[i]
	endpoints := slices.DeleteFunc([]value.Value{lo.Value, hi.Value}, value.Value.IsInfinite)
	if len(endpoints) == 0 || value.Equal(lo.Value, hi.Value) {
		return b.describeValue(subject)
	}
	return formatInequality(b.formatOperand(subject, endpoints...), lo, hi, func(end value.Value) string { return b.formatValue(spec, end, v) })
}
