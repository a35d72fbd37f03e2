package explain

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A scope evaluates formulas in record, with bindings for their local variables.
type scope struct {
	record   *infer.Record
	bindings []infer.Binding
}

// evalUnrefined evaluates expr without branch-and-prune.
func (s *scope) evalUnrefined(expr *formula.Node) value.Value {
	return s.record.EvalFormula(expr, s.bindings...)
}

// evalFormula evaluates expr, and refines a symbolic result by branch-and-prune.
func (s *scope) evalFormula(expr *formula.Node) value.Value {
	return s.record.Eval().Settle(func() value.Value { return s.evalUnrefined(expr) })
}

// evalVerdict is like evalFormula, but also returns the possible values.
func (s *scope) evalVerdict(expr *formula.Node) infer.Verdict {
	return s.record.Eval().EvalPossible(func() value.Value { return s.evalUnrefined(expr) }, expr.Type)
}

// evalCondition evaluates expr as a condition, refined by branch-and-prune.
func (s *scope) evalCondition(expr *formula.Node) value.Value {
	return s.record.Eval().Settle(func() value.Value { return s.record.EvalCondition(expr) })
}

// evaluatesTo reports whether the condition expr certainly has the value desired.
func (s *scope) evaluatesTo(expr *formula.Node, desired bool) bool {
	return value.Equal(s.evalCondition(expr), value.Bool(desired))
}

func (s *scope) evalRuleCondition(rule *kb.Rule) value.Value {
	if rule.If == nil {
		return value.True
	}
	return s.evalCondition(rule.If)
}

// resolveRef returns the fact that expr refers to. It fails if expr is not a reference, or its
// record is not concrete.
func (s *scope) resolveRef(expr *formula.Node) (infer.Ref, bool) {
	switch expr.Kind {
	case formula.FactRef:
		return s.record.Ref(kb.GetReferencedFact(expr)), true
	case formula.Field:
		if record := s.evalFormula(expr.Args[0]); record.IsConcrete() {
			return infer.Ref{Record: s.record.Eval().LookupRecord(record), Fact: kb.GetReferencedFact(expr)}, true
		}
	}
	return infer.Ref{}, false
}

// findTakenBranch returns the branch that the "if" expr takes, or nil if its condition is
// undecided.
func (s *scope) findTakenBranch(expr *formula.Node) *formula.Node {
	switch condition := s.evalFormula(expr.Args[0]); {
	case condition.IsTrue():
		return expr.Args[1]
	case condition.IsFalse():
		return expr.Args[2]
	}
	return nil
}
