package load

import (
	"cmp"
	"fmt"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// inferFact returns a fact's declared unit, or else the one that all its formulas give.
func (c *unitChecker) inferFact(fact *kb.Fact) quantity {
	if q, ok := c.facts[fact]; ok {
		return q
	}
	q := quantity{unit: value.ParseUnit(fact.Unit), isPercentage: fact.IsPercent()}
	c.facts[fact] = q // so that a cycle through "previous" ends
	if fact.Unit != (value.LocalizedText{}) || fact.IsAsked || fact.Variants != nil || fact.Type.ItemType().Kind != value.Number {
		return q
	}
	site := c.site
	call := c.call
	c.site = nil
	c.call = nil
	q = c.mergeAlternatives(listValueFormulas(fact))
	c.site = site
	c.call = call
	if fact.IsInput { // a setting's default may be changed, so it is no constant
		q.constant = value.Value{}
	}
	c.facts[fact] = q
	return q
}

// inferQuantity returns the quantity of node, or of each item if it is a list.
func (c *unitChecker) inferQuantity(node *formula.Node) quantity {
	switch node.Kind {
	case formula.Const:
		return newConstant(node)
	case formula.LocalRef:
		return c.locals[node.Local]
	case formula.If:
		c.inferQuantity(node.Args[0])
		return c.inferBranches(node)
	case formula.List:
		return c.mergeAlternatives(node.Args)
	case formula.Fold:
		return c.inferFold(node)
	case formula.Apply:
		return c.inferApply(node)
	}
	args := make([]quantity, len(node.Args))
	for i, arg := range node.Args {
		args[i] = c.inferQuantity(arg)
	}
	switch node.Kind {
	case formula.FactRef, formula.Field:
		return c.inferFact(kb.GetReferencedFact(node))
	case formula.Item, formula.Slice, formula.Negate:
		return args[0]
	case formula.Add, formula.Subtract:
		return c.inferSum(node, args[0], args[1])
	case formula.Multiply:
		return c.inferProduct(node, args[0], args[1])
	case formula.Divide:
		c.reportMismatch(node, compareRatio(args[0], args[1]))
		return args[0].divide(args[1])
	case formula.Compare, formula.Member:
		c.unifyOperands(node, args[0], args[1])
	case formula.In:
		c.unifyOperands(node, args[0], quantity{literal: node.Name})
	case formula.Call:
		return c.inferCall(node, args)
	}
	return quantity{}
}

// inferBranches returns the common quantity of the branches of an "if". Branches in different
// multiples of one measure get a warning, because no later conversion can suit both. Different
// currencies do not, since a condition may choose the currency.
func (c *unitChecker) inferBranches(node *formula.Node) quantity {
	then := c.inferQuantity(node.Args[1])
	otherwise := c.inferQuantity(node.Args[2])
	mismatch := compareOperands(then, otherwise)
	if mismatch.severity == severityNone {
		return then.join(otherwise)
	}
	relation, _ := then.unit.RelateTo(otherwise.unit)
	if relation == value.Proportional || relation == value.Approximate {
		mismatch.severity = severityWarning
		c.reportMismatch(node, mismatch)
	}
	return quantity{}
}

// mergeAlternatives returns the common quantity of alternatives, or the zero quantity if their
// units disagree.
func (c *unitChecker) mergeAlternatives(alternatives []*formula.Node) (merged quantity) {
	agree := true
	for i, alternative := range alternatives {
		q := c.inferQuantity(alternative)
		if i == 0 {
			merged = q
			continue
		}
		agree = agree && compareOperands(merged, q).severity == severityNone
		merged = merged.join(q)
	}
	if !agree {
		return quantity{}
	}
	return merged
}

// unifyOperands checks two operands that must have the same unit, and returns that of the result.
func (c *unitChecker) unifyOperands(node *formula.Node, a, b quantity) quantity {
	mismatch := compareOperands(a, b)
	c.reportMismatch(node, mismatch)
	if mismatch.severity != severityNone {
		return quantity{}
	}
	return a.join(b)
}

// inferSum returns the quantity of a sum or difference of a and b. A number that is added to a date
// must be in days.
func (c *unitChecker) inferSum(node *formula.Node, a, b quantity) quantity {
	aIsDate := node.Args[0].Type.Kind == value.Date
	bIsDate := node.Args[1].Type.Kind == value.Date
	switch {
	case aIsDate && bIsDate:
		return newQuantity("days")
	case aIsDate:
		c.reportMismatch(node, compareDateOffset(b, "days"))
	case bIsDate:
		c.reportMismatch(node, compareDateOffset(a, "days"))
	case a.constant.IsConcrete() && b.constant.IsConcrete():
		return quantity{constant: node.Kind.Operation()(a.constant, b.constant), literal: cmp.Or(a.literal, b.literal)}
	case a.isDimensionless() && b.isDimensionless(): // as in 1 - discount
		return quantity{isPercentage: true}
	default:
		return c.unifyOperands(node, a, b)
	}
	return quantity{}
}

// inferProduct returns the quantity of a * b. convert(a, 'unit') is lowered to a product whose
// node.Name is the unit.
func (c *unitChecker) inferProduct(node *formula.Node, a, b quantity) quantity {
	if node.Name == "" {
		return a.multiply(b)
	}
	target := newQuantity(node.Name)
	if c.site != nil {
		c.resolveConversion(node, a.unit, target.unit)
		c.reportMismatch(node, checkDoubleConversion(a, target.unit))
	}
	target.factors = a.factors
	return target
}

// resolveConversion gives convert(x, 'unit') its factor.
func (c *unitChecker) resolveConversion(node *formula.Node, from, to value.Unit) {
	relation, factor := from.RelateTo(to)
	previous, isResolved := c.converted[node]
	var message string
	switch {
	case from.IsZero() && c.call == nil && c.loader.isFunctionBody(c.site.text):
		return // the unit comes with each call
	case from.IsZero():
		message = formula.NoUnitToConvertMessage
	case relation != value.Identical && relation != value.Proportional:
		message = fmt.Sprintf("there is no exact factor from %q to %q; multiply by a conversion rate instead", from.Name, to.Name)
	case isResolved && !value.Equal(previous, factor):
		message = "this function converts its argument, so every call must pass it in the same unit"
	default:
		c.converted[node] = factor
		node.Args[1].Value = factor
		return
	}
	c.loader.errorf(c.getSpan(node), "%s", message)
}

// inferCall returns the quantity of a call of a built-in function, whose arguments have the
// quantities args.
func (c *unitChecker) inferCall(node *formula.Node, args []quantity) quantity {
	switch node.Builtin.Name {
	case "round", "round_half_even", "floor", "ceil", "abs", "forecast", "flatten", "reverse", "optional", "required":
		return args[0]
	case "min", "max", "mod":
		return c.unifyAll(node, args)
	case "months_between":
		return newQuantity("months")
	case "years_between":
		return newQuantity("years")
	case "add_months":
		c.reportMismatch(node, compareDateOffset(args[1], "months"))
	}
	return quantity{}
}

func (c *unitChecker) unifyAll(node *formula.Node, operands []quantity) (result quantity) {
	for _, operand := range operands {
		result = c.unifyOperands(node, result, operand)
	}
	return result
}

// inferFold returns the quantity of a call of a list function: that of its items, of its keys, or
// none.
func (c *unitChecker) inferFold(node *formula.Node) quantity {
	list := node.Args[0]
	var items quantity
	if list.Kind == formula.List && node.Builtin.Name != "count" && node.Builtin.Name != "each" {
		operands := make([]quantity, len(list.Args))
		for i, item := range list.Args {
			operands[i] = c.inferQuantity(item)
		}
		items = c.unifyAll(node, operands)
	} else {
		items = c.inferQuantity(list)
	}
	items.constant = value.Value{}
	keys := items
	if len(node.Args) > 1 {
		c.locals[node.Locals[0]] = items
		keys = c.inferQuantity(node.Args[1])
		keys.constant = value.Value{}
	}
	switch node.Builtin.Name {
	case "count", "any", "all", "indexes", "product":
		return quantity{}
	case "where", "sort":
		return items
	}
	return keys
}

// inferApply returns the quantity of a call of an author's function, by checking its body with the
// arguments' quantities. The result is cached.
func (c *unitChecker) inferApply(node *formula.Node) quantity {
	var signature strings.Builder
	args := make([]quantity, len(node.Args))
	for i, arg := range node.Args {
		args[i] = c.inferQuantity(arg)
		signature.WriteString(args[i].formatKey())
	}
	key := callKey{node.Function, signature.String(), c.site != nil}
	if result, ok := c.calls[key]; ok || len(c.calls) > maxCallAnalyses {
		return result
	}
	for i, param := range node.Function.Params {
		c.locals[param] = args[i]
	}
	outer := c.call
	if outer == nil {
		c.call = node
	}
	result := c.inferQuantity(node.Function.Body)
	c.call = outer
	for _, param := range node.Function.Params {
		delete(c.locals, param)
	}
	c.calls[key] = result
	return result
}
