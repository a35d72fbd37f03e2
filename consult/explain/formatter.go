package explain

import (
	"slices"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A formatter formats values, formulas and statements in a scope. It builds no nodes.
type formatter struct {
	i18n.Printer
	scope
}

// formatValue formats v with enough digits to preserve its order with comparands. It formats
// records by name.
func (f *formatter) formatValue(spec *value.FormatSpec, v value.Value, comparands ...value.Value) string {
	if spec.Type.ItemType().Kind == value.Record {
		return f.FormatValueIn(f.record.Eval(), spec, v)
	}
	return f.FormatPrecise(f.record.Eval().BindUnit(spec), v, comparands...)
}

// formatLabel formats expr with labels. A field of another record gets that record's name.
func (f *formatter) formatLabel(expr *formula.Node) string {
	if ref, ok := f.resolveRef(expr); ok && !ref.Fact.IsHidden && ref.Record != f.record && expr.Kind == formula.Field && expr.Args[0].Kind != formula.LocalRef {
		return f.FormatLabel(ref)
	}
	return f.formatWithLabels(expr)
}

// formatStatement returns a statement such as "Age is 30", in the wording that suits verdict.
func (f *formatter) formatStatement(label string, spec *value.FormatSpec, verdict infer.Verdict) string {
	eval := f.record.Eval()
	switch v := verdict.Value; {
	case v.IsNA():
		return f.SprintfSpaced(catalog.DoesNotApply, label)
	case v.IsError():
		return f.SprintfSpaced(catalog.HasFailed, label, f.FormatEvalError(eval, v))
	case f.IsNothingKnown(spec, verdict):
		return f.SprintfSpaced(catalog.IsUnknown, label)
	case v.IsSymbolic():
		return f.SprintfSpaced(catalog.FactUndecided, label, f.FormatVerdict(eval, spec, verdict))
	case spec.Type.Kind == value.Boolean || spec.Type.Kind == value.List || spec.Type.Kind == value.Struct || spec.HypothesisType != nil:
		return f.SprintfSpaced(catalog.IsYesNo, label, f.formatValue(spec, v))
	default:
		return f.SprintfSpaced(catalog.FactIs, label, f.formatValue(spec, v))
	}
}

// appendLocation appends location to the name of a record or an item, unless it is zero.
func (f *formatter) appendLocation(name string, location infer.FileLocation) string {
	if location.File == "" {
		return name
	}
	return f.Sprintf(catalog.Parenthesized, name, f.FormatFileLocation(location))
}

func (f *formatter) appendReasons(text string, reasons []string) string {
	if reasons == nil {
		return text
	}
	return f.SprintfSpaced(catalog.SinceReason, text, f.joinClauses(reasons))
}

// appendIfDecided returns parts, the description of expr's operands. If expr is decided although
// an operand is symbolic, it appends a clause that says so.
func (f *formatter) appendIfDecided(expr *formula.Node, holds value.Value, parts string) string {
	switch {
	case !holds.IsConcrete() || !slices.ContainsFunc(expr.Args, func(arg *formula.Node) bool { return f.evalFormula(arg).IsSymbolic() }):
		return parts
	case holds.IsTrue():
		return f.SprintfSpaced(catalog.InEveryCase, parts, f.formatWithLabels(expr))
	}
	return f.SprintfSpaced(catalog.InNoCase, parts, f.formatWithLabels(expr))
}

// appendMargin appends to text the distance between the operands of the comparison test.
func (f *formatter) appendMargin(text string, test *formula.Node) string {
	margin := formula.NewMargin(test)
	if margin == nil {
		return text
	}
	distance, subject := f.evalFormula(margin), unwrapGenerated(test.Args[0])
	switch {
	case !distance.IsConcrete():
		return text
	case distance.Sign() == 0:
		return f.SprintfSpaced(catalog.OnTheLimit, text)
	case subject.Type.Kind == value.Date:
		return f.SprintfSpaced(catalog.OffBy, text, f.FormatPlural(distance.Ordinal(), catalog.OneDay, catalog.ManyDays))
	}
	return f.SprintfSpaced(catalog.OffBy, text, f.FormatPrecise(&value.FormatSpec{Type: margin.Type, Unit: f.record.Eval().BindUnit(kb.GetFormatSpec(subject)).Unit}, distance, value.Int(0)))
}

// joinClauses joins up to MaxChildren of clauses with "and". clauses must not be empty.
func (f *formatter) joinClauses(clauses []string) string {
	text := clauses[0]
	for _, clause := range clauses[1:min(len(clauses), MaxChildren)] {
		text = f.SprintfSpaced(catalog.BothConditions, text, clause)
	}
	return text
}
