package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// The keys of a rule that are also the headers of a table's columns.
const (
	reasonCodeKey = "reason_code"
	referenceKey  = "reference"
	effectiveKey  = "effective"
)

// parseRuleKeyHeader returns the key of a rule that header names, ignoring case and spacing, or "".
func parseRuleKeyHeader(header string) string {
	for _, key := range []string{reasonCodeKey, referenceKey, effectiveKey} {
		if value.FoldName(header) == value.FoldName(key) {
			return key
		}
	}
	return ""
}

// setRuleKey makes column hold the value of key for each row.
func (r ruleParser) setRuleKey(column *tableColumn, key string) {
	if key != effectiveKey {
		column.ruleKey = key
	} else if r.requireAsOf(column.header.cell.Span) {
		column.ruleKey = key
		column.spec = &r.base.AsOf.FormatSpec
	}
}

// isRuleKeyColumn reports whether header, in a grid, names a key of a rule. Except for reason_code,
// a header that is also a valid condition on axis is read as that condition.
func (r ruleParser) isRuleKeyColumn(header tableCell, axis *syntax.Node) bool {
	key := parseRuleKeyHeader(header.Text)
	if key == "" || r.namesFact(header.Text) {
		return false
	}
	if key == reasonCodeKey {
		return true
	}
	isAxisCondition := r.Lookup(r.splitHeader(axis).name) != nil && r.fitsAxis([]tableCell{header}, axis)
	return !isAxisCondition
}

// parseCitation sets the reason code and the reference of rule from its declaration, node.
func (p *keyParser) parseCitation(rule *kb.Rule, node *syntax.Node) {
	rule.ReasonCode = p.parseCitationText(node.Get(reasonCodeKey))
	rule.Reference = p.parseCitationText(node.Get(referenceKey))
}

// parseCitationText returns the string node as one line, or "" if node is nil or invalid.
func (p *keyParser) parseCitationText(node *syntax.Node) string {
	if !p.expectKind(node, syntax.String) {
		return ""
	}
	return strings.TrimSpace(value.SanitizeLine(node.Text))
}

// parseAsOf sets the base's AsOf from the first of documents that has the key.
func (p lowerPass) parseAsOf(documents []*syntax.Node) {
	name := findFirstKey(documents, "as_of")
	p.hasAsOfKey = name != nil || isMisspelled(documents[0], "as_of", topLevelKeys)
	if !p.expectKind(name, syntax.String) {
		return
	}
	span := name.SubstringSpan(0, len(name.Text))
	switch fact := p.resolveFact(p.base.Root, name.Text, span); {
	case fact == nil || fact.Type.Kind == value.Invalid:
	case fact.Type.Kind != value.Date:
		p.errorf(span, `"as_of" must name a date, and %q is %s`, fact.Name, fact.Type)
	default:
		p.base.AsOf = fact
	}
}

// requireAsOf reports whether the base has a valid "as_of". It records an error at span if the key
// is absent.
func (l *loader) requireAsOf(span syntax.Span) bool {
	if !l.hasAsOfKey {
		l.errorf(span, `"effective" needs a date to test; name a date fact above the first [section], as in as_of = "applied_on"`)
	}
	return l.base.AsOf != nil
}

// parseEffective returns the condition that the cell node places on the base's AsOf. It returns nil
// if node is nil, blank or invalid.
func (r ruleParser) parseEffective(node *syntax.Node) *formula.Node {
	if node == nil || !r.requireAsOf(node.Span) {
		return nil
	}
	if node.Kind == syntax.Date {
		r.errorf(node.Span, `"effective" must be a period in quotes, such as ">= %s"`, node.Text)
		return nil
	}
	if !r.expectKind(node, syntax.String) {
		return nil
	}
	cell := sliceCell(node, 0, len(node.Text))
	if isBlank(tableCell{Node: cell}) {
		return nil
	}
	errorCount := len(r.diagnostics)
	condition := cellParser{scope: r.scope}.parseCellCondition(cell, formula.NewFactRef(r.base.AsOf))
	isEmpty := func(test *formula.Node) bool { return test.Kind == formula.In && len(test.Test.ToIntegers()) == 0 }
	if len(r.diagnostics) == errorCount && slices.ContainsFunc(condition.Conjuncts(), isEmpty) {
		r.errorf(cell.Span, "this range is empty; it contains no date")
	}
	return condition
}
