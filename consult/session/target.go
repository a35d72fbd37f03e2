package session

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/typo"
	"idss/kb/value"
)

// A Target is a desired outcome, expressed as a comparison of Fact with Value.
type Target struct {
	Fact     *kb.Fact
	Relation value.Relation
	Value    value.Value
}

// ToIntervalSet returns the values that meet the target.
func (t Target) ToIntervalSet() value.IntervalSet { return t.Relation.ToIntervals(t.Value) }

// OperatorChars holds the characters that end the fact's name in a target.
const OperatorChars = "<>=!≤≥≠"

// comparisonOperators lists each operator before any that is a prefix of it.
var comparisonOperators = []struct {
	text     string
	relation value.Relation
}{{"<=", value.Le}, {">=", value.Ge}, {"!=", value.Ne}, {"<>", value.Ne}, {"<", value.Lt}, {">", value.Gt}, {"≤", value.Le}, {"≥", value.Ge}, {"≠", value.Ne}}

// ParseTarget parses text as an equality such as advice=lend, or a comparison such as risk<=0.6.
func ParseTarget(sess *Session, text string) (Target, *kb.ValidationError) {
	operatorIndex := strings.IndexAny(text, OperatorChars)
	if operatorIndex < 0 {
		operatorIndex = len(text)
	}
	fact, validationErr := sess.Base.Root.ResolveFact(strings.TrimSpace(text[:operatorIndex]))
	if validationErr != nil {
		return Target{}, validationErr
	}
	target, operand := Target{Fact: fact, Relation: value.Eq}, strings.TrimLeft(text[operatorIndex:], "= ")
	spec := target.FormatSpec()
	// A choice name may begin with an operator, as in savings=<100.
	isChoice := spec.Type.Kind == value.Choice && operand != text[operatorIndex:] && slices.Contains(spec.Type.Enum.Names(), operand)
	for _, operator := range comparisonOperators {
		if after, ok := strings.CutPrefix(operand, operator.text); ok && !isChoice {
			target.Relation = operator.relation
			operand = after
			break
		}
	}
	var err error
	target.Value, err = spec.Parse(operand, false)
	if err != nil {
		validationErr = &kb.ValidationError{Reason: err, Text: operand, Path: fact.Name, Fact: fact, Allowed: spec.Type.Domain()}
		if spec.Type.Kind == value.Choice {
			validationErr.Suggestion = typo.FindClosest(operand, spec.Type.Enum.Names())
		}
		return target, validationErr
	}
	target.Value, validationErr = answer.ApplyPercentNotation(fact, spec, target.Value, operand, answer.AsFraction)
	return target, validationErr
}

// ToFormula returns the left operand of the target: the fact's value, or its probability for a
// target such as ore>0.5.
func (t Target) ToFormula() *formula.Node {
	if t.Fact.HypothesisType != nil && !t.Fact.HasCertaintyFactors() && t.Relation != value.Eq {
		return formula.NewFactRef(t.Fact)
	}
	return formula.NewCrispRef(t.Fact)
}

// NewCondition returns a thunk that evaluates whether the target is met in root. A list meets it
// if any item does, except that "!=" requires that no item equals the value.
func (t Target) NewCondition(root *infer.Record) infer.Thunk {
	node := t.ToFormula()
	if node.Type.Kind != value.List {
		return func() value.Value { return t.Relation.Apply(root.EvalFormula(node), t.Value) }
	}
	operand := formula.NewConstant(t.Value, node.Type.ItemType())
	if t.Relation == value.Ne {
		node = formula.NewNot(formula.NewMembershipFold(operand, node))
	} else {
		node = formula.NewAnyComparison(node, t.Relation, operand)
	}
	return func() value.Value { return root.EvalFormula(node) }
}

// FormatSpec returns the format of the target's value.
func (t Target) FormatSpec() *value.FormatSpec {
	return &value.FormatSpec{Type: t.ToFormula().Type.ItemType(), Unit: t.Fact.Unit}
}

// ListAlternativeTargets returns a target for each value that a choice or Boolean goal does not
// currently have.
func (g Goal) ListAlternativeTargets() (targets []Target) {
	target := Target{Fact: g.Fact, Relation: value.Eq}
	if kind := target.FormatSpec().Type.Kind; kind == value.Choice || kind == value.Boolean {
		for target.Value = range target.FormatSpec().Type.Domain().Intervals.Values() {
			if !g.Record.Eval().Settle(target.NewCondition(g.Record)).IsTrue() {
				targets = append(targets, target)
			}
		}
	}
	return targets
}

// ListDecidingQuestions returns the applicable questions that can decide whether target is met,
// beginning with the one to ask next.
func ListDecidingQuestions(sess *Session, target Target) []infer.Ref {
	if !sess.Eval.Settle(target.NewCondition(sess.Eval.Root)).IsSymbolic() {
		return nil
	}
	clone := sess.Clone()
	clone.Goals = []*kb.Fact{target.Fact}
	clone.DeferJobs = true
	outcome := clone.Outcome()
	if outcome.Next.Fact == nil {
		return nil
	}
	return append([]infer.Ref{outcome.Next}, slices.DeleteFunc(outcome.ListMissing(), func(ref infer.Ref) bool { return ref == outcome.Next || !clone.isApplicable(ref) })...)
}
