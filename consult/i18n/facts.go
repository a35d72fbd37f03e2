package i18n

import (
	"cmp"
	"strconv"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// FormatLabel returns the label of ref, with its record's name unless that is the root: "Balance
// (Loan 2)".
func (p Printer) FormatLabel(ref infer.Ref) string {
	fact, _ := ref.SelectVariant()
	if ref.Record.Owner == nil {
		return fact.GetTitle(p.Lang)
	}
	return p.Sprintf(catalog.Parenthesized, fact.GetTitle(p.Lang), p.FormatRecordName(ref.Record))
}

// FormatLabels joins the labels of refs with "and".
func (p Printer) FormatLabels(refs []infer.Ref) string {
	labels := make([]string, len(refs))
	for i, ref := range refs[:min(len(refs), maxJoinedItems)] {
		labels[i] = p.FormatLabel(ref)
	}
	return p.JoinAnd(labels)
}

// FormatRecordName names record by the answer to its first text question, or else by its frame and
// index.
func (p Printer) FormatRecordName(record *infer.Record) string {
	if record.OwnerFact.Type.Kind == value.Record {
		return p.FormatLabel(infer.Ref{Record: record.Owner, Fact: record.OwnerFact})
	}
	if format := record.Frame.NameFormat; format != nil && !record.IsSummary() {
		return value.SanitizeLine(p.FormatValue(format, record.Answers()[0]))
	}
	name := p.Sprintf(catalog.NumberedLabel, cmp.Or(p.Localize(record.Frame.Label), value.SanitizeLine(record.Frame.Name)), strconv.Itoa(record.Index))
	for _, fact := range record.Frame.Questions {
		if fact.Type.Kind == value.Text {
			name = cmp.Or(value.SanitizeLine(infer.Ref{Record: record, Fact: fact}.Answer().Text()), name)
			break
		}
	}
	if fact := record.Frame.LookupFact("name"); fact != nil && fact.Formula != nil && fact.Type.Kind == value.Text {
		name = cmp.Or(value.SanitizeLine(record.Ref(fact).Value().Text()), name)
	}
	if record.Owner.Owner != nil {
		return p.FormatRecordName(record.Owner) + " › " + name
	}
	return name
}

// FormatField returns "label: text".
func (p Printer) FormatField(label, text string) string {
	return p.Sprintf(catalog.LabeledValue, label, text)
}

// FormatValueIn is like FormatValue, but uses eval to format records by name.
func (p Printer) FormatValueIn(eval *infer.Eval, spec *value.FormatSpec, x value.Value) string {
	spec = eval.BindUnit(spec)
	if x.IsSymbolic() && spec.Type.Kind == value.Number {
		return p.formatUndecided(eval, spec, infer.Verdict{Value: x, Possible: x.Domain()})
	}
	if spec.Type.ItemType().Kind != value.Record || !x.IsConcrete() || len(x.Items()) > maxJoinedItems/2 {
		return p.FormatValue(spec, x)
	}
	if spec.Type.Kind == value.Record {
		return p.FormatRecordName(eval.LookupRecord(x))
	}
	var names []string
	for _, item := range x.Items() {
		if item.IsConcrete() {
			names = append(names, p.FormatRecordName(eval.LookupRecord(item)))
		}
	}
	return cmp.Or(strings.Join(names, p.Sprintf(catalog.JoinSeparator)), p.Sprintf(catalog.None))
}

// FormatVerdict formats the value of verdict, or its possible values if it is undecided.
func (p Printer) FormatVerdict(eval *infer.Eval, spec *value.FormatSpec, verdict infer.Verdict) string {
	if verdict.Value.IsSymbolic() && spec.HasCertaintyFactors() {
		return p.formatSymbolicFactors(spec, verdict.Value)
	}
	if verdict.Value.IsSymbolic() {
		return p.formatUndecided(eval, eval.BindUnit(spec), verdict)
	}
	return p.FormatValueIn(eval, spec, verdict.Value)
}

// Interpolate evaluates the formulas embedded in text, in record. A number gets extra decimal
// places if rounding would change its comparison with another number of the text, or with a
// threshold of the base.
func (p Printer) Interpolate(record *infer.Record, text kb.Text) string {
	var b strings.Builder
	parts := text.GetParts(p.Lang)
	for i, part := range parts {
		b.WriteString(part.Literal)
		if part.Formula != nil {
			text, _ := p.formatPlaceholder(record, parts, i)
			b.WriteString(text)
		}
	}
	return strings.TrimSpace(b.String())
}

// formatPlaceholder formats the value of the formula of parts[index], and reports whether anything
// is known about it. Of a partly known list it gives the items that are certain.
func (p Printer) formatPlaceholder(record *infer.Record, parts []kb.TextPart, index int) (text string, isKnown bool) {
	node := parts[index].Formula
	eval, spec := record.Eval(), record.Eval().BindUnit(p.getPlaceholderSpec(parts, index))
	verdict := eval.EvalPossible(func() value.Value { return record.EvalFormula(node) }, node.Type)
	if isRoundedForDisplay(spec, verdict.Value) {
		return p.FormatNearThresholds(spec, verdict.Value, findTextThresholds(record, parts, index, verdict.Value)...), true
	}
	if items := listCertainItems(record, node); len(items) > 0 && verdict.Value.IsSymbolic() && spec.HypothesisType == nil {
		return p.FormatValueIn(eval, spec, value.NewRawList(items)), true
	}
	return p.FormatVerdict(eval, spec, verdict), !p.IsNothingKnown(spec, verdict)
}

// FormatQuestion returns the prompt of ref, or one generated from its label.
func (p Printer) FormatQuestion(ref infer.Ref) string {
	fact, _ := ref.SelectVariant()
	if fact.IsMoveList() {
		return cmp.Or(p.Interpolate(ref.Record, fact.Ask), p.Sprintf(catalog.WhichMove, fact.GetTitle(p.Lang)))
	}
	return cmp.Or(p.Interpolate(ref.Record, fact.Ask), p.Sprintf(catalog.AsQuestion, fact.GetTitle(p.Lang)))
}

// FormatFactVerdict formats verdict with the format of ref's active variant.
func (p Printer) FormatFactVerdict(ref infer.Ref, verdict infer.Verdict) string {
	fact, _ := ref.SelectVariant()
	return p.FormatVerdict(ref.Record.Eval(), &fact.FormatSpec, verdict)
}
