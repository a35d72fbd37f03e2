package explain

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A factExplainer explains the source of a fact's value.
type factExplainer struct{ *nodeBuilder }

// ExplainFact returns a tree that explains how ref got its value, or why it has none.
func ExplainFact(printer i18n.Printer, ref infer.Ref) *Node {
	return explainFactBelow(printer, ref, infer.FileLocation{})
}

// explainFactBelow is ExplainFact for the child of a node whose text cites parentLocation.
func explainFactBelow(printer i18n.Printer, ref infer.Ref, parentLocation infer.FileLocation) *Node {
	trace := ref.Trace()
	fact, eval := trace.Fact, ref.Record.Eval()
	verdict := eval.EvalPossible(ref.Value, fact.Type)
	builder := factExplainer{&nodeBuilder{Printer: printer, record: ref.Record, parentLocation: parentLocation}}
	node := &Node{Kind: classifyValue(verdict.Value), Fact: ref.Path(), ref: ref, value: verdict.Value}
	node.Text = builder.formatStatement(printer.FormatLabel(ref), &fact.FormatSpec, verdict)
	if isErrorOrigin(ref, verdict.Value) {
		node.Text = i18n.Capitalize(builder.FormatEvalError(eval, verdict.Value))
	}
	if trace.Source != infer.Overridden && isChangedByMoves(ref) {
		builder.describeMovedFact(node, ref)
		return builder.attachChildren(node)
	}
	builder.describeSource(node, trace)
	if fact.DecisionVariable != nil && trace.Source != infer.Overridden && !node.value.IsNA() {
		builder.describeDecisionVariable(node, fact.DecisionVariable)
	}
	if fact.VariantCondition != nil && trace.Source != infer.Undecidable {
		builder.addChild(func() *Node { return builder.buildVariantNode(fact) })
	}
	return builder.attachChildren(node)
}

// describeSource completes node according to trace.Source, the origin of its fact's value.
func (e factExplainer) describeSource(node *Node, trace infer.Trace) {
	ref, fact := node.ref, trace.Fact
	switch trace.Source {
	case infer.Overridden:
		node.Kind = Answer
		node.Text = e.SprintfSpaced(catalog.AsOverridden, node.Text)
	case infer.Answered:
		if isRunResult(ref.Record) {
			break
		}
		e.addManualWork(node)
		if session.IsChangedSetting(ref) && fact.RecordFrame() == nil {
			node.Kind = Answer
			node.Text = e.SprintfSpaced(catalog.AsOverridden, node.Text)
			if location, hasCell := ref.LocateAnswer(); location.File != "" && hasCell {
				e.citeFile(node, location)
			}
			break
		}
		node.Kind = Answer
		e.describeAnswerSource(node, ref)
		e.addRecords(node)
		ruleExplainer(e).addRules(fact, trace.Rules)
	case infer.Unanswered:
		node.Text = e.SprintfSpaced(catalog.NotAnswered, e.FormatLabel(ref))
	case infer.AnsweredUnknown:
		if fact.HypothesisType != nil {
			node.Text = e.SprintfSpaced(catalog.PriorUnchanged, node.Text)
		} else {
			e.describeUnknownAnswer(node)
		}
	case infer.NotApplicable, infer.Undecidable:
		e.describeGuard(node, ref, trace)
	case infer.Defaulted:
		e.describeDefault(node, fact)
	case infer.Derived:
		node.Text = e.SprintfSpaced(catalog.ByDerivation, node.Text)
		e.describeFactFormula(node, fact, fact.Derive)
	case infer.BlankFilled:
		e.describeBlankCell(node, fact)
	case infer.Computed:
		if rel := kb.GetRelation(fact); rel != nil {
			proofExplainer(e).addRowProofs(rel)
		} else {
			e.describeFactFormula(node, fact, fact.Formula)
		}
	case infer.FromJob:
		e.describeJobResult(node, fact)
	case infer.FromRules:
		ruleExplainer(e).describeRules(node, trace)
	case infer.FromElse, infer.NoRule:
		ruleExplainer(e).describeElse(node, trace)
	}
}

// isErrorOrigin reports whether v is an evaluation error that arose in ref, so that its message
// already names ref.
func isErrorOrigin(ref infer.Ref, v value.Value) bool {
	origin, ok := infer.Ref{}, v.IsError()
	if ok {
		origin, ok = ref.Record.Eval().FindErrorOrigin(v)
	}
	return ok && origin == ref
}

// buildVariantNode explains why the builder's record uses variant.
func (e factExplainer) buildVariantNode(variant *kb.Fact) *Node {
	child := e.newChildBuilder()
	text := e.SprintfSpaced(catalog.VariantApplies, e.FormatRecordName(e.record), child.describeCondition(variant.VariantCondition))
	return child.attachChildren(&Node{Kind: Step, Text: text})
}

// describeDefault completes node for a value that comes from the default of fact.
func (e factExplainer) describeDefault(node *Node, fact *kb.Fact) {
	var reasons []string
	if fact.Default != nil {
		node.Location = fact.Span.String()
		reasons = e.appendCalculation(node, fact.Default)
	}
	node.Text = e.appendReasons(e.SprintfSpaced(catalog.ByDefault, node.Text), reasons)
}

// classifyValue returns the Kind of a node whose fact has the value v.
func classifyValue(v value.Value) Kind {
	switch {
	case v.IsSymbolic():
		return Unknown
	case v.IsError():
		return Error
	}
	return Derived
}

// addRecords adds a child for each record of node's fact, with that record's answers below it.
func (e factExplainer) addRecords(node *Node) {
	ref := node.ref
	if ref.Fact.RecordFrame() == nil {
		return
	}
	records := ref.Records()
	e.addChildren(len(records), func(i int) *Node {
		child := &nodeBuilder{Printer: e.Printer, record: records[i], citedLocation: records[i].Locate()}
		for _, fact := range records[i].Frame.Questions {
			if field := (infer.Ref{Record: records[i], Fact: fact}); !field.Answer().IsZero() && !field.Value().IsNA() {
				child.addFact(field)
			}
		}
		name := e.FormatRecordName(records[i])
		if child.citedLocation != node.FileLocation {
			name = e.appendLocation(name, child.citedLocation)
		}
		return child.attachChildren(&Node{Kind: Step, Text: name, FileLocation: child.citedLocation})
	})
}

// describeGuard completes node with the condition that makes ref inapplicable or undecidable.
func (e factExplainer) describeGuard(node *Node, ref infer.Ref, trace infer.Trace) {
	condition := trace.Fact.When
	if _, isCertain := ref.SelectVariant(); !isCertain {
		condition = trace.Fact.VariantCondition
	} else if condition.Kind == formula.Const && len(ref.Fact.Variants) > 0 { // the record matches no subframe that declares the fact
		condition = ref.Fact.Variants[len(ref.Fact.Variants)-1].VariantCondition
	}
	message, clause := catalog.BecauseReason, e.describeCondition(condition)
	if node.value.IsError() { // node.Text already states the cause
		message = catalog.InCondition
		clause = e.formatWithLabels(condition)
	}
	node.Text = e.SprintfSpaced(message, node.Text, clause)
	node.Location = trace.Fact.Span.String()
}

// describeFactFormula completes node with body, a formula of fact, and its location. body may be
// nil.
func (b *nodeBuilder) describeFactFormula(node *Node, fact *kb.Fact, body *formula.Node) {
	if body != nil {
		node.Location = fact.Span.String()
		b.describeFormula(node, body)
	}
}

// isCalculation reports whether expr is an arithmetic operation or a call, which is worth showing
// with its operands' values.
func isCalculation(expr *formula.Node) bool {
	return expr.Kind >= formula.Negate && expr.Kind <= formula.Power || expr.Kind == formula.Call || expr.Kind == formula.Apply
}
