package browse

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
)

// addLink records that user depends on used. It ignores nil items, self-links and duplicates.
func (c *Catalog) addLink(user, used *Item) {
	if pair := [2]*Item{user, used}; user != nil && used != nil && user != used && !c.linked[pair] {
		user.Uses = append(user.Uses, used)
		used.UsedBy = append(used.UsedBy, user)
		c.linked[pair] = true
	}
}

// linkItems maps the base's facts to items, and adds all links between items.
func (c *Catalog) linkItems() {
	for _, fact := range c.Base.Facts {
		if item := c.byPosition[getKeyPosition(fact.Span)]; item != nil && !fact.IsHidden {
			c.byFact[fact] = item
			if fact.Name == item.node.Key {
				item.facts = append(item.facts, fact)
			}
		}
	}
	for _, relation := range c.Base.Relations {
		c.linkReferences(c.byFact[relation.Fact], relation.RowsFormula)
	}
	for _, fact := range c.Base.Facts {
		if item := c.byFact[fact]; item != nil && item.Section != Relations {
			c.linkFact(item, fact)
		}
	}
	for _, item := range c.Items[Frames] {
		if parent := item.node.Get("is_a"); parent != nil {
			c.addLink(item, c.findItem(Frames, parent.Text))
		}
	}
	for _, item := range c.Items[Rules] {
		if then := item.node.Get("then"); then != nil && then.Kind == syntax.String {
			c.linkProduction(item, then)
		}
	}
}

// linkFact links item, which declares fact, to its rules, formulas, variants, job and frame.
func (c *Catalog) linkFact(item *Item, fact *kb.Fact) {
	for _, rule := range fact.Rules {
		c.addLink(item, c.findRuleItem(rule))
		c.linkReferences(c.findRuleItem(rule), rule.If, rule.Then)
	}
	c.linkReferences(item, fact.When, fact.Formula, fact.Else, fact.Default, fact.IfBlank, fact.Length, fact.Min, fact.Max)
	for _, variant := range fact.Variants {
		c.addLink(item, c.byFact[variant])
		if variant.VariantCondition != nil {
			variantFrame := c.findItem(Frames, kb.GetReferencedFact(variant.VariantCondition).Name)
			c.addLink(item, variantFrame)
			c.linkReferences(variantFrame, variant.VariantCondition)
		}
	}
	if fact.DecisionVariable != nil {
		c.addLink(item, c.byFact[fact.DecisionVariable.Problem.Fact])
	}
	c.linkReferences(item, fact.ListJobFormulas()...)
	if frame := fact.RecordFrame(); frame != nil && !fact.IsRunnable() {
		c.addLink(item, c.findItem(Frames, frame.Name))
	}
}

// findRuleItem returns the item of rule, or of its table if rule is a row.
func (c *Catalog) findRuleItem(rule *kb.Rule) *Item {
	if rule.RowNumber == 0 {
		return c.byPosition[getKeyPosition(rule.Span)]
	}
	for _, table := range c.byName[sectionName{Tables, rule.Name}] {
		rows := table.node.Get("rows")
		if rows == nil && rule.Span.File.IsGrid || rows != nil && rows.Span.File == rule.Span.File && rows.Span.From <= rule.Span.From && rule.Span.From < rows.Span.To {
			return table
		}
	}
	return nil
}

// linkReferences links item to the facts, relations and functions that formulas refer to. It
// follows references through hidden facts.
func (c *Catalog) linkReferences(item *Item, formulas ...*formula.Node) {
	seen := map[*kb.Fact]bool{}
	for _, relation := range c.Base.Relations {
		seen[relation.Model] = true // skipped, as it depends on the relation's whole stratum
	}
	var visit func(*formula.Node)
	visit = func(node *formula.Node) {
		if atom, ok := node.Extension.(*kb.Atom); ok {
			c.addLink(item, c.byFact[atom.Relation.Fact])
		} else if node.Function != nil {
			c.addLink(item, c.findItem(Functions, node.Function.Name))
		}
		if fact := kb.GetReferencedFact(node); fact != nil && !fact.IsHidden {
			c.addLink(item, c.byFact[fact])
		} else if fact != nil && !seen[fact] {
			seen[fact] = true
			kb.WalkWithCallees(fact.Formula, visit)
		}
	}
	for _, node := range formulas {
		kb.WalkWithCallees(node, visit)
	}
}

// linkProduction links item, a rule with variables whose head is then, by parsing its source text.
// Its names can refer only to the root frame.
func (c *Catalog) linkProduction(item *Item, then *syntax.Node) {
	parse := func(node *syntax.Node) *formula.Node {
		if node == nil {
			return nil
		}
		tree, _ := formula.Parse(node.Text, func(name string) bool { return c.Base.Root.LookupFact(name) != nil })
		return tree
	}
	visit := func(node *formula.Node) bool {
		if node.Kind == formula.Call {
			c.addLink(item, c.findItem(Relations, node.Name))
			c.addLink(item, c.findItem(Functions, node.Name))
		} else if node.IsName() {
			c.addLink(item, c.byFact[c.Base.Root.LookupFact(node.Name)])
		}
		return true
	}
	parse(item.node.Get("if")).Walk(visit)
	if head := parse(then); head != nil {
		c.addLink(c.findItem(Relations, head.Name), item)
		for _, arg := range head.Args {
			arg.Walk(visit)
		}
	}
}
