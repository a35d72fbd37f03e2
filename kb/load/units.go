package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Units are checked in one pass after every formula has been typed. The pass infers a
// quantity for each numeric node from the units that facts declare, and reports operands
// whose units disagree. Where it cannot infer a unit, it reports nothing.

// A formulaSite is a typed formula and the text that it was parsed from.
type formulaSite struct {
	node *formula.Node
	text *syntax.Node
	// offset is where the formula begins in text, or wholeText for a table's cell.
	offset int
}

const wholeText = -1

func (s *formulaSite) getSpan(node *formula.Node) syntax.Span {
	if s.offset == wholeText || node.To == 0 {
		return s.text.Span
	}
	return s.text.SubstringSpan(s.offset+node.From, s.offset+node.To)
}

// A unitChecker infers the quantities of formulas.
type unitChecker struct {
	loader *loader
	// site is the formula being checked. It is nil while a fact's quantity is inferred for
	// some other formula, and nothing is reported then.
	site *formulaSite
	// call is the outermost call of an author's function being checked, at which errors in
	// the function's body are reported.
	call      *formula.Node
	facts     map[*kb.Fact]quantity
	locals    map[*formula.Local]quantity
	calls     map[callKey]quantity
	reported  map[*formula.Node]bool
	converted map[*formula.Node]value.Value // the factor of each convert()
}

// A callKey identifies an analysis of a function's body.
type callKey struct {
	function    *formula.Function
	arguments   string
	isReporting bool
}

// maxCallAnalyses bounds the analyses of function bodies, which nested calls multiply.
const maxCallAnalyses = 100_000

// addSite records a formula for checkUnits.
func (l *loader) addSite(node *formula.Node, text *syntax.Node, offset int) {
	if !l.hasUnits || l.isSuppressed || node == nil {
		return
	}
	isConstantTest := node.Kind == formula.In && node.Args[0].Kind == formula.FactRef
	if node.HasMultiplier() || node.Kind != formula.Const && !isConstantTest {
		l.sites = append(l.sites, formulaSite{node, text, offset})
	}
}

// checkUnits reports the unit mismatches in every recorded formula, and gives each convert() its
// factor.
func (p validatePass) checkUnits() {
	if len(p.sites) == 0 {
		return
	}
	c := unitChecker{
		loader: p.loader, facts: map[*kb.Fact]quantity{}, locals: map[*formula.Local]quantity{}, calls: map[callKey]quantity{},
		reported: map[*formula.Node]bool{}, converted: map[*formula.Node]value.Value{},
	}
	targets := map[*formula.Node]*kb.Fact{}
	for _, fact := range p.base.Facts {
		for _, node := range append(listValueFormulas(fact), fact.Min, fact.Max) {
			targets[node] = fact
		}
	}
	for i := range p.sites {
		c.site = &p.sites[i]
		c.inferQuantity(c.site.node)
		if fact := targets[c.site.node]; fact != nil && !fact.IsHidden {
			c.checkAssignment(fact, c.site.node)
		}
	}
}

// listValueFormulas returns the formulas whose value can become that of fact.
func listValueFormulas(fact *kb.Fact) []*formula.Node {
	nodes := []*formula.Node{fact.Formula, fact.Else, fact.Default, fact.IfBlank}
	for _, rule := range fact.Rules {
		nodes = append(nodes, rule.Then)
	}
	return slices.DeleteFunc(nodes, func(node *formula.Node) bool { return node == nil })
}

// checkAssignment checks that node is in the unit that fact declares.
func (c *unitChecker) checkAssignment(fact *kb.Fact, node *formula.Node) {
	declared := quantity{unit: value.ParseUnit(fact.Unit)}
	if declared.unit.IsZero() {
		return
	}
	if node.Kind == formula.If {
		c.checkAssignment(fact, node.Args[1])
		c.checkAssignment(fact, node.Args[2])
		return
	}
	site := c.site
	c.site = nil
	actual := c.inferQuantity(node)
	c.site = site
	c.reportMismatch(node, compareAssignment(fact.Name, declared, actual))
}

func (c *unitChecker) getSpan(node *formula.Node) syntax.Span {
	if c.call != nil {
		return c.site.getSpan(c.call)
	}
	return c.site.getSpan(node)
}

// reportMismatch reports a mismatch at node, once.
func (c *unitChecker) reportMismatch(node *formula.Node, m unitMismatch) {
	if m.severity == severityNone || c.site == nil || c.reported[node] {
		return
	}
	c.reported[node] = true
	base := c.loader.base
	if m.severity == severityWarning || base.SourceRoot.IsArchived {
		warning := c.getSpan(node).Errorf("%s", m.message)
		if !c.loader.reported[*warning] { // a frame's formulas are typed once for each owner
			c.loader.reported[*warning] = true
			base.Warnings = append(base.Warnings, warning)
		}
		return
	}
	c.loader.errorf(c.getSpan(node), "%s", m.message)
}
