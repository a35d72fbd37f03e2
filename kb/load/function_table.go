package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// findParameter returns a reference to the parameter in scope that is called name, or nil.
func (s scope) findParameter(name string) *formula.Node {
	for _, param := range s.listLocals() {
		if param.Name == name {
			return &formula.Node{Kind: formula.LocalRef, Local: param, Type: param.Type}
		}
	}
	return nil
}

// parseFunctionTable lowers the table of fn to a chain of conditionals, and returns it as the body of
// r.function. The first row that matches gives the result.
func (r ruleParser) parseFunctionTable(fn *functionDecl) *formula.Node {
	layout := r.splitInlineRows(fn.body)
	if layout == nil || !r.chargeFormulaBytes(fn.body.Span, len(fn.body.Text)) {
		return &formula.Node{}
	}
	table := r.buildTable(*layout, []*syntax.Node{newCellNode(fn.name, fn.declaration.KeySpan)})
	rules := r.parseFunctionRows(table, kb.Rule{Name: fn.name, Reference: r.parseCitationText(fn.declaration.Get(referenceKey))})
	if len(rules) == 0 {
		return &formula.Node{}
	}
	resultType := r.unifyResults(rules)
	body := &formula.Node{Kind: formula.ExtensionCall, Type: resultType}
	r.function.Table = &kb.FunctionTable{Function: r.function, Rules: rules, NoMatch: body}
	body.Extension = r.function.Table
	for _, param := range r.function.Params {
		body.Args = append(body.Args, r.findParameter(param.Name))
	}
	for _, rule := range slices.Backward(rules) {
		if rule.If == nil {
			body = rule.Then
		} else {
			body = &formula.Node{Kind: formula.If, Args: []*formula.Node{rule.If, rule.Then, body}, Type: resultType}
		}
	}
	r.chargeFormulaNodes(fn.body.Span, body)
	return body
}

// unifyResults coerces the results of rules to their common type, and returns it. The type of the
// first result can be incomplete, as with not_applicable or [].
func (r ruleParser) unifyResults(rules []*kb.Rule) value.Type {
	if !hasUntypedPart(rules[0].Then.Type) {
		return rules[0].Then.Type
	}
	results := make([]*formula.Node, len(rules))
	for i, rule := range rules {
		results[i] = rule.Then
	}
	resultType := formula.FindCommonType(results)
	for _, rule := range rules {
		checker := r.newChecker()
		rule.Then = checker.Coerce(rule.Then, resultType)
		for _, e := range checker.Errors {
			r.errorf(rule.Span, "%s", e.Message)
		}
	}
	return resultType
}

// parseFunctionRows returns a copy of template for each row of table that has a result. The first
// result that has a type gives its type to the others.
func (r ruleParser) parseFunctionRows(table *decisionTable, template kb.Rule) (rules []*kb.Rule) {
	resultIndex := slices.IndexFunc(table.columns, func(column tableColumn) bool { return column.then != nil })
	if resultIndex < 0 || len(table.rows) == 0 {
		return nil
	}
	for _, column := range table.columns {
		if column.ruleKey == reasonCodeKey {
			r.errorf(column.header.cell.Span, `a function's table can't have "reason_code"; put it on the rule that calls the function`)
		}
	}
	var spec value.FormatSpec
	for i, row := range table.rows {
		template.RowNumber = i + 1
		template.Span = row.span
		rule, _ := r.parseRowRule(template, row, table.columns)
		r.checkReasonReadsNoParameter(rule)
		cell := row.cells[resultIndex]
		if isBlank(cell) || r.isAborted {
			continue
		}
		if spec.Type.Kind == value.Invalid {
			spec.Type = inferCellType(cell.Text)
		}
		if (cellParser{scope: r.scope}).rejectAmbiguousNumber(cell.Node, spec.Type) {
			return nil
		}
		rule.If = formula.NewAnd(rule.Effective, rule.If)
		rule.Then = parseExactText(cell.Node, spec.Type)
		if rule.Then == nil {
			rule.Then = r.parseValue(unquoteCell(cell.Node), &spec)
		}
		if spec.Type.Kind == value.Invalid {
			spec.Type = rule.Then.Type
		}
		rules = append(rules, &rule)
	}
	if rules == nil {
		r.errorf(table.columns[resultIndex].header.cell.Span, "no row has a result in this column")
	}
	return rules
}

// checkReasonReadsNoParameter reports a "because" of rule that mentions a parameter. Reasons are
// formatted in a record, where no parameter is bound.
func (r ruleParser) checkReasonReadsNoParameter(rule kb.Rule) {
	for _, part := range slices.Concat(rule.Because.Parts[:]...) {
		if part.Formula.HasFreeLocal() {
			r.errorf(rule.Span, `"because" can't mention an argument of %q; the explanation shows the arguments`, rule.Name)
		}
	}
}

// inferCellType returns the type of the literal text, or the invalid type for a formula. Digits with
// a leading zero are a code, and so text.
func inferCellType(text string) value.Type {
	isValid := func(kind value.Kind) bool {
		_, err := (&value.FormatSpec{Type: value.Type{Kind: kind}}).Parse(text, false)
		return err == nil && strings.ContainsAny(text, "0123456789")
	}
	isCode := len(text) > 1 && text[0] == '0' && strings.Trim(text, "0123456789") == ""
	switch {
	case strings.HasPrefix(text, "="):
		return value.Type{}
	case slices.Contains([]string{"true", "false", "yes", "no"}, strings.ToLower(text)):
		return boolType
	case isCode:
	case isValid(value.Number):
		return numberType
	case isValid(value.Date):
		return value.Type{Kind: value.Date}
	}
	return value.Type{Kind: value.Text}
}
