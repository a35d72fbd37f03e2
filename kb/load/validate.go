package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// validatePass checks the properties that need the whole base: acyclicity and consistent units.
type validatePass struct{ *loader }

func (p validatePass) run() {
	p.checkCycles()
	if len(p.diagnostics) == 0 {
		p.checkUnits()
	}
}

// MaxDependencyDepth is the maximum length of a dependency chain of facts and operations.
const MaxDependencyDepth = 100_000

// cycleFinder searches the dependency graph depth first, reporting cycles and measuring the height
// conditions in each conjunction
type cycleFinder struct {
	*reporter
	heights         map[*kb.Fact]int // 0 while the fact is in path
	functionHeights map[*formula.Function]int
	path            []*kb.Fact
	depth           int
	isTooDeep       bool
}

// checkCycles reports dependency cycles, chains longer than MaxDependencyDepth, and facts whose
// type could not be inferred.
func (p validatePass) checkCycles() {
	c := cycleFinder{reporter: p.reporter, heights: map[*kb.Fact]int{}, functionHeights: map[*formula.Function]int{}}
	for _, frame := range p.base.Frames {
		for _, fact := range frame.Facts {
			if c.measureFact(fact) > MaxDependencyDepth || c.isTooDeep {
				p.errorf(fact.Span, "%q depends on a chain of more than %d facts and operations", fact.Name, MaxDependencyDepth)
				return
			}
		}
	}
	for _, fact := range p.base.Facts {
		if len(p.diagnostics) == 0 && fact.Type.Kind == value.Invalid && !fact.Type.IsBottom {
			p.errorf(fact.Span, `the type of %q can't be inferred from its formula; give it a "type"`, fact.Name)
		}
	}
}

// measureFact returns the length of the longest dependency chain from fact.
func (c *cycleFinder) measureFact(fact *kb.Fact) int {
	height, seen := c.heights[fact]
	if seen {
		if height == 0 {
			c.reportCycle(c.path[slices.Index(c.path, fact):])
		}
		return height
	}
	c.heights[fact] = 0
	c.path = append(c.path, fact)
	for _, node := range fact.ListFormulas() {
		height = max(height, c.measureNode(node))
	}
	c.heights[fact] = height + 1
	c.path = c.path[:len(c.path)-1]
	return height + 1
}

// measureNode returns the length of the longest dependency chain from node. A field of the previous
// record is not a dependency.
func (c *cycleFinder) measureNode(node *formula.Node) (height int) {
	c.isTooDeep = c.isTooDeep || c.depth > MaxDependencyDepth
	if c.isTooDeep {
		return 0
	}
	c.depth++
	for _, arg := range node.Args {
		height = max(height, c.measureNode(arg))
	}
	if fact := kb.GetReferencedFact(node); fact != nil && (node.Kind == formula.FactRef || node.Args[0].Kind != formula.PreviousRecord) {
		height = max(height, c.measureFact(fact))
	}
	if node.Function != nil {
		if c.functionHeights[node.Function] == 0 {
			c.functionHeights[node.Function] = c.measureNode(node.Function.Body)
		}
		height = max(height, c.functionHeights[node.Function])
	}
	c.depth--
	return height + 1
}

func (c *cycleFinder) reportCycle(cycle []*kb.Fact) {
	if len(c.diagnostics) > 1000 {
		return
	}
	var names []string
	for _, fact := range cycle[:min(len(cycle), 20)] {
		names = append(names, fact.Name)
	}
	if len(cycle) > len(names) {
		names = append(names, "…")
	}
	c.errorf(cycle[0].Span, "a dependency cycle, in which each fact depends on the next: %s → %s", strings.Join(names, " → "), cycle[0].Name)
}
