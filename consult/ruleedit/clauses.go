package ruleedit

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/value"
)

// A Clause is a selectable condition or conclusion, in each language. A "?" in Text marks a
// value that the user must still type.
type Clause struct {
	Fact *kb.Fact
	Text value.LocalizedText
}

// BuildSentence joins conditions and conclusion into a sentence that [PlanInsertion] accepts.
func BuildSentence(printer i18n.Printer, conditions []Clause, conclusion Clause) string {
	texts := make([]string, len(conditions))
	for i, condition := range conditions {
		texts[i] = printer.Localize(condition.Text)
	}
	return printer.Sprintf(catalog.TeachSentence, strings.Join(texts, printer.Sprintf(catalog.TeachAnd)), printer.Localize(conclusion.Text))
}

// ListConditions returns the conditions that hold in sess, those on questions first. If sess
// is nil, it returns every condition that a rule of base can test.
func ListConditions(base *kb.Base, sess *session.Session) (clauses []Clause) {
	facts := listScalarFacts(base)
	for _, fact := range slices.Concat(filterFacts(facts, (*kb.Fact).IsQuestion), filterFacts(facts, func(fact *kb.Fact) bool { return !fact.IsQuestion() })) {
		if sess == nil {
			clauses = append(clauses, listClauses(fact, ">=", "<=")...)
		} else if v := sess.Eval.Settle(func() value.Value { return sess.Eval.Root.EvalFormula(formula.NewCrispRef(fact)) }); v.IsConcrete() {
			for _, operator := range selectOperators(fact, ">=", "<=") {
				clauses = append(clauses, newClause(fact, operator, v))
			}
		}
	}
	return clauses
}

// ListConclusions returns what a rule with conditions can conclude, goals first. It excludes
// the facts that conditions depend on, which would create a cycle.
func ListConclusions(base *kb.Base, conditions []Clause) (clauses []Clause) {
	var tested []*formula.Node
	for _, condition := range conditions {
		tested = append(tested, formula.NewFactRef(condition.Fact))
	}
	dependencies := map[*kb.Fact]bool{}
	for _, fact := range kb.TransitiveDependencies(tested, nil) {
		dependencies[fact] = true
	}
	facts := filterFacts(listScalarFacts(base), func(fact *kb.Fact) bool {
		return !dependencies[fact] && fact.Formula == nil && (len(fact.Rules) > 0 || !fact.IsInput)
	})
	isGoal := func(fact *kb.Fact) bool { return slices.Contains(base.Goals, fact) }
	goals := filterFacts(base.Goals, func(fact *kb.Fact) bool { return slices.Contains(facts, fact) })
	for _, fact := range slices.Concat(goals, slices.DeleteFunc(facts, isGoal)) {
		clauses = append(clauses, listClauses(fact, "=")...)
	}
	return clauses
}

func filterFacts(facts []*kb.Fact, keep func(*kb.Fact) bool) []*kb.Fact {
	return slices.DeleteFunc(slices.Clone(facts), func(fact *kb.Fact) bool { return !keep(fact) })
}

// listScalarFacts returns the visible root facts of base that have a single value and no job.
func listScalarFacts(base *kb.Base) []*kb.Fact {
	return filterFacts(base.Root.Facts, func(fact *kb.Fact) bool {
		return !fact.IsHidden && fact.Job == nil && fact.HitPolicy != kb.HitCollect && getRuleFormat(fact).Type.Kind < value.List
	})
}

// selectOperators returns orderedOperators for a number or a date, and otherwise "=".
func selectOperators(fact *kb.Fact, orderedOperators ...string) []string {
	if isOrdered(fact) {
		return orderedOperators
	}
	return []string{"="}
}

// listClauses returns a clause for each value of a Boolean or choice fact. For any other fact
// it returns a clause with a "?" placeholder for each operator.
func listClauses(fact *kb.Fact, orderedOperators ...string) (clauses []Clause) {
	switch valueType := getRuleFormat(fact).Type; valueType.Kind {
	case value.Boolean:
		return []Clause{newClause(fact, "=", value.True), newClause(fact, "=", value.False)}
	case value.Choice:
		for v := range valueType.Domain().Intervals.Values() {
			clauses = append(clauses, newClause(fact, "=", v))
		}
	default:
		for _, operator := range selectOperators(fact, orderedOperators...) {
			clauses = append(clauses, newClause(fact, operator, value.Value{}))
		}
	}
	return clauses
}

// newClause returns the clause "fact operator v". It uses fact's label if that parses back to
// fact, and otherwise its name.
func newClause(fact *kb.Fact, operator string, v value.Value) Clause {
	clause := Clause{Fact: fact}
	for i := range clause.Text {
		printer := i18n.Printer{Lang: value.Lang(i)}
		name := fact.GetTitle(printer.Lang)
		if t, n := (&scanner{root: fact.Frame}).peekToken(name); t.fact != fact || n != len(name) {
			name = "`" + fact.Name + "`"
		}
		switch {
		case getRuleFormat(fact).Type.Kind != value.Boolean:
			clause.Text[i] = name + " " + operator + " " + formatValue(getRuleFormat(fact), v, printer)
		case v.IsTrue():
			clause.Text[i] = name
		default:
			clause.Text[i] = printer.Sprintf(catalog.TeachNot, name)
		}
	}
	return clause
}

// formatValue formats v so that it parses back to itself, localized if possible. The zero
// Value gives "?".
func formatValue(spec *value.FormatSpec, v value.Value, printer i18n.Printer) string {
	if v.IsZero() {
		return "?"
	}
	if spec.Type.Kind == value.Text {
		return formula.QuoteText(value.SanitizeLine(v.Text()))
	}
	displayText := printer.FormatValue(spec, v)
	if parsed, err := spec.Parse(displayText, false); err == nil && value.Equal(parsed, v) && len(displayText) < maxPhraseBytes {
		return displayText
	}
	return spec.Type.Format(v)
}

// AppendReason appends "because reason" to sentence, unless reason is blank.
func AppendReason(sentence, reason string) string {
	if strings.TrimSpace(reason) == "" {
		return sentence
	}
	return sentence + " because " + reason
}
