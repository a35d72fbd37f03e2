package explain

import (
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// maxFormulaLength is the length, in characters, at which a formula is truncated.
const maxFormulaLength = 400

// formatWithLabels formats expr with each fact replaced by its label.
func (f *formatter) formatWithLabels(expr *formula.Node) string {
	return syntax.Truncate(f.formatFormula(expr, 0, f.substituteLabel), maxFormulaLength)
}

// formatWithValues formats expr with each fact replaced by its value. It also adds the
// dependencies of expr as children, and some callers call it only for that.
func (b *nodeBuilder) formatWithValues(expr *formula.Node) string {
	return syntax.Truncate(b.formatFormula(expr, 0, b.substituteValue), maxFormulaLength)
}

// A substitution returns the text for a formula node, or a replacement node to format instead. If
// it returns neither, the node is formatted as an operation.
type substitution func(*formula.Node) (text string, replacement *formula.Node)

// substituteLabel is the substitution of formatWithLabels.
func (f *formatter) substituteLabel(expr *formula.Node) (string, *formula.Node) {
	if body := unwrapGenerated(expr); body != expr {
		return "", body
	}
	switch expr.Kind {
	case formula.FactRef:
		return kb.GetReferencedFact(expr).GetTitle(f.Lang), nil
	case formula.Field:
		if expr.Args[0].Kind == formula.LocalRef && expr.Args[0].Local.Name == "it" {
			return kb.GetReferencedFact(expr).GetTitle(f.Lang), nil
		}
		return f.formatWithLabels(expr.Args[0]) + " › " + kb.GetReferencedFact(expr).GetTitle(f.Lang), nil
	case formula.StructField:
		return f.formatFormula(expr.Args[0], highestPrecedence, f.substituteLabel) + " › " + value.SanitizeLine(expr.Name), nil
	case formula.LocalRef:
		return value.SanitizeLine(expr.Local.Name), nil
	case formula.RecordIndex:
		return f.Sprintf(catalog.Position), nil
	case formula.OriginalIndex:
		return f.Sprintf(catalog.OriginalIndex), nil
	case formula.PreviousRecord:
		return f.Sprintf(catalog.Previous), nil
	}
	if atom, ok := expr.Extension.(*kb.Atom); ok {
		return f.formatAtom(expr, atom), nil
	}
	if degree, ok := expr.Extension.(kb.BeliefDegree); ok {
		return f.formatDegreeCall(expr, degree), nil
	}
	return "", nil
}

// substituteValue is the substitution of formatWithValues.
func (b *nodeBuilder) substituteValue(expr *formula.Node) (string, *formula.Node) {
	if body := unwrapGenerated(expr); body != expr {
		return "", body
	}
	b.addDependency(expr)
	switch expr.Kind {
	case formula.If:
		b.describeCondition(expr.Args[0])
		return "", b.findTakenBranch(expr)
	case formula.Item, formula.Slice, formula.ExtensionCall:
		if atom, ok := expr.Extension.(*kb.Atom); ok {
			b.describeAtom(expr, atom)
			break
		}
		if _, ok := expr.Extension.(kb.JobCall); ok {
			break // the call's own node lists its inputs
		}
		args := expr.Args
		if expr.Kind == formula.Item && b.isFileList(args[0]) && b.evalUnrefined(expr).IsConcrete() {
			args = args[1:] // the item's own node replaces that of the whole list
		}
		for _, arg := range args {
			b.formatWithValues(arg)
		}
	case formula.StructField:
		b.formatWithValues(expr.Args[0])
	case formula.FactRef, formula.Field, formula.LocalRef, formula.RecordIndex, formula.OriginalIndex, formula.PreviousRecord, formula.Fold:
	default:
		return "", nil
	}
	v := b.evalFormula(expr)
	if !v.IsConcrete() {
		return "?", nil
	}
	spec := *kb.GetFormatSpec(expr)
	if !spec.IsPercent() {
		spec = *spec.WithUnit("")
	}
	text := b.formatValue(&spec, v)
	if text == "" {
		text = b.Quote(text)
	} else if expr.Type.Kind == value.List {
		text = "[" + syntax.Truncate(text, 60) + "]"
	}
	return text, nil
}

// Operator precedences, in increasing order.
const (
	lowestPrecedence = iota
	orPrecedence
	andPrecedence
	notPrecedence
	comparePrecedence
	sumPrecedence
	productPrecedence
	unaryPrecedence
	powerPrecedence
	highestPrecedence
)

var operators = map[formula.Kind]struct {
	symbol     string
	precedence int
}{
	formula.Add: {" + ", sumPrecedence}, formula.Subtract: {" − ", sumPrecedence},
	formula.Multiply: {" × ", productPrecedence}, formula.Divide: {" ÷ ", productPrecedence}, formula.Power: {"^", powerPrecedence},
}

// formatFormula formats expr, in parentheses if its precedence is below minPrecedence.
func (f *formatter) formatFormula(expr *formula.Node, minPrecedence int, substitute substitution) string {
	text, replacement := substitute(expr)
	precedence := highestPrecedence
	switch {
	case replacement != nil:
		return f.formatFormula(replacement, minPrecedence, substitute)
	case expr.Kind == formula.Convert:
		return f.formatFormula(expr.Args[0], minPrecedence, substitute)
	case text == "":
		text, precedence = f.formatOperation(expr, substitute)
	}
	if precedence < minPrecedence || strings.HasPrefix(text, "-") && precedence == highestPrecedence && minPrecedence > sumPrecedence {
		return "(" + text + ")"
	}
	return syntax.Truncate(text, 2*maxFormulaLength)
}

// formatOperation formats the operator of expr with its operands, and returns its precedence.
func (f *formatter) formatOperation(expr *formula.Node, substitute substitution) (text string, precedence int) {
	formatArg := func(i, minPrecedence int) string { return f.formatFormula(expr.Args[i], minPrecedence, substitute) }
	joinArgs := func(minPrecedence int, separator string) string {
		return strings.Join(f.formatArguments(expr, minPrecedence, substitute), separator)
	}
	switch op := operators[expr.Kind]; expr.Kind {
	case formula.Add, formula.Subtract, formula.Multiply, formula.Divide:
		return formatArg(0, op.precedence) + op.symbol + formatArg(1, op.precedence+1), op.precedence
	case formula.Power:
		return joinArgs(op.precedence+1, op.symbol), op.precedence
	case formula.Or:
		return joinArgs(andPrecedence, f.Sprintf(catalog.FormulaOr)), orPrecedence
	case formula.And:
		return joinArgs(notPrecedence, f.Sprintf(catalog.FormulaAnd)), andPrecedence
	case formula.Member:
		return joinArgs(sumPrecedence, f.Sprintf(catalog.FormulaIn)), comparePrecedence
	case formula.Compare:
		return joinArgs(sumPrecedence, " "+expr.Relation.String()+" "), comparePrecedence
	case formula.In:
		return f.formatMembership(formatArg(0, sumPrecedence), kb.GetFormatSpec(expr.Args[0]), expr.Test), comparePrecedence
	case formula.Negate:
		return "−" + formatArg(0, unaryPrecedence), unaryPrecedence
	case formula.Not:
		return f.Sprintf(catalog.FormulaNot, formatArg(0, notPrecedence)), notPrecedence
	case formula.If:
		return f.Sprintf(catalog.FormulaIf, formatArg(0, lowestPrecedence), formatArg(1, orPrecedence), formatArg(2, lowestPrecedence)), lowestPrecedence
	}
	return f.formatPrimary(expr, substitute), highestPrecedence
}

// formatArguments formats each argument of expr as an operand that needs minPrecedence.
func (f *formatter) formatArguments(expr *formula.Node, minPrecedence int, substitute substitution) []string {
	texts := make([]string, len(expr.Args))
	for i, arg := range expr.Args {
		texts[i] = f.formatFormula(arg, minPrecedence, substitute)
	}
	return texts
}

// formatPrimary formats expr, which is a literal, a subscript or a call, and so never needs parentheses.
func (f *formatter) formatPrimary(expr *formula.Node, substitute substitution) string {
	formatArg := func(i, minPrecedence int) string { return f.formatFormula(expr.Args[i], minPrecedence, substitute) }
	joinArgs := func() string { return strings.Join(f.formatArguments(expr, lowestPrecedence, substitute), ", ") }
	switch expr.Kind {
	case formula.Const:
		if expr.Name == "π" || strings.HasSuffix(expr.Name, "%") && expr.Type.Kind == value.Number {
			return expr.Name
		}
		return f.formatValue(&value.FormatSpec{Type: expr.Type}, expr.Value)
	case formula.Item:
		return formatArg(0, highestPrecedence) + "[" + formatArg(1, lowestPrecedence) + "]"
	case formula.Slice:
		return formatArg(0, highestPrecedence) + "[" + formatArg(1, lowestPrecedence) + ".." + formatArg(2, lowestPrecedence) + "]"
	case formula.List:
		return "[" + joinArgs() + "]"
	case formula.StructLiteral:
		fields := make([]string, len(expr.Args))
		for i, name := range expr.Type.Fields.Names {
			fields[i] = value.SanitizeLine(name) + ": " + formatArg(i, lowestPrecedence)
		}
		return "{" + strings.Join(fields, ", ") + "}"
	case formula.Fold:
		if len(expr.Locals) > 0 && expr.Locals[0].Name != "it" {
			lambda := value.SanitizeLine(expr.Locals[0].Name) + " → " + formatArg(1, lowestPrecedence)
			return expr.Builtin.Name + "(" + formatArg(0, lowestPrecedence) + ", " + lambda + ")"
		}
	case formula.Known:
		return "known(" + f.formatWithLabels(expr.Args[0]) + ")"
	case formula.Apply:
		return value.SanitizeLine(expr.Function.Name) + "(" + joinArgs() + ")"
	case formula.ExtensionCall:
		return value.SanitizeLine(expr.Extension.ExtensionName())
	}
	return expr.Builtin.Name + "(" + joinArgs() + ")"
}

// formatMembership formats the condition that subject is in the constant set test.
func (f *formatter) formatMembership(subject string, spec *value.FormatSpec, test value.IntervalSet) string {
	switch accepted := spec.Type.Domain().Restrict(test); {
	case accepted.Count() > 0 && accepted.Count() <= maxListedChoices:
		unrounded := *spec
		unrounded.HasDecimals = false
		return subject + " = " + f.FormatDomain(&unrounded, accepted)
	case len(test) == 2 && spec.Type.Kind != value.Choice:
		return formatInequality(subject, test.Lo(), test.Hi(), func(v value.Value) string { return f.formatValue(spec, v) })
	}
	return subject + f.Sprintf(catalog.FormulaIn) + value.SanitizeLine(spec.Type.FormatCell(test))
}

// formatInequality formats "lo < subject < hi", omitting an infinite endpoint.
func formatInequality(subject string, lo, hi value.Endpoint, format func(value.Value) string) string {
	lessRelation := func(closed bool) value.Relation {
		if closed {
			return value.Le
		}
		return value.Lt
	}
	switch {
	case lo.Value.IsInfinite() && hi.Value.IsInfinite():
		return subject
	case hi.Value.IsInfinite():
		return subject + " " + lessRelation(!lo.IsAfter).Flip().String() + " " + format(lo.Value)
	case !lo.Value.IsInfinite():
		subject = format(lo.Value) + " " + lessRelation(!lo.IsAfter).String() + " " + subject
	}
	return subject + " " + lessRelation(hi.IsAfter).String() + " " + format(hi.Value)
}
