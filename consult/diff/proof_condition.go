package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/equivalence"
	"idss/kb/formula"
	"idss/kb/value"
)

// formatCondition writes condition like a formula, such as "600 <= score < 620 and owner". It
// returns "" if the condition always holds. old(x) and new(x) are the values of x in each version.
func formatCondition(condition equivalence.Condition) string {
	var conjuncts []string
	for _, fallback := range condition.Fallbacks {
		conjuncts = append(conjuncts, formatFallback(fallback))
	}
	if condition.Fractional != nil {
		conjuncts = append(conjuncts, "fractional("+formatVariable(condition.Fractional)+")")
	}
	for _, list := range condition.Lists {
		conjuncts = append(conjuncts, fmt.Sprintf("count(%s) = %d", formula.QuoteName(list.Name), condition.ListLength))
	}
	for _, restriction := range sortRestrictions(condition.Restrictions) {
		conjuncts = append(conjuncts, formatRestriction(restriction))
	}
	return value.SanitizeLine(strings.Join(conjuncts, " and "))
}

func formatFallback(fallback equivalence.Fallback) string {
	name := formula.QuoteName(fallback.Fact.Name)
	switch fallback.Kind {
	case equivalence.Omitted:
		return "unanswered(" + name + ")"
	case equivalence.Blank:
		return "blank(" + name + ")"
	}
	return "entered(" + name + ") = " + formula.QuoteText(fallback.Text)
}

// sortRestrictions returns the restrictions of questions in the order in which they are asked, and
// then the others in their own order, with the old and the new value of a fact together.
func sortRestrictions(restrictions []equivalence.Restriction) []equivalence.Restriction {
	getRank := func(r equivalence.Restriction) int {
		if r.Role != 0 && r.RecordPath == "" {
			return math.MinInt/2 + slices.Index(r.Fact.Frame.Questions, r.Fact)
		}
		return slices.IndexFunc(restrictions, func(other equivalence.Restriction) bool {
			return other.Variable == r.Variable || other.Fact != nil && r.Fact != nil && other.Fact.Name == r.Fact.Name
		})
	}
	return slices.SortedStableFunc(slices.Values(restrictions), func(a, b equivalence.Restriction) int { return cmp.Compare(getRank(a), getRank(b)) })
}

// formatRestriction writes the alternatives that r allows, in brackets if there are several.
func formatRestriction(r equivalence.Restriction) string {
	subject := formatVariable(r.Variable)
	alternatives := formatValues(subject, r)
	if r.Domain.MayBeNA {
		alternatives = append(alternatives, "not applies("+subject+")")
	}
	if r.Domain.MayFail() && (len(alternatives) == 0 || !r.InitialDomain.MayFail()) {
		alternatives = append(alternatives, "fails("+subject+")")
	}
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return "(" + strings.Join(alternatives, " or ") + ")"
}

func formatVariable(variable *equivalence.Variable) (text string) {
	switch {
	case variable.Fact != nil:
		text = formula.QuoteName(variable.Fact.Name)
	case variable.RecordPath != "":
		text = "(" + formatNode(variable.Node) + ")"
	default:
		text = formatNode(variable.Node)
	}
	if variable.RecordPath != "" {
		text = variable.RecordPath + "." + text
	}
	switch {
	case variable.Role == value.RoleKnown:
		return "known(" + text + ")"
	case variable.Role == value.RoleAnswer && variable.Fact.Type.Kind == value.List:
		return "item(" + text + ")"
	case variable.Role == 0 && !variable.IsShared:
		return [...]string{"old(", "new("}[variable.Side] + text + ")"
	case variable.Node != nil && variable.RecordPath == "" && variable.Node.Kind == formula.If:
		return "(" + text + ")"
	}
	return text
}

// formatNode returns node as it was written. For a generated node it returns its operands.
func formatNode(node *formula.Node) string {
	if node.Text != "" {
		return strings.Join(strings.Fields(node.Text), " ")
	}
	if fact := kb.GetReferencedFact(node); fact != nil {
		if fact.IsHidden && fact.Formula != nil {
			return formatNode(fact.Formula)
		}
		return formula.QuoteName(fact.Name)
	}
	var operands []string
	for _, arg := range node.Args {
		operands = append(operands, formatNode(arg))
	}
	switch {
	case node.Kind == formula.Const:
		return formatLiteral(kb.GetFormatSpec(node), node.Value)
	case node.Kind == formula.Compare:
		return strings.Join(operands, " "+node.Relation.String()+" ")
	case node.Builtin != nil:
		return node.Builtin.Name + "(" + strings.Join(operands, ", ") + ")"
	}
	return strings.Join(operands, ", ")
}

// formatValues returns a condition on subject for each interval of r. It omits a bound that every
// value of the subject meets.
func formatValues(subject string, r equivalence.Restriction) (alternatives []string) {
	spec, intervals := new(*r.GetFormatSpec()), r.Domain.Intervals
	spec.Type = spec.Type.LeafType()
	excluded := r.InitialDomain.Restrict(value.AllValues.Subtract(intervals))
	isTotal := !r.InitialDomain.MayBeNA
	switch {
	case len(intervals) == 0:
		return nil
	case spec.Type.Kind == value.Boolean && r.Domain.Count() == 1:
		return []string{formatTruth(subject, r.Variable, intervals.Contains(value.True))}
	case r.Domain.Count() == 1:
		return []string{subject + " = " + formatLiteral(spec, intervals.Lo().Value)}
	case spec.Type.Kind == value.Choice || spec.Type.Kind == value.Boolean || isPointSet(intervals):
		return []string{subject + " in " + formatList(spec, r.Domain)}
	case isTotal && len(intervals) > 2 && excluded.Count() == 1:
		return []string{subject + " != " + formatLiteral(spec, excluded.Intervals.Lo().Value)}
	case isTotal && len(intervals) > 2 && isPointSet(excluded.Intervals):
		return []string{subject + " not in " + formatList(spec, excluded)}
	}
	for lo, hi := range intervals.All() {
		alternatives = append(alternatives, formatInterval(subject, spec, lo, hi, r.InitialDomain.Intervals))
	}
	return alternatives
}

// formatTruth writes that the Boolean subject, which is the text of variable, equals isTrue.
func formatTruth(subject string, variable *equivalence.Variable, isTrue bool) string {
	node := variable.Node
	switch {
	case isTrue:
		return subject
	case node == nil || !variable.IsShared || variable.RecordPath != "" || node.Kind == formula.Call || node.Kind == formula.Fold:
		return "not " + subject
	}
	return "not (" + subject + ")"
}

func isPointSet(intervals value.IntervalSet) bool {
	return len(intervals) > 0 && intervals.Count(false) == float64(len(intervals)/2)
}

func formatList(spec *value.FormatSpec, domain value.Domain) string {
	var items []string
	for v := range domain.Intervals.Values() {
		items = append(items, formatLiteral(spec, v))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// formatInterval writes that subject is between lo and hi, given that it is in whole.
func formatInterval(subject string, spec *value.FormatSpec, lo, hi value.Endpoint, whole value.IntervalSet) string {
	hasLower, hasUpper := lo.Compare(whole.Lo()) > 0, hi.Compare(whole.Hi()) < 0
	lowerBefore, lowerAfter := " <= ", " >= " // for the lower bound before and after subject
	if lo.IsAfter {
		lowerBefore, lowerAfter = " < ", " > "
	}
	upperOperator := " <= "
	if !hi.IsAfter {
		upperOperator = " < "
	}
	switch {
	case value.Equal(lo.Value, hi.Value):
		return subject + " = " + formatLiteral(spec, lo.Value)
	case hasLower && hasUpper:
		return formatLiteral(spec, lo.Value) + lowerBefore + subject + upperOperator + formatLiteral(spec, hi.Value)
	case hasLower:
		return subject + lowerAfter + formatLiteral(spec, lo.Value)
	case hasUpper:
		return subject + upperOperator + formatLiteral(spec, hi.Value)
	}
	return "applies(" + subject + ")"
}

// A number whose exact text is longer than maxLiteralLength is written with approximateDigits
// significant digits and an ellipsis.
const maxLiteralLength, approximateDigits = 24, 12

// formatLiteral writes v as a formula does, without rounding it unless it is very long.
func formatLiteral(spec *value.FormatSpec, v value.Value) string {
	text := spec.Type.Format(v)
	switch kind := spec.Type.Kind; {
	case kind == value.Number && v.IsExact() && len(v.FormatFraction()) > maxLiteralLength:
		return v.FormatDecimal(approximateDigits) + "…"
	case kind == value.Number && v.IsExact() && spec.IsPercent() && !strings.Contains(v.FormatFraction(), "/"):
		return value.Mul(v, value.Int(100)).FormatFraction() + "%"
	case kind == value.Number && v.IsExact():
		return v.FormatFraction()
	case kind == value.Number || kind == value.Boolean || kind == value.List:
		return text
	}
	return formula.QuoteText(text)
}
